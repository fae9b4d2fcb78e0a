"""Literal samples of what was released. Old messages, databases and scripts hold these forms.

Add to them, and never edit them: a failure here is a broken promise.

`v1/` was written by commit 6e126b5, playing through the fake Discord. `club.sqlite` is its
database with a match at each kind of decision, `messages.json` the buttons that were then showing,
and `commands.json` the slash commands that it registered.
"""

from pathlib import Path

V1 = Path(__file__).parent / "v1"
