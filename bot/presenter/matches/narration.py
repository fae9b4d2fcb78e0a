"""Events in words: what has happened since the mover last chose, and how a game ended."""

from collections.abc import Iterator, Sequence

from bot.app.matches.table import Table
from bot.presenter.cards import lines, small
from bot.presenter.matches import heights
from bot.presenter.wording import Family, Wording
from bot.presenter.wording.markup import escape, plain
from bot.rules import events
from bot.rules.events import Ending, Event
from bot.rules.match import Level, Seat
from bot.rules.notation import write_steps

DISCS = ("⚪", "⚫")
MOST_NEWS = 4

FORFEIT = Family("forfeit.", [ending for ending in Ending if ending.is_forfeit])
IN_SESSION = Family("session.forfeit_", [Ending.CONCEDED, Ending.AWARDED])
"""These forfeits lose only the game in hand, and so are told differently in a session."""
WON = Family("won.", [ending for ending in Ending if not ending.is_forfeit])


def label(wording: Wording, table: Table, seat: Seat, mention: bool = False) -> str:
    """Returns a player's name with the colour of their checkers."""
    side = table.sides[seat]
    return f"{DISCS[seat]} " + (wording.mention(side) if mention else f"**{wording.name(side)}**")


def one_line(wording: Wording, table: Table, seat: Seat, rest: str) -> str:
    """Returns a player's label and the `rest`, with as much of the name as a phone has room for."""
    if not wording.on_discord:
        return f"{label(wording, table, seat)} {rest}"
    room = heights.LINE_WIDTH - heights.width(f"{DISCS[seat]}  {rest}")
    name = heights.clipped(plain(wording.name(table.sides[seat])), room)
    return " ".join(filter(None, [DISCS[seat], name and f"**{escape(name)}**", rest]))


def last_turns(
    wording: Wording,
    table: Table,
    earlier: Sequence[Event],
    news: Sequence[Event],
    explain: bool,
    height: int,
) -> list[str]:
    """Tells the last play, and as much else that the mover has missed as fits in `height`."""
    happened = [*earlier, *news]
    # A terminal still shows the boards before this one.
    start = _first_missed(happened, table.match.actor) if wording.on_discord else len(earlier)
    told: list[list[str]] = []
    for at, event in enumerate(happened[start:], start):
        if isinstance(event, events.GameBegan):
            # The game before has a final board of its own, so one line of it is enough.
            told = [ending(wording, table, happened[:at])[:1]]
        told.append(list(_told(wording, table, event, explain)))
    told = [each for each in told if each]
    if not wording.on_discord:
        return [line for each in told for line in each]
    for count in range(MOST_NEWS, 0, -1):
        latest = [line for each in told[-count:] for line in each]
        if heights.height(lines(*latest)) <= height:
            return latest
    return told[-1][:1] if told else []


def _first_missed(happened: Sequence[Event], mover: Seat) -> int:
    """Returns the index of what followed the mover's last choice, or else of the last choice."""
    is_followed = False
    for at, event in reversed(list(enumerate(happened))):
        match event:
            case events.GameBegan():
                return at
            case events.Played(seat, _, [_, *_], False) | events.Doubled(seat) if seat is mover:
                return at + is_followed
            case events.Played() | events.Doubled() | events.Took() | events.Beavered():
                is_followed = True
            case events.ResignationOffered():
                is_followed = True
    return 0


def ending(wording: Wording, table: Table, happened: Sequence[Event]) -> list[str]:
    """How the last game among these events ended."""

    def say(key: str, seat: Seat, **facts: object) -> str:
        player, other = table.sides[seat], table.sides[seat.other]
        return wording.say(key, player=player, other=other, **facts)

    match [e for e in happened if isinstance(e, events.GameWon | events.Stalled)][-1:]:
        case [events.Stalled(seat)]:
            return [say("forfeit.timed_out", seat.other), wording.say("news.cancelled")]
        case _ if happened and happened[-1] == events.MatchEnded(None):
            return [wording.say("news.cancelled")]
        case [events.GameWon(seat, _, points, how)] if how.is_forfeit:
            most = [] if table.match.length else [say("won.forfeit", seat, n=points)]
            keys = IN_SESSION if table.match.session and how in IN_SESSION else FORFEIT
            return [say(keys[how], seat), *most]
        case [events.GameWon(seat, level, points, how, jacoby)]:
            told = [say(WON[how], seat, level=level, n=points)]
            if jacoby:
                told.append(wording.say("news.jacoby"))
            if how is Ending.BORNE_OFF and level is not Level.SINGLE:
                told.append(
                    say("news.gammon" if level is Level.GAMMON else "news.backgammon", seat)
                )
            return told
    return []


def play_line(wording: Wording, table: Table, played: events.Played) -> str:
    """The points carry the mover's own numbers, as in any book."""
    play = f"`{write_steps(played.steps)}`" if played.steps else wording.say("record.no_play")
    if played.forced and played.steps:
        play = wording.say("record.forced", play=play)
    return one_line(wording, table, played.seat, f"{played.roll}: {play}")


def _told(wording: Wording, table: Table, event: Event, explain: bool) -> Iterator[str]:
    def say(key: str, seat: Seat, **facts: object) -> str:
        return wording.say(key, player=label(wording, table, seat), **facts)

    match event:
        case events.Opened(roll) if roll.is_double:
            if explain:
                yield small(wording.say("news.opening_tie", die=roll.first))
        case events.Opened(roll) if explain:
            starter = Seat(roll.second > roll.first)
            yield say("news.opening", starter, high=roll.dice[0], low=roll.dice[1])
        case events.Played():
            yield play_line(wording, table, event)
            if explain:
                yield from map(small, _explained(wording, table, event))
        case events.Doubled(seat, value):
            yield say("news.doubled" if explain else "record.doubled", seat, value=value)
        case events.Took(seat, value) | events.Beavered(seat, value):
            took = isinstance(event, events.Took)
            yield say("record.took", seat) if took else say("record.beavered", seat, value=value)
            # Owning a cube that is dead, or at its limit, gives no right to double.
            if explain and not table.match.cube_objection(seat):
                yield small(wording.say("news.cube_owned", value=value))
        case events.ResignationOffered(seat, level):
            yield say("news.offered", seat, level=level)
        case events.ResignationDeclined(seat):
            yield say("news.declined", seat.other)
        case events.GameBegan(game, crawford) if table.match.length or table.match.session:
            yield wording.say("news.crawford" if crawford else "news.game", number=game)


def _explained(wording: Wording, table: Table, played: events.Played) -> Iterator[str]:
    steps = played.steps
    if not steps:
        yield wording.say("news.no_entry" if played.left_on_bar else "news.blocked")
        return
    if hits := sum(step.hit for step in steps):
        yield wording.say("news.hit", other=table.sides[played.seat.other], n=hits)
    if played.left_on_bar:
        yield wording.say("news.still_on_bar", n=played.left_on_bar)
    elif len(steps) < len(played.roll.dice) and steps[-1].end:
        yield wording.say("news.part_played")
