"""A match's live message: the last few turns, the board, and what to do next."""

from collections.abc import Sequence
from dataclasses import replace

from bot.app.matches import clocks
from bot.app.matches.clocks import Notice
from bot.app.matches.delivery.update import Update
from bot.app.matches.table import Table
from bot.presenter.cards import Accent, Card, Panel, lines
from bot.presenter.matches import controls, prompts, results
from bot.presenter.matches.clocks import deadline_line, notice_line
from bot.presenter.matches.table_views import bottom_seat, table_card
from bot.presenter.positions.text_boards import ids_text
from bot.presenter.wording import Wording
from bot.rules.drafts import Draft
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
    late = clocks.out_of_time(table, update.now)
    rows = controls.board_rows(wording, table, draft, late)
    card = Card(_call(wording, update, ping), rows, ping=ping)
    if update.record:
        files = [update.record] if wording.can_attach else []
        card = replace(card, files=files, panel=results.result_panel(wording, update, notes))
    else:
        asked = late or match.resignation or match.phase is Phase.DOUBLED
        text = lines(
            prompts.prompt(wording, update, draft, rows),
            prompts.switched_on(wording, table),
            deadline_line(wording, table, update.now),
        )
        card = replace(card, panel=Panel(Accent.DECISION if asked else Accent.TURN, text))
    return table_card(wording, card, table, bottom_seat(table), update.earlier, update.news, draft)


def _call(wording: Wording, update: Update, ping: Sequence[int]) -> str:
    """The first line, which is what a phone's notification shows."""
    table, notice = update.table, update.notice
    if notice in (Notice.REMINDER, Notice.OUT_OF_TIME):
        return notice_line(wording, table, notice, update.now)
    if not ping:
        return ""
    if table.match.over:
        return wording.say("call.ended", players=[f"<@{user_id}>" for user_id in ping])
    other = table.sides[table.match.actor.other]
    return wording.say("call.turn", player=wording.mention(table.actor), other=other)


def position_card(wording: Wording, table: Table) -> Card:
    return Card(ids_text(wording, table.match))
