"""What a storm did and found. Those of several storms add up."""

from collections import Counter
from dataclasses import dataclass, field, fields

from tests.faults.pages import NAME

_ACTIONS = "SELECT count(*) FROM log JOIN matches m ON m.id = match_id WHERE"
_ENDED = "SELECT count(*) FROM group_tables WHERE stage = 'ended' AND kind ="
COUNTS = {
    "actions": "SELECT count(*) FROM log",
    "two-player actions": f"{_ACTIONS} event IS NULL AND group_kind IS NULL",
    "two-player results": """SELECT count(*) FROM results JOIN matches m ON m.id = match_id
        WHERE won AND event IS NULL""",
    "page actions": f"""{_ACTIONS} challenger_id IN
        (SELECT id FROM players WHERE name LIKE '{NAME}%')""",
    "tournament actions": f"{_ACTIONS} event IS NOT NULL",
    "tournament results": "SELECT count(*) FROM fixtures WHERE kind IS NOT NULL",
    "tournaments": "SELECT count(*) FROM tournaments WHERE ended_at IS NOT NULL",
    "team ballots": "SELECT count(*) FROM ballots",
    "team votes": "SELECT count(*) FROM votes",
    "team games": f"{_ENDED} 'team'",
    "chouette actions": f"{_ACTIONS} group_kind = 'chouette'",
    "chouette games": "SELECT count(*) FROM chouette_games",
    "chouettes": f"{_ENDED} 'chouette'",
    "puzzle answers": "SELECT count(*) FROM puzzle_answers",
    "puzzles": "SELECT count(*) FROM puzzles WHERE number IS NOT NULL",
}


def count_play(db):
    return Counter({name: db.execute(sql).fetchone()[0] for name, sql in COUNTS.items()})


@dataclass
class Report:
    struck: Counter = field(default_factory=Counter)
    played: Counter = field(default_factory=Counter)
    amid_faults: Counter = field(default_factory=Counter)
    """The part of what was played that came outside the calms."""
    boards: int = 0
    acknowledged: int = 0
    """The plays that a page was told had been made."""
    recoveries: list = field(default_factory=list)
    problems: list = field(default_factory=list)

    def __add__(self, other):
        return Report(*(getattr(self, f.name) + getattr(other, f.name) for f in fields(self)))

    def __str__(self):
        faults = {name: n for name, n in sorted(self.struck.items()) if name != "kill"}
        lines = [
            f"{sum(faults.values())} other faults: {faults}",
            f"{'':20}{'in all':>8}{'amid faults':>13}",
            *(f"{name:20}{self.played[name]:8}{self.amid_faults[name]:13}" for name in COUNTS),
            f"{self.boards} boards; slowest recovery {max(self.recoveries, default=0):.1f} s",
            f"{self.acknowledged} plays acknowledged to pages",
            *self.problems[:20],
            f"{len(self.problems)} problems",
        ]
        return "\n".join(lines)
