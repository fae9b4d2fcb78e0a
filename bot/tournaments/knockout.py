"""A knockout, with or without consolation: what its brackets say is due, and who is ahead."""

from bot.tournaments import brackets, history, places
from bot.tournaments.competition import MAIN, Competition, Format, Pairing, Slot, Standing


def next_pairings(competition: Competition) -> tuple[Pairing, ...]:
    stored = {pairing.slot for pairing in competition.pairings}
    return tuple(
        place.pairing
        for slot, place in brackets.all_places(competition).items()
        if place.pairing and slot not in stored
    )


def stage_winner(competition: Competition, stage: str) -> int | None:
    rounds = brackets.layout(competition, stage)
    winner = rounds[-1][0].winner if rounds else None
    return winner if isinstance(winner, int) else None


def dependants(competition: Competition, slot: Slot, same_winner: bool) -> tuple[Slot, ...]:
    stored = {pairing.slot for pairing in competition.pairings}
    reached, found = {slot}, []
    for place in brackets.all_places(competition).values():
        feeds = [
            feed for feed in place.feeds if not (same_winner and feed == brackets.Source(slot))
        ]
        if any(feed.slot in reached for feed in feeds):
            reached.add(place.slot)
            found.append(place.slot)
    return tuple(each for each in found if each in stored)


def may_play_again(competition: Competition, entrant: int) -> bool:
    return any(
        entrant in (place.first, place.second) and place.result is None
        for place in brackets.all_places(competition).values()
    )


def standings(competition: Competition) -> tuple[Standing, ...]:
    """Ranks entrants by how far they came. Below the finalists, a consolation decides."""
    final, gone = brackets.depth(competition), history.withdrawn(competition)
    furthest = brackets.furthest(competition, if_present=False)
    merits = {}
    for entrant in history.by_seed(competition):
        if (place := furthest.get(entrant)) is None:
            # A latecomer has taken this no-show's place.
            merits[entrant] = False, False, 0
            continue
        waiting = place.winner is brackets.Vacancy.UNKNOWN and entrant not in gone
        still_in = waiting or place.winner == entrant
        in_main, reached = place.slot.stage == MAIN, place.slot.round
        if (
            competition.format is Format.CONSOLATION
            and in_main
            and not still_in
            and reached < final
        ):
            # One who did not drop ranks as if beaten at once in the consolation.
            in_main, reached = False, brackets.entry_round(reached)
        merits[entrant] = in_main, still_in, reached
    wins, losses = history.wins(competition.pairings), history.losses(competition.pairings)
    return tuple(
        Standing(entrant, place, wins[entrant], losses[entrant])
        for entrant, place in places.ranked(merits)
    )
