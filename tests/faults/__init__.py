"""The real process under random faults: `python -m tests.faults [KILLS [SEED]] [--jobs N]`.

`make faults` runs four storms at once, and needs Linux. Ctrl-C ends a run early, with its audit.

Each storm has its own bot, and starts from the first release's database, whose six open matches
play on. It has 15 two-player tables, a knockout of four, a team game, a chouette and the daily
puzzle. Three of the tables are played on the live board.

Two faults from `faults.py` come before each SIGKILL. Lost permissions and deleted messages strike
only two-player tables. Every twentieth kill has a calm, with no faults:

- Each kind of play must have moved since the last calm, or do so now. The run also fails if a kind
  moved only in calms.
- Before and after that kill, each open two-player match must have its current board within 15
  seconds. Discord does not report a deleted message, so a deleted board waits for `/board`.

At the end the events under way are played out, and the audit checks that:

- every board that the bot tried to send matches the stored log;
- every play, ballot and puzzle answer that the bot confirmed is stored, once;
- every roll is the secret's, every state is what its log gives, and no prompt player lost on time;
- no match was opened twice, each pairing has one thread and one result, and votes closed as cast;
- ratings, standings and puzzle scores equal an independent recomputation;
- every game of a chouette sums to zero, and SQLite's integrity check passes.

Last, everyone plays past a backup and someone uses `/forget`. The backup is restored by hand, and
the next start is killed too. Every open match must then have a new secret, no lost number may come
again, lost boards' buttons must do nothing, play must go on, and that person must be gone.

`test_storm.py` has a short run, and shows that it fails when a safeguard is taken out.
"""
