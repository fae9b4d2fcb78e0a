"""The moves of a match so far."""

from collections.abc import Iterator, Sequence
from functools import partial

from bot.app.matches.table import Table
from bot.app.matches.terms import GroupKind
from bot.presenter.cards import Card, lines
from bot.presenter.matches import narration, taps
from bot.presenter.navigation import labelled, page_buttons, page_number, page_of
from bot.presenter.wording import Wording
from bot.rules import events
from bot.rules.events import Event
from bot.rules.notation import write_steps

LINES_A_PAGE = 20


def move_list_card(wording: Wording, table: Table, happened: Sequence[Event], page: int) -> Card:
    """Page 0 stands for the last one."""
    told = list(move_lines(wording, table, happened)) or [wording.say("more.no_moves")]
    shown, page, pages = page_of(told, page or len(told), LINES_A_PAGE)
    turning = page_buttons(wording, page, pages, partial(taps.MoveList, table.id))
    back = labelled(wording, "button.to_board", taps.More(table.id))
    return Card(lines(*shown, page_number(wording, page, pages)), [[*turning, back]])


def move_lines(wording: Wording, table: Table, happened: Sequence[Event]) -> Iterator[str]:
    """Yields a line for each play and cube action. A player is known by their colour alone."""
    for event in happened:
        match event:
            case events.GameBegan(game) if table.match.length or table.match.session:
                yield wording.say("more.game", number=game)
            case events.Played(seat, roll, steps):
                play = f"`{write_steps(steps)}`" if steps else wording.say("record.no_play")
                yield f"{narration.DISCS[seat]} {roll}: {play}"
            case events.Doubled(seat, value):
                yield wording.say("record.doubled", player=narration.DISCS[seat], value=value)
            case events.Took(seat):
                yield wording.say("record.took", player=narration.DISCS[seat])
            case events.Beavered(seat, value):
                yield wording.say("record.beavered", player=narration.DISCS[seat], value=value)
            case events.GameWon(seat) if table.terms.group is GroupKind.CHOUETTE:
                # Each opponent has a stake of their own, so no one number is the result.
                yield wording.say("more.side_won", player=narration.DISCS[seat])
            case events.GameWon(seat, _, points):
                key = "more.won_jacoby" if event.jacoby else "more.won"
                yield wording.say(key, player=narration.DISCS[seat], n=points)
