"""Runs GNU Backgammon, the independent program that our results are held against."""

import os
import shutil
import subprocess
import tempfile

PROGRAM = shutil.which("gnubg") or shutil.which("gnubg", path="/usr/games")


def gnubg(*commands: str) -> str:
    """All that it prints, on either stream. Files that it writes by a relative name are lost."""
    if PROGRAM is None:
        raise SystemExit("This needs GNU Backgammon: install the gnubg package.")
    with tempfile.TemporaryDirectory() as home:
        return subprocess.run(
            [PROGRAM, "--tty", "--quiet", "--no-rc"],
            input="\n".join(["set confirm new off", *commands, ""]),
            cwd=home,
            env=os.environ | {"HOME": home, "LC_ALL": "C.UTF-8"},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            check=True,
        ).stdout
