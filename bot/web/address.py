"""Where the live board is: its public address, and where this process listens."""

from dataclasses import dataclass
from ipaddress import ip_address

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

    @property
    def paths(self) -> list[str]:
        """A proxy may or may not take the public path off a request."""
        return list(dict.fromkeys([self.path, ""]))

    @property
    def is_loopback(self) -> bool:
        try:
            return ip_address(self.public.host or "").is_loopback
        except ValueError:
            return f".{self.public.host}".endswith(".localhost")

    @property
    def listen(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    def __str__(self) -> str:
        return self.origin + self.path
