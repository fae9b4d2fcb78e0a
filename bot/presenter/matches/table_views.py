"""What every view of a table shares: the picture from one side, under the last play."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.app.core.parties import Computer, Party, Settings
from bot.app.matches.table import Table
from bot.presenter.cards import Card, latest, lines, room_beside
from bot.presenter.matches import heights, narration
from bot.presenter.positions import scenes
from bot.presenter.positions.illustration import illustrated, room_for_board
from bot.presenter.wording import Wording
from bot.rules.drafts import Draft
from bot.rules.events import Event, GameBegan, GameWon, Played, Readied
from bot.rules.match import Seat
from render.scene import Scene

HIGH_CONTRAST = "contrast"


def bottom_seat(table: Table) -> Seat:
    """The player to act, or the winner; never the computer."""
    seat = table.match.actor if table.match.winner is None else table.match.winner
    if table.is_between_games:
        # The board does not turn round as the players ask for the next game.
        seat = table.match.turn
    return seat.other if isinstance(table.sides[seat], Computer) else seat


def shared_theme(table: Table) -> str:
    """One for the whole game: High contrast if either needs it, or else the first one chosen."""
    usual = Settings().theme
    chosen = [side.settings.theme for side in table.sides if side.settings.theme != usual]
    return HIGH_CONTRAST if HIGH_CONTRAST in chosen else next(iter(chosen), usual)


def table_card(
    wording: Wording,
    card: Card,
    table: Table,
    bottom: Seat,
    earlier: Sequence[Event],
    news: Sequence[Event],
    draft: Draft | None = None,
    viewer: Party | None = None,
    finish: Callable[[Scene], Scene] = lambda scene: scene,
    prompt: str = "",
    explain: bool = False,
    later_news: Sequence[str] = (),
) -> Card:
    """Adds the last play, the `prompt` and the board.

    With no `viewer`, it is in the style that the players share. Any `later_news` is told in
    place of the last play.
    """
    height = heights.room_for_text(card.rows) - heights.height(lines(card.text, prompt))
    height -= heights.PRIVATE_NOTE if viewer else 0
    if viewer is None:
        mover = table.sides[bottom]
        viewer = replace(mover, settings=replace(mover.settings, theme=shared_theme(table)))
    if draft and draft.steps:
        scene = scenes.draft_scene(wording, table, draft)
    else:
        happened = [*earlier, *news]
        scene = scenes.table_scene(wording, table, bottom, _last_play(happened), _won(happened))
        if draft:
            scene = replace(scene, dice=scenes.draft_dice(table.match, draft))
    scene = finish(scene)
    room = room_beside(card.all_text, prompt, room_for_board(wording, scene, viewer))
    height -= heights.STAKES if scene.stakes else 0
    told = list(later_news) or narration.last_turns(wording, table, earlier, news, explain, height)
    while told[1:] and heights.height(lines(*told)) > height and later_news:
        del told[0]
    turns = latest(told, room)
    return illustrated(wording, replace(card, text=lines(card.text, turns, prompt)), scene, viewer)


def _last_play(events: Sequence[Event]) -> Played | None:
    for event in reversed(events):
        if isinstance(event, GameBegan):
            return None
        if isinstance(event, Played) and event.steps:
            return event
    return None


def _won(events: Sequence[Event]) -> GameWon | None:
    """For a game that has ended, in a match that has not."""
    last = next((event for event in reversed(events) if not isinstance(event, Readied)), None)
    return last if isinstance(last, GameWon) else None
