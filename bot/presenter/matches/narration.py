"""Events in words: the news in full, the turns before it in brief, and how a game ended."""

import re
from collections.abc import Iterator, Sequence

from bot.app.matches.table import Table
from bot.presenter.wording import Family, Wording
from bot.rules import events
from bot.rules.events import Ending, Event
from bot.rules.match import Level, Seat
from bot.rules.notation import write_steps
from bot.rules.position import BAR, Step

DISCS = ("⚪", "⚫")
LINES_LISTED = 4
MOST_NEWS = 6
# Any number but a count in brackets.
_POINT = re.compile(r"(?<![(\d])\d+")

FORFEIT = Family("forfeit.", [ending for ending in Ending if ending.is_forfeit])
WON = Family("won.", [ending for ending in Ending if not ending.is_forfeit])


def label(wording: Wording, table: Table, seat: Seat) -> str:
    """A player's name with the colour of their checkers."""
    return f"{DISCS[seat]} **{wording.name(table.sides[seat])}**"


def last_turns(
    wording: Wording, table: Table, bottom: Seat, earlier: Sequence[Event], news: Sequence[Event]
) -> list[str]:
    """Points carry the `bottom` player's numbers, as they do in the picture."""
    starts = [at for at, event in enumerate(news) if isinstance(event, events.GameBegan)]
    if starts:
        # The game before has a final board of its own, so one line of it is enough.
        told = ending(wording, table, news[: starts[-1]])[:1]
        earlier, news = (), news[starts[-1] :]
    else:
        told = []
        starts = [at for at, event in enumerate(earlier) if isinstance(event, events.GameBegan)]
        earlier = earlier[max(starts, default=0) :]
    told += [line for event in news for line in _in_full(wording, table, bottom, event)]
    if len(told) > MOST_NEWS:
        return ["…", *told[-MOST_NEWS:]]
    # A terminal still shows the boards before this one.
    room = max(LINES_LISTED - len(told), 0) if wording.on_discord else 0
    listed = [event for event in earlier if isinstance(event, _LISTED)]
    brief = [_in_brief(wording, table, bottom, event) for event in listed[-room:] if room]
    return [f"-# {line}" for line in brief] + told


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
            return [say(FORFEIT[how], seat), *most]
        case [events.GameWon(seat, level, points, how)]:
            told = [say(WON[how], seat, level=level, n=points)]
            if how is Ending.BORNE_OFF and level is not Level.SINGLE:
                told.append(
                    say("news.gammon" if level is Level.GAMMON else "news.backgammon", seat)
                )
            return told
    return []


def _as_pictured(steps: Sequence[Step], seat: Seat, bottom: Seat) -> str:
    """In the bottom player's numbers. Arrows keep the other's from being taken for notation."""
    play = write_steps(steps)
    if seat is not bottom:
        play = _POINT.sub(lambda point: str(BAR - int(point[0])), play).replace("/", "→")
    return f"`{play}`"


_LISTED = events.Played | events.Doubled | events.Took


def _in_brief(wording: Wording, table: Table, bottom: Seat, event: _LISTED) -> str:
    player = f"{DISCS[event.seat]} {wording.name(table.sides[event.seat])}"
    match event:
        case events.Played(_, roll, ()):
            return f"{player} {roll}: {wording.say('record.no_play')}"
        case events.Played(seat, roll, steps):
            return f"{player} {roll}: {_as_pictured(steps, seat, bottom)}"
        case events.Doubled(_, value):
            return wording.say("record.doubled", player=player, value=value)
        case _:
            return wording.say("record.took", player=player)


def _in_full(wording: Wording, table: Table, bottom: Seat, event: Event) -> Iterator[str]:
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
            play = _as_pictured(steps, seat, bottom)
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
