"""The real process under random faults: `python -m tests.faults [KILLS [SEED]] [--jobs N]`."""
