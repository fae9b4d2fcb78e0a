"""What a player can choose, as text. Two ballots for the same thing have the same text."""

from collections.abc import Callable
from contextlib import suppress

from bot.rules import actions
from bot.rules.drafts import Draft
from bot.rules.errors import Refusal
from bot.rules.events import Ending
from bot.rules.match import Level, Match
from bot.rules.plays import legal_plays
from bot.rules.typed.parsing import parse_play

RESIGNING: dict[str, actions.Action] = {
    "resign_single": actions.Resign(Level.SINGLE),
    "resign_gammon": actions.Resign(Level.GAMMON),
    "resign_backgammon": actions.Resign(Level.BACKGAMMON),
    "resign_match": actions.Forfeit(Ending.CONCEDED),
}
NAMED: dict[str, actions.Action] = {
    "roll": actions.RollDice(),
    "double": actions.Double(),
    "take": actions.AnswerDouble(take=True),
    "pass": actions.AnswerDouble(take=False),
    "accept": actions.AnswerResignation(accept=True),
    "decline": actions.AnswerResignation(accept=False),
    **RESIGNING,
}
"""Any other choice is a play, in standard notation."""
KINDS: dict[str, actions.Action] = {
    "play": actions.Move(()),
    "resign": actions.Resign(Level.BACKGAMMON),
    "beaver": actions.Beaver(),
    "next_game": actions.NextGame(),
    "end_session": actions.EndSession(),
    **{choice: action for choice, action in NAMED.items() if choice not in RESIGNING},
}
"""Each kind of decision, with an action that is allowed whenever any of its kind is."""


def choice_for(match: Match, action: actions.Action) -> str:
    """Returns the choice for an action that is allowed now. Raises Refusal for an illegal play."""
    if isinstance(action, actions.Resign):
        action = actions.Resign(min(action.level, match.most_at_stake(match.actor)))
    if not isinstance(action, actions.Move):
        return next(name for name, its in NAMED.items() if its == action)
    assert match.roll is not None
    if isinstance(action.play, str):
        result = parse_play(match.position, match.roll, action.play).result
    else:
        result = Draft.of(match.position, match.roll, action.play).play().result
    plays = legal_plays(match.position, match.roll)
    return next(str(play) for play in plays if play.result == result)


def action_for(choice: str) -> actions.Action:
    return NAMED.get(choice) or actions.Move(choice)


def open_choices(check: Callable[[actions.Action], object]) -> frozenset[str]:
    """Returns the kinds of decision that `check` does not refuse."""
    allowed = set()
    for kind, action in KINDS.items():
        with suppress(Refusal):
            check(action)
            allowed.add(kind)
    return frozenset(allowed)
