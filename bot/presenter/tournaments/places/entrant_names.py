"""What a tournament's cards call its entrants, shortened where a page would not fit otherwise."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from bot.app.tournaments.overview import Sheet
from bot.presenter.cards import Card, room_beside
from bot.presenter.positions.scenes import names_of
from bot.presenter.wording import Wording

_LENGTHS = (64, 24, 16, 10, 4)


@dataclass(frozen=True, slots=True)
class Names:
    wording: Wording
    sheet: Sheet
    longest: int = _LENGTHS[0]

    def written(self, entrant: int) -> str:
        party = self.sheet.parties[entrant]
        if len(party.name) > self.longest:
            party = replace(party, name=party.name[: self.longest - 1] + "…")
        return self.wording.name(party)

    def bold(self, entrant: int) -> str:
        return f"**{self.written(entrant)}**"

    def drawn(self, entrant: int) -> tuple[str, ...]:
        return tuple(names_of(self.wording, [self.sheet.parties[entrant]])[0])


def fitted(wording: Wording, sheet: Sheet, make: Callable[[Names], Card]) -> Card:
    """The card with the longest names that leave it within a message's limit."""
    for longest in _LENGTHS:
        card = make(Names(wording, sheet, longest))
        if room_beside(card.all_text) >= 0:
            break
    return card
