"""Every question about a tournament, answered for its format."""

from collections.abc import Callable
from dataclasses import replace

from bot.tournaments import brackets, history, knockout, league, swiss
from bot.tournaments import lives as lives_format
from bot.tournaments.competition import (
    CONSOLATION,
    MAIN,
    Competition,
    Format,
    Pairing,
    Slot,
    Standing,
)

TIE_BREAKS = tuple(dict.fromkeys(swiss.TIE_BREAKS + lives_format.TIE_BREAKS + league.TIE_BREAKS))
"""Every name that a standing's tie-breaks can have. A bracket has none."""

_BRACKETS = (Format.KNOCKOUT, Format.CONSOLATION)

_PAIRINGS: dict[Format, Callable[[Competition], tuple[Pairing, ...]]] = {
    Format.KNOCKOUT: knockout.next_pairings,
    Format.CONSOLATION: knockout.next_pairings,
    Format.SWISS: swiss.next_pairings,
    Format.LIVES: lives_format.next_pairings,
    Format.LEAGUE: league.next_pairings,
}
_STANDINGS: dict[Format, Callable[[Competition], tuple[Standing, ...]]] = {
    Format.KNOCKOUT: knockout.standings,
    Format.CONSOLATION: knockout.standings,
    Format.SWISS: swiss.standings,
    Format.LIVES: lives_format.standings,
    Format.LEAGUE: league.standings,
}


def next_pairings(competition: Competition) -> tuple[Pairing, ...]:
    """Returns the pairings that can be added now. Once they are stored, no more are due.

    Byes, and a bracket's walkovers against a withdrawn entrant, come with their results. A stored
    match that is open when an entrant withdraws is for the caller to forfeit.
    """
    return () if competition.ended_early else _PAIRINGS[competition.format](competition)


def is_over(competition: Competition) -> bool:
    return not history.has_open_match(competition) and not next_pairings(competition)


def standings(competition: Competition) -> tuple[Standing, ...]:
    """Ranks every entrant by division and then place, at any point in the event."""
    byes = history.wins(each for each in competition.pairings if each.second is None)
    return tuple(
        replace(row, wins=row.wins - byes[row.entrant], byes=byes[row.entrant])
        for row in _STANDINGS[competition.format](competition)
    )


def champions(competition: Competition) -> tuple[int, ...]:
    """Returns the winners: several if they tie, and none if it is undecided or nobody is left.

    A bracket has its champion after the final, even while its consolation goes on.
    """
    if competition.format in _BRACKETS:
        winner = knockout.stage_winner(competition, MAIN)
        return () if winner is None else (winner,)
    if not is_over(competition):
        return ()
    if competition.format is Format.LIVES:
        left = lives_format.lives_left(competition)
        return tuple(each for each in left if 0 < left[each] == max(left.values()))
    if not any(each.result and each.result.winner for each in competition.pairings):
        # Everyone forfeited everything, which earns no title.
        return ()
    gone = history.withdrawn(competition)
    return tuple(
        row.entrant
        for row in standings(competition)
        if row.division == row.place == 1 and row.entrant not in gone
    )


def consolation_winner(competition: Competition) -> int | None:
    return knockout.stage_winner(competition, CONSOLATION)


def dependants(competition: Competition, slot: Slot, same_winner: bool = False) -> tuple[Slot, ...]:
    """Returns the stored pairings to undo if this slot's result is removed or its winner changes.

    With the `same_winner`, those to undo for a change to or from a forfeit, which decides whether
    the loser drops into a consolation. Only brackets have any: no other round is paired again.
    """
    if competition.format not in _BRACKETS:
        return ()
    return knockout.dependants(competition, slot, same_winner)


def may_play_again(competition: Competition, entrant: int) -> bool:
    """Whether an entrant with no open match may yet be paired again."""
    if entrant in history.withdrawn(competition):
        return False
    match competition.format:
        case Format.KNOCKOUT | Format.CONSOLATION:
            return knockout.may_play_again(competition, entrant)
        case Format.SWISS:
            return history.latest_round(competition) < swiss.total_rounds(competition)
        case Format.LIVES:
            return lives_format.lives_left(competition)[entrant] > 0
        case Format.LEAGUE:
            return not competition.pairings


def still_in(competition: Competition) -> set[int]:
    """Returns the entrants who have neither left nor been knocked out."""
    present = {each.id for each in competition.entrants if not each.withdrawn}
    if competition.format in _BRACKETS:
        undecided = (n for n in brackets.all_places(competition).values() if n.result is None)
        return present.intersection(side for n in undecided for side in (n.first, n.second))
    if competition.format is Format.LIVES:
        left = lives_format.lives_left(competition)
        return {each for each in present if left[each]}
    return present


def can_replay(competition: Competition, slot: Slot) -> bool:
    """Whether the slot's result can be removed, with its dependants, and the match played again."""
    pairing = next((each for each in competition.pairings if each.slot == slot), None)
    if pairing is None or pairing.second is None:
        return False
    if not brackets.absent(competition, slot).isdisjoint(history.players(pairing)):
        return False
    by_rounds = competition.format in (Format.SWISS, Format.LIVES)
    return not by_rounds or slot.round == history.latest_round(competition)


def expected_rounds(
    format: Format, entrants: int, rounds: int | None = None, lives: int = 2
) -> int:
    """Returns how many matches follow one another, for estimating how long an event takes."""
    match format:
        case Format.KNOCKOUT:
            return brackets.main_rounds(entrants)
        case Format.CONSOLATION:
            # The consolation starts a round late, and has one more after the last losers enter.
            return max(1, 2 * brackets.main_rounds(entrants) - 2)
        case Format.SWISS:
            return swiss.round_count(entrants, rounds)
        case Format.LIVES:
            return lives_format.round_count(entrants, lives)
        case Format.LEAGUE:
            return max(league.division_sizes(entrants)) - 1
