"""Events in words: as news above a board, and as the move list that old boards leave."""

from collections.abc import Iterator, Sequence

from bot.app.matches.table import Table
from bot.presenter.wording import Family, Wording
from bot.presenter.wording.figures import score_for
from bot.rules import events
from bot.rules.events import Ending, Event
from bot.rules.match import Level, Seat
from bot.rules.notation import write_steps

DISCS = ("⚪", "⚫")

FORFEIT = Family("forfeit.", [ending for ending in Ending if ending.is_forfeit])
WON = Family("won.", [ending for ending in Ending if not ending.is_forfeit])


def label(wording: Wording, table: Table, seat: Seat) -> str:
    """A player's name with the colour of their checkers."""
    return f"{DISCS[seat]} **{wording.name(table.sides[seat])}**"


def news(wording: Wording, table: Table, happened: Sequence[Event]) -> list[str]:
    return [line for event in happened for line in _tell(wording, table, event)]


def record(wording: Wording, table: Table, happened: Sequence[Event]) -> list[str]:
    """A short line for each decision."""
    entries = []
    for event in happened:
        match event:
            case events.Played(seat, roll, steps):
                play = f"`{write_steps(steps)}`" if steps else wording.say("record.no_play")
                entries.append(f"{label(wording, table, seat)} {roll}: {play}")
            case events.Doubled(seat, value):
                player = label(wording, table, seat)
                entries.append(wording.say("record.doubled", player=player, value=value))
            case events.Took(seat):
                entries.append(wording.say("record.took", player=label(wording, table, seat)))
            case events.GameWon(seat, ending=Ending.PASSED):
                entries.append(
                    wording.say("record.passed", player=label(wording, table, seat.other))
                )
            case events.GameWon(seat, level, ending=Ending.RESIGNED):
                player = label(wording, table, seat.other)
                entries.append(wording.say("record.resigned", player=player, level=level))
            case events.ResignationOffered() | events.ResignationDeclined():
                entries += _tell(wording, table, event)
    if not entries and happened and isinstance(last := happened[-1], events.Rolled):
        return [
            wording.say("record.rolled", player=label(wording, table, last.seat), roll=last.roll)
        ]
    return entries or [wording.say("record.moved")]


def _tell(wording: Wording, table: Table, event: Event) -> Iterator[str]:
    def say(key: str, seat: Seat, **facts: object) -> str:
        player, other = label(wording, table, seat), table.sides[seat.other]
        return wording.say(key, player=player, other=other, **facts)

    match event:
        case events.Opened(roll) if roll.is_double:
            yield wording.say("news.opening_tie", die=roll.first)
        case events.Opened(roll):
            starter = Seat(roll.second > roll.first)
            yield say("news.opening", starter, high=roll.dice[0], low=roll.dice[1])
        case events.Played(seat, roll, (), _, on_bar):
            yield say("news.no_entry" if on_bar else "news.no_play", seat, roll=roll)
        case events.Played(seat, roll, steps, forced, on_bar):
            play = f"`{write_steps(steps)}`"
            yield say("news.forced" if forced else "news.played", seat, roll=roll, play=play)
            if hits := sum(step.hit for step in steps):
                yield say("news.hit", seat, n=hits)
            if on_bar:
                yield say("news.still_on_bar", seat, n=on_bar)
            elif len(steps) < len(roll.dice) and steps[-1].end:
                yield wording.say("news.part_played")
        case events.Doubled(seat, value):
            yield say("news.doubled", seat, value=value)
        case events.Took(seat, value):
            yield say("news.took", seat, value=value)
        case events.ResignationOffered(seat, level):
            yield say("news.offered", seat, level=level)
        case events.ResignationDeclined(seat):
            yield say("news.declined", seat.other)
        case events.GameBegan(game, crawford) if table.match.length:
            yield wording.say("news.crawford" if crawford else "news.game", number=game)
        case events.GameWon(seat, _, points, ending) if ending.is_forfeit:
            yield say(FORFEIT[ending], seat)
            if not table.match.length:
                yield say("won.forfeit", seat, n=points)
        case events.GameWon(seat, level, points, ending):
            yield say(WON[ending], seat, level=level, n=points)
            if ending is Ending.BORNE_OFF and level is not Level.SINGLE:
                yield say("news.gammon" if level is Level.GAMMON else "news.backgammon", seat)
        case events.Stalled(seat):
            yield say("forfeit.timed_out", seat.other)
        case events.MatchEnded(None):
            yield wording.say("news.cancelled")
        case events.MatchEnded(Seat() as seat) if table.match.length:
            yield say("won.match", seat, score=score_for(table.match, seat))
