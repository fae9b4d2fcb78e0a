import asyncio
from types import SimpleNamespace

from bot.discord_ui.gateway.background import Background, Duty

UPTIME = SimpleNamespace(beat=lambda: asyncio.sleep(0), stalled=False, serving=None)


async def test_neither_a_backlog_nor_a_bug_in_one_duty_holds_up_another():
    done, never = asyncio.Event(), asyncio.Event()

    async def broken(_):
        raise RuntimeError

    async def finish(_):
        done.set()

    background = Background(
        [
            Duty("tidy", lambda _: asyncio.sleep(0, range(100)), lambda _: never.wait()),
            Duty("fail", broken, finish),
            Duty("show", lambda _: asyncio.sleep(0, [1]), finish),
        ],
        UPTIME,
    )
    await asyncio.wait_for(done.wait(), 5)
    never.set()
    await background.stop()
