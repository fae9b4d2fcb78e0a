"""Gives a match a thread of its own, and brings its players in with its first board."""

from contextlib import suppress
from dataclasses import replace

from bot.app.core.parties import Computer
from bot.app.core.places import Link
from bot.app.matches.challenges.answering import Thread
from bot.app.matches.challenges.challenge import Challenge
from bot.app.matches.delivery.update import Update
from bot.app.matches.table import Table
from bot.discord_ui.transport.poster import Poster
from bot.discord_ui.transport.send_errors import NotPosted
from bot.presenter.cards import Card
from bot.presenter.matches.board_cards import board_card
from bot.presenter.matches.challenges import sibling_card, thread_name
from bot.presenter.wording import Wording


async def open_for(poster: Poster, challenge: Challenge, message_id: int) -> Thread | None:
    """It hangs from the challenge. From a thread, it hangs from a new message in the parent."""
    where, assigned = challenge.place.where, challenge.opponent
    parent = poster.thread_parent(where)
    if parent is None or assigned is None:
        return None
    posted = None
    with suppress(NotPosted):
        if parent != where:
            card = sibling_card(challenge)
            message_id = posted = await poster.post(parent, card, f"thread of {challenge.id}")
        thread_id = await poster.threads.start_from(
            parent, message_id, thread_name(challenge), f"#{challenge.id} "
        )
        return Thread(thread_id, Link(parent, message_id))
    # A person may accept again, which uses the same message. A practice game has no second try.
    if posted and isinstance(assigned, Computer):
        with suppress(NotPosted):
            await poster.delete(parent, posted)
    return None


def awaits_players(table: Table) -> bool:
    """Returns whether a table is in the thread that `open_for` gave it, with no board there yet."""
    parent = table.place.parent
    is_there = parent is not None and parent.message_id == table.place.channel_id
    return is_there and table.delivery.shown_seq == 0


async def bring_players_in(poster: Poster, wording: Wording, update: Update, card: Card) -> Card:
    """Returns the first board with a mention of the mover, and adds anyone else to the thread.

    A mention adds a person at the cost of no request. It is silent unless a ping was due anyway.
    """
    table = update.table
    if not (card.ping or table.match.over):
        card = replace(board_card(wording, update, table.awaited_ids), silent=True)
    others = [each for each in table.user_ids if each not in card.ping]
    await poster.threads.add(table.place.channel_id, others)
    return card
