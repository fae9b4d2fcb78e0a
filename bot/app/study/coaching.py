"""The coach: in a practice game, it questions a large mistake before it is made."""

from collections import deque
from enum import StrEnum, auto

from bot.app.core.callers import TERMINAL, Caller
from bot.app.core.parties import Computer, Player
from bot.app.core.services import Services
from bot.app.matches import lifecycle
from bot.app.matches.table import BoardRef, Table
from bot.app.ranking import fair_play
from bot.app.study import guard, hints
from bot.engine import mistakes
from bot.engine.grading import Choice
from bot.engine.mistakes import Mistake
from bot.engine.opponent import Strength
from bot.engine.workers import Priority
from bot.rules import actions, referee
from bot.rules.drafts import Draft
from bot.rules.errors import Refusal
from bot.rules.match import Match, Seat
from bot.rules.plays import Play
from bot.rules.position import Position
from bot.rules.typed.parsing import parse_play

CUBE_ACTIONS: dict[Choice, actions.Action] = {
    Choice.NO_DOUBLE: actions.RollDice(),
    Choice.DOUBLE: actions.Double(),
    Choice.TAKE: actions.AnswerDouble(take=True),
    Choice.PASS: actions.AnswerDouble(take=False),
    Choice.BEAVER: actions.Beaver(),
}

_questioned: deque[tuple[str, int, Position | Choice]] = deque(maxlen=2000)
"""The latest warnings, by dice hash, seq and choice. After a restart one may be given again."""


class CoachCause(StrEnum):
    LARGE_MISTAKE = auto()


class SecondThoughts(Refusal):
    """The action is legal, and is held back until the player confirms it."""

    def __init__(self, ref: BoardRef, mistake: Mistake) -> None:
        super().__init__(CoachCause.LARGE_MISTAKE)
        self.ref = ref
        self.mistake = mistake


def is_coached(table: Table) -> bool:
    """Returns whether the person who is to act has a coach.

    The terminal has no setting to stop one.
    """
    player, opponent = table.actor, table.sides[table.match.actor.other]
    if not isinstance(player, Player) or not isinstance(opponent, Computer):
        return False
    if table.terms.rated or table.server.id == TERMINAL:
        return False
    wanted = player.settings.coach
    return opponent.strength is Strength.BEGINNER if wanted is None else wanted


async def check(services: Services, table: Table, seat: Seat, action: actions.Action) -> None:
    """Raises SecondThoughts if a player who has a coach is about to make a large mistake."""
    if is_coached(table):
        with lifecycle.adding_match_facts(table, seat):
            referee.check(table.match, seat, action)
        await _question(services, table, action)


async def _question(services: Services, table: Table, action: actions.Action) -> None:
    """Raises SecondThoughts the first time that a large mistake is tried, and no other error."""
    try:
        mistake = await _new_mistake(services, table, action)
    except Refusal:
        # An illegal play is for the referee to explain, and the game goes on without an engine.
        return
    if mistake:
        await fair_play.note_help(services, _actor(table), table.id)
        raise SecondThoughts(table.ref, mistake)


async def _new_mistake(services: Services, table: Table, action: actions.Action) -> Mistake | None:
    match = table.match
    choice = _choice(match, action)
    if choice is None:
        return None
    key = table.seed.commitment, table.seq, choice.result if isinstance(choice, Play) else choice
    if key in _questioned:
        return None
    hints.check_length(match)
    mistake = await services.engine.run(Priority.ADVICE, mistakes.find, match, choice)
    if mistake is None:
        return None
    # A warning names the best play, so it is held back wherever a hint would be.
    if await guard.is_live(services, _actor(table), match, pasted=False):
        return None
    _questioned.append(key)
    return mistake


def _choice(match: Match, action: actions.Action) -> Play | Choice | None:
    if isinstance(action, actions.Move) and match.roll:
        if isinstance(action.play, str):
            return parse_play(match.position, match.roll, action.play)
        return Draft.of(match.position, match.roll, action.play).play()
    if not match.may_double_anywhere:
        return None
    return next((choice for choice, its in CUBE_ACTIONS.items() if its == action), None)


def _actor(table: Table) -> Caller:
    return Caller.on_behalf_of(table.actor, table.place.where)
