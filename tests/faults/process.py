"""The bot as a process of its own, to be killed and started again many times.

Importing it takes far longer than the rest of a start, so each is forked from `fork_server.py`.
"""

import asyncio
import os
import signal
import sys
from contextlib import asynccontextmanager, suppress

from tests.bot.cli.process import ROOT
from tests.bot.web.visiting import free_port


class Bot:
    def __init__(self, fake, path, sabotage="nothing", clock_wrong_by=0, with_page=False):
        self.fake, self.path, self.sabotage = fake, path, sabotage
        self.pid, self.starts, self.kills = None, 0, 0
        self._clock = path.parent / "clock"
        self._clock.write_text(str(clock_wrong_by))
        self._with_page = with_page
        self.log = None
        """All that the bots wrote, once the last has ended."""

    async def __aenter__(self):
        settings = {"DISCORD_TOKEN": self.fake.token, "BACKGAMMON_DB": str(self.path)}
        if self._with_page:
            listen = f"127.0.0.1:{free_port()}"
            settings |= {"BACKGAMMON_WEB_URL": f"http://{listen}", "BACKGAMMON_WEB_LISTEN": listen}
        self._server = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "tests.faults.fork_server", self.sabotage, self._clock),
            *(self.fake.url, "run"),
            cwd=self.path.parent,
            env=os.environ | settings | {"PYTHONPATH": str(ROOT)},
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.PIPE,
            # Ctrl-C is for whoever runs it.
            start_new_session=True,
        )
        self._output = asyncio.create_task(self._server.stderr.read())
        return self

    async def __aexit__(self, *_):
        self.kill()
        self._server.stdin.close()
        await self._server.wait()
        self.log = (await self._output).decode(errors="replace")

    async def start(self):
        self._server.stdin.write(b"\n")
        self.pid = int(await self._server.stdout.readline())
        self.starts += 1
        self._ending = asyncio.create_task(self._end())

    async def ended(self):
        """Its exit code."""
        return await asyncio.shield(self._ending)

    def kill(self):
        if pid := self.pid:
            self.pid, self.kills = None, self.kills + 1
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)
                # Its engine's workers would compete with the next bot until their jobs were done.
                os.killpg(pid, signal.SIGTERM)

    def move_clock(self, seconds):
        draft = self._clock.with_suffix(".new")
        draft.write_text(str(int(self._clock.read_text()) + seconds))
        draft.replace(self._clock)
        if self.pid:
            os.kill(self.pid, signal.SIGUSR1)

    async def _end(self):
        code = int(await self._server.stdout.readline())
        self.pid = None
        return code


@asynccontextmanager
async def restarted_after_each_kill(fake, path, within, sabotage="nothing"):
    """Runs it as `fake.bot`, and checks at the end that nothing but the kills went wrong."""

    async def keep_running():
        while True:
            await fake.bot.start()
            await fake.bot.ended()

    async with Bot(fake, path, sabotage) as fake.bot:
        running = asyncio.create_task(keep_running())
        try:
            async with asyncio.timeout(within):
                await fake.ready(60)
                yield
        finally:
            running.cancel()
            await asyncio.wait([running])
    assert fake.bot.kills == fake.bot.starts, "the bot exited by itself"
    assert fake.violations == []
    assert "Traceback" not in fake.bot.log
