"""What each button at a table does. Every front end shows the answer in its own way."""

from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

from bot.app.core.callers import Caller
from bot.app.core.errors import Cause
from bot.app.core.services import Services
from bot.app.groups.chouettes import playing
from bot.app.groups.teams import voting
from bot.app.matches import acting, turns
from bot.app.matches.hooks import Answer
from bot.app.study.coaching import CUBE_ACTIONS
from bot.groups.choices import NAMED, action_for
from bot.groups.chouette.moves import Follow, WithdrawDouble
from bot.presenter.groups.chouettes.taps import Ask, Decide, SetDoubling, SetFollowing
from bot.presenter.groups.teams.taps import VoteFor, VoteForAid
from bot.presenter.learning.taps import CubeAnyway, PlayAnyway
from bot.presenter.matches import taps
from bot.presenter.taps import Tap
from bot.rules.actions import Action, Double, Move, Resign
from bot.rules.errors import Refusal

T = TypeVar("T", bound=Tap)
Obey = Callable[[Services, Caller, T], Awaitable[Answer]]

TABLE_TAPS: dict[type[Tap], Obey[Any]] = {}


def _does(kind: type[T], obey: Obey[T]) -> None:
    TABLE_TAPS[kind] = obey


def _acts(kind: type[Tap], action: Action) -> None:
    TABLE_TAPS[kind] = lambda services, caller, tap: acting.act(services, caller, action, tap.ref)


def _asks(kind: type[Tap], choice: str) -> None:
    TABLE_TAPS[kind] = lambda services, caller, tap: acting.ask(services, caller, choice, tap.ref)


async def _cube_anyway(services: Services, caller: Caller, tap: CubeAnyway) -> Answer:
    if tap.choice not in CUBE_ACTIONS:
        raise Refusal(Cause.UNKNOWN_CONTROL)
    return await turns.act(services, caller, CUBE_ACTIONS[tap.choice], tap.ref, coached=False)


def _chouette_choice(services: Services, caller: Caller, tap: Decide) -> Awaitable[Answer]:
    return playing.decide(services, caller, tap.ref, action_for(tap.choice), tap.only)


def _own_cube(
    services: Services, caller: Caller, tap: SetFollowing | SetDoubling
) -> Awaitable[Answer]:
    if isinstance(tap, SetFollowing):
        return playing.change_own_cube(services, caller, tap.match_id, Follow(tap.follows))
    wish = Double() if tap.will_double else WithdrawDouble()
    return playing.change_own_cube(services, caller, tap.match_id, wish)


_acts(taps.Roll, NAMED["roll"])
_acts(taps.Double, NAMED["double"])
_acts(taps.Take, NAMED["take"])
_acts(taps.Pass, NAMED["pass"])
_acts(taps.AcceptResignation, NAMED["accept"])
_acts(taps.DeclineResignation, NAMED["decline"])
_acts(taps.ResignMatch, NAMED["resign_match"])
_asks(taps.AskDouble, "double")
_asks(taps.AskPass, "pass")
_asks(taps.AskResign, "resign")
_does(taps.Commit, lambda s, caller, tap: acting.act(s, caller, Move(tap.moves), tap.ref))
_does(taps.Resign, lambda s, caller, tap: acting.act(s, caller, Resign(tap.level), tap.ref))
_does(taps.Claim, lambda s, caller, tap: turns.claim(s, caller, tap.ref))
_does(
    PlayAnyway, lambda s, caller, tap: turns.act(s, caller, Move(tap.moves), tap.ref, coached=False)
)
_does(CubeAnyway, _cube_anyway)
_does(VoteFor, lambda s, caller, tap: acting.act(s, caller, action_for(tap.choice), tap.ref))
_does(VoteForAid, lambda s, caller, tap: voting.vote_for_aid(s, caller, tap.ref))
_does(Ask, lambda s, caller, tap: playing.ask(s, caller, tap.ref, tap.choice, tap.only))
_does(Decide, _chouette_choice)
_does(SetFollowing, _own_cube)
_does(SetDoubling, _own_cube)
