"""Runs GNU Backgammon, the independent program that our results are held against."""

import os
import shutil
import subprocess
import tempfile

import pytest

PROGRAM = shutil.which("gnubg") or shutil.which("gnubg", path="/usr/games")

needs_gnubg = pytest.mark.skipif(PROGRAM is None, reason="GNU Backgammon (gnubg) is not installed")


def gnubg(*commands):
    """All that it prints, on either stream."""
    with tempfile.TemporaryDirectory() as home:
        return subprocess.run(
            [PROGRAM, "--tty", "--quiet", "--no-rc"],
            input="\n".join(["set confirm new off", *commands, ""]),
            env=os.environ | {"HOME": home, "LC_ALL": "C.UTF-8"},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            check=True,
        ).stdout
