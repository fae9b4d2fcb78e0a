"""Runs the real command line in a process of its own."""

import asyncio
import os
import subprocess
import sys
from pathlib import Path

COMMAND = [sys.executable, "-c", "from bot.cli import main; main()"]
ROOT = Path(__file__).parents[3]


def run(*arguments, typed="", **settings):
    """For commands that need no token."""
    assert "DISCORD_TOKEN" not in settings
    return subprocess.run(
        [*COMMAND, *map(str, arguments)],
        input=typed,
        capture_output=True,
        encoding="utf-8",
        env=os.environ | settings,
        timeout=120,
    )


async def launch(url, *arguments, **settings):
    """With all of Discord's traffic sent to `url`. Both output streams come on stdout."""
    return await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "tests.fake_discord.launch", url, *arguments),
        env=os.environ | {"PYTHONPATH": str(ROOT)} | settings,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )


async def finish(process):
    output, _ = await asyncio.wait_for(process.communicate(), 60)
    return process.returncode, output.decode()
