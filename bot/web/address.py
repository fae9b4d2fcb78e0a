"""Where the live board is: its public address, and where this process listens."""

from dataclasses import dataclass

from yarl import URL


@dataclass(frozen=True, slots=True)
class Address:
    public: URL
    host: str
    port: int

    @property
    def origin(self) -> str:
        return str(self.public.origin())

    @property
    def path(self) -> str:
        """It is empty, or else begins with a slash and does not end with one."""
        return self.public.raw_path.rstrip("/")

    def __str__(self) -> str:
        return self.origin + self.path
