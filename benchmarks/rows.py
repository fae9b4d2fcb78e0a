"""One line of the benchmark's table."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Row:
    name: str
    ours: float
    reference: float
    unit: str
    at_most: float | None = None
    at_least: float | None = None

    @property
    def ratio(self) -> float:
        return self.ours / self.reference

    @property
    def met(self) -> bool:
        return (self.at_least or 0) <= self.ratio <= (self.at_most or float("inf"))

    def __str__(self) -> str:
        target = f"at most {self.at_most}" if self.at_most else f"at least {self.at_least}"
        verdict = f"({target}) {'ok' if self.met else 'MISSED'}"
        return (
            f"{self.name:<58}{self.ours:9.2f} beside{self.reference:9.2f} {self.unit:<9}"
            f"{self.ratio:7.3f}× {verdict if self.at_most or self.at_least else ''}"
        )
