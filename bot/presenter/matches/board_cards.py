"""A match's live message: the last play, the mover's line, the board and its buttons."""

from collections.abc import Sequence
from dataclasses import replace

from bot.app.matches import clocks
from bot.app.matches.clocks import Notice
from bot.app.matches.delivery.update import Update
from bot.app.matches.table import Table
from bot.presenter.cards import Card
from bot.presenter.matches import controls, prompts, results
from bot.presenter.matches.clocks import notice_line
from bot.presenter.matches.table_views import bottom_seat, table_card
from bot.presenter.positions.text_boards import ids_text
from bot.presenter.wording import Wording
from bot.rules.drafts import Draft
from bot.rules.events import GameBegan, evolve
from bot.rules.match import Phase


def board_card(
    wording: Wording,
    update: Update,
    ping: Sequence[int] = (),
    notes: str = "",
) -> Card:
    """`notes` go at the end of a result."""
    table, match = update.table, update.table.match
    draft = None
    if match.phase is Phase.MOVE and match.roll and not match.resignation:
        draft = Draft.tapped(match.position, match.roll, update.draft)
    rows = controls.board_rows(wording, table, draft, clocks.out_of_time(table, update.now))
    card = Card(_call(wording, update, ping), rows, ping=ping)
    prompt = ""
    if update.record:
        files = [update.record] if wording.can_attach else []
        card = replace(card, files=files, panel=results.result_panel(wording, update, notes))
    else:
        prompt = prompts.prompt(wording, update, draft, () if card.text else ping)
    return table_card(
        wording,
        card,
        table,
        bottom_seat(table),
        update.earlier,
        update.news,
        draft,
        prompt=prompt,
        explain=prompts.explains(update),
    )


def _call(wording: Wording, update: Update, ping: Sequence[int]) -> str:
    """Returns the first line of a message that pings for something other than a new turn."""
    table, notice = update.table, update.notice
    if notice in (Notice.REMINDER, Notice.OUT_OF_TIME):
        return notice_line(wording, table, notice, update.now)
    if ping and table.match.over:
        return wording.say("call.ended", players=[f"<@{user_id}>" for user_id in ping])
    return ""


def position_card(wording: Wording, table: Table) -> Card:
    """Between a session's games, this gives the start of the next."""
    match = table.match
    if table.is_between_games:
        match = evolve(match, GameBegan(match.game + 1, crawford=False))
    return Card(ids_text(wording, match))
