"""Plays a whole game through `COMMAND... play`, using only what the package offers the public."""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from bot.rules import Position, Roll, legal_plays


def play_a_game(command, folder):
    """Returns the leaderboard that is printed afterwards."""
    environment = os.environ | {"BACKGAMMON_DB": str(folder / "games.db"), "PYTHONUNBUFFERED": "1"}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen([*command, "play"], env=environment, **pipes) as process:

        def until(pattern):
            for line in process.stdout:
                if found := re.search(pattern, line):
                    return found
            raise AssertionError(f"the game ended before printing {pattern!r}")

        while (turn := until(r", play (\d)-(\d)|is now rated"))[1]:
            print("/position", file=process.stdin, flush=True)
            position = Position.from_id(until(r"ID: (\S{14}):")[1])
            play = legal_plays(position, Roll(int(turn[1]), int(turn[2])))[0]
            print("/move", play, file=process.stdin, flush=True)
        print("/leaderboard", file=process.stdin, flush=True)
        process.stdin.close()
        printed = process.stdout.read()
    assert process.returncode == 0
    assert (folder / "board.png").read_bytes().startswith(b"\x89PNG")
    return printed


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        assert "1510" in play_a_game(sys.argv[1:], Path(scratch))
