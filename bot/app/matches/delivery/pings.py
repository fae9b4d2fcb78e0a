"""Whom a board pings: only someone who is away, or who seems not to have noticed their turn."""

from bot.app.matches.clocks import Notice
from bot.app.matches.delivery.updates import Update
from bot.app.services import Services


def whom(services: Services, update: Update, notice: Notice | None, asked_for: bool) -> list[int]:
    """`asked_for` is true of a board that answers somebody's request."""
    table = update.table
    if table.is_practice or notice is Notice.QUIET:
        return []
    if notice in (Notice.TURN, Notice.REMINDER):
        return list(table.actor.user_ids)
    if notice is None and not update.unshown:
        # The same board again. Unasked, it calls a player back after the bot's own absence.
        return [] if asked_for or table.match.over else list(table.actor.user_ids)
    concerned = table.user_ids if notice or table.match.over else table.actor.user_ids
    return [user_id for user_id in concerned if not services.attention.is_present(table, user_id)]


def may_need_a_call(update: Update) -> bool:
    """Whether this board begins a turn that its player could overlook."""
    table = update.table
    begins_turn = bool(update.unshown) and not update.is_only_a_roll
    is_called = not (table.is_practice or table.terms.group)
    return begins_turn and is_called and not table.match.over
