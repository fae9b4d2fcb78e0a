"""What releases left behind: databases, the messages that went with them, and their manual.

Add to the stored files, and never edit them: a failure here is a broken promise.

Each folder was written by a release itself, playing through the fake Discord. `club.sqlite` is its
database, `messages.json` what was then showing, and `commands.json` the commands it registered.

`v1/` is from commit 6e126b5, with a match at each kind of decision.

`v11/` is from commit f94d4e7. Its last changes were committed with sending switched off, as a kill
would leave them. Each channel is named after what it holds; `test_upgrade.py` goes through them.
"""

from pathlib import Path

V1 = Path(__file__).parent / "v1"
V11 = Path(__file__).parent / "v11"
