"""Runs the real command line in a process of its own."""

import asyncio
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.bot.cli.loaded import be_the_command
from tests.forking import CAN_FORK, forking

COMMAND = [sys.executable, "-c", "from bot.cli import main; main()"]
ROOT = Path(__file__).parents[3]
LONGEST_SECONDS = 120


def run(*arguments, typed="", afresh=False, **settings):
    """For commands that need no token. Ask for `afresh` where Python's own start matters."""
    assert "DISCORD_TOKEN" not in settings
    arguments, environment = list(map(str, arguments)), os.environ | settings
    if CAN_FORK and not afresh:
        return _run_forked(arguments, typed, environment)
    return subprocess.run(
        [*COMMAND, *arguments],
        input=typed,
        capture_output=True,
        encoding="utf-8",
        env=environment,
        timeout=LONGEST_SECONDS,
    )


def _run_forked(arguments, typed, environment):
    with TemporaryDirectory() as folder:
        streams = [Path(folder, name) for name in ("input", "output", "errors")]
        for stream, text in zip(streams, (typed, "", ""), strict=True):
            stream.write_text(text, encoding="utf-8")
        process = forking().Process(target=be_the_command, args=(arguments, environment, streams))
        process.start()
        process.join(LONGEST_SECONDS)
        code = process.exitcode
        process.kill()
        assert code is not None, "it did not end"
        written = [stream.read_text(encoding="utf-8") for stream in streams[1:]]
    return subprocess.CompletedProcess(arguments, code, *written)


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
