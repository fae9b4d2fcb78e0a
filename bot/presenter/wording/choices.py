"""The names of the choices that commands and menus offer."""

from bot.app.ranking.leaderboard import Measure
from bot.app.tournaments.options import Repeat, Seeding
from bot.app.tournaments.organising.rulings import Ruling
from bot.engine.opponent import Strength
from bot.presenter.wording.catalogue import LANGUAGES, Family
from bot.presenter.wording.sentences import Wording
from bot.rules.clock import Pace
from bot.rules.match import Session, Variant
from bot.tournaments.competition import Format
from render.themes import THEMES

LEVELS = ["single", "gammon", "backgammon", "match"]
PERIODS = ["season", "month"]
CLOCKS = [pace for pace in Pace if pace not in (Pace.NONE, Pace.CORRESPONDENCE)]
TOPICS = [
    "setup",
    "board",
    "moving",
    "hitting",
    "entering",
    "bearing_off",
    "scoring",
    "cube",
    "notation",
    "sessions",
    "nackgammon",
    "positions",
]
_SETTINGS = [
    "roll_by_hand",
    "auto_roll",
    "coach_auto",
    "coach_on",
    "coach_off",
    "named",
    "unnamed",
    "called",
    "not_called",
    "steps",
    "quick",
    "right",
    "left",
    "picture",
    "text",
    "auto",
    *THEMES,
]
_EVENTS = [*Format, *Repeat, *Seeding, *Ruling]

CHOICE = Family(
    "choice.", [*LEVELS, *PERIODS, *CLOCKS, *TOPICS, *_SETTINGS, *_EVENTS, *Measure, *Strength]
)
VARIANT_CHOICE = Family("choice.variant_", Variant)
SESSION_CHOICE = Family("choice.session_", Session)


def choice_name(wording: Wording, choice: str) -> str:
    if choice in LANGUAGES:
        return Wording(choice).say("language.name")
    return wording.say(CHOICE[choice])
