"""Gives a match a thread of its own."""

from contextlib import suppress

from bot.app.core.parties import Computer
from bot.app.core.places import Link
from bot.app.matches.challenges.answering import Thread
from bot.app.matches.challenges.challenge import Challenge
from bot.discord_ui.transport.poster import Poster
from bot.discord_ui.transport.send_errors import NotPosted
from bot.presenter.matches.challenges import sibling_card, thread_name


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
        people = challenge.challenger.user_ids + assigned.user_ids
        thread_id = await poster.threads.start_from(
            parent, message_id, thread_name(challenge), f"#{challenge.id} ", people
        )
        return Thread(thread_id, Link(parent, message_id))
    # A person may accept again, which uses the same message. A practice game has no second try.
    if posted and isinstance(assigned, Computer):
        with suppress(NotPosted):
            await poster.delete(parent, posted)
    return None
