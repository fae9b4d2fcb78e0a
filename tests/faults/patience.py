"""People give up on a slow answer, and try again."""

import asyncio
from contextlib import suppress

from tests.fake_discord.errors import Impossible, NoAnswer

PATIENCE = 2


def attempt(step):
    task = asyncio.create_task(_patiently(step))
    # One that is cancelled before it begins would warn that its step was never awaited.
    task.add_done_callback(lambda _: step.close())
    return task


async def _patiently(step):
    with suppress(Impossible, NoAnswer, TimeoutError):
        async with asyncio.timeout(PATIENCE):
            await step


def answered(channel):
    """Its messages, less any "thinking…" that a kill has left unanswered and people pass over."""
    return [message for message in channel.messages if not message.loading]
