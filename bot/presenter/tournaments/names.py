"""What a tournament's cards call its rounds and its entrants."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.app.tournaments.overview import Sheet
from bot.presenter.cards import Card, room_beside
from bot.presenter.positions.scenes import names_of
from bot.presenter.wording import Wording
from bot.tournaments.brackets import round_count
from bot.tournaments.competition import CONSOLATION, Competition, Slot, division_stage

NAME_LENGTHS = (64, 24, 16, 10, 4)


@dataclass(frozen=True, slots=True)
class Names:
    wording: Wording
    sheet: Sheet
    longest: int = NAME_LENGTHS[0]

    def written(self, entrant: int) -> str:
        return self.wording.name(self.sheet.parties[entrant].shortened(self.longest))

    def bold(self, entrant: int) -> str:
        return f"**{self.written(entrant)}**"

    def drawn(self, entrant: int) -> tuple[str, ...]:
        return tuple(names_of(self.wording, [self.sheet.parties[entrant]])[0])


def fitted(wording: Wording, sheet: Sheet, make: Callable[[Names], Card]) -> Card:
    """Returns the card with the longest names that leave it within a message's limit."""
    for longest in NAME_LENGTHS:
        card = make(Names(wording, sheet, longest))
        if room_beside(card.all_text) >= 0:
            break
    return card


_LAST_ROUNDS = ("stage.final", "stage.semi_final", "stage.quarter_final")


def round_name(wording: Wording, competition: Competition, slot: Slot) -> str:
    """Returns a round's name in plain text. A league's fixtures go by their division."""
    for division in {entrant.division for entrant in competition.entrants}:
        if slot.stage == division_stage(division):
            return wording.plain("stage.division", n=division)
    rounds = round_count(competition, slot.stage)
    if slot.stage != CONSOLATION:
        return name_within_stage(wording, slot.stage, slot.round, rounds)
    key = "stage.consolation_final" if slot.round == rounds else "stage.consolation_round"
    return wording.plain(key, n=slot.round)


def name_within_stage(wording: Wording, stage: str, number: int, rounds: int) -> str:
    """Names a round. `rounds` is how many the bracket has, or 0 where there is no bracket."""
    # Players go on joining a consolation, so only its last round has a name.
    named = _LAST_ROUNDS[:1] if stage == CONSOLATION else _LAST_ROUNDS
    to_go = rounds - number
    return wording.plain(named[to_go] if 0 <= to_go < len(named) else "stage.round", n=number)
