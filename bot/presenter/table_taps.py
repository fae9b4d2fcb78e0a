"""What each button at a table does. Every front end shows the answer in its own way."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from inspect import get_annotations
from typing import Any, TypeVar, get_args

from bot.app.core.callers import Caller
from bot.app.core.errors import Cause
from bot.app.core.services import Services
from bot.app.games import open_games
from bot.app.groups.chouettes import joining as chouettes
from bot.app.groups.chouettes import playing
from bot.app.groups.chouettes.sitting import Sitting
from bot.app.groups.teams import joining as teams
from bot.app.groups.teams import voting
from bot.app.matches import acting, turns
from bot.app.matches.hooks import Answer, Noted, PrivateAnswer
from bot.app.matches.table import Table
from bot.app.study.coaching import CUBE_ACTIONS
from bot.groups.choices import KINDS, NAMED, action_for
from bot.groups.chouette.moves import Follow, WithdrawDouble
from bot.presenter.groups.chouettes.taps import (
    Agree,
    Ask,
    Decide,
    JoinChouette,
    LeaveChouette,
    SetDoubling,
    SetFollowing,
)
from bot.presenter.groups.teams.taps import JoinSide, JoinTeam, StopAids, VoteFor, VoteForAid
from bot.presenter.learning.taps import CubeAnyway, PlayAnyway
from bot.presenter.matches import taps
from bot.presenter.matches.narration import DISCS
from bot.presenter.taps import Tap
from bot.rules.actions import Action, Double, Move, Resign
from bot.rules.errors import Refusal

T = TypeVar("T", bound=Tap)
H = TypeVar("H", bound=Callable[..., Awaitable[object]])
Obey = Callable[[Services, Caller, T], Awaitable[Answer]]


def listing_in(handlers: dict[type[Tap], Any]) -> Callable[[H], H]:
    """Returns a decorator that lists a function under each kind that its `tap` is annotated as."""

    def register(handler: H) -> H:
        taken = get_annotations(handler)["tap"]
        handlers.update(dict.fromkeys(get_args(taken) or [taken], handler))
        return handler

    return register


TABLE_TAPS: dict[type[Tap], Obey[Any]] = {}
_obeys = listing_in(TABLE_TAPS)


@dataclass(frozen=True, slots=True)
class Acknowledged(PrivateAnswer):
    """Someone has joined or left, which a chat confirms with the message that has this key."""

    key: str
    disc: str = ""


@dataclass(frozen=True, slots=True)
class Redrawn(PrivateAnswer):
    """No game moved on, but this table's board shows the change."""

    table: Table


class AidsStopped(Noted):
    """A team's aids have been stopped, which the caller's private board begins by saying."""


def _does(kind: type[T], obey: Obey[T]) -> None:
    TABLE_TAPS[kind] = obey


def _acts(kind: type[Tap], action: Action) -> None:
    TABLE_TAPS[kind] = lambda services, caller, tap: acting.act(services, caller, action, tap.ref)


def _asks(kind: type[Tap], choice: str) -> None:
    TABLE_TAPS[kind] = lambda services, caller, tap: acting.ask(services, caller, choice, tap.ref)


@_obeys
async def _cube_anyway(services: Services, caller: Caller, tap: CubeAnyway) -> Answer:
    if tap.choice not in CUBE_ACTIONS:
        raise Refusal(Cause.UNKNOWN_CONTROL)
    return await turns.act(services, caller, CUBE_ACTIONS[tap.choice], tap.ref, coached=False)


@_obeys
def _chouette_choice(services: Services, caller: Caller, tap: Decide) -> Awaitable[Answer]:
    return playing.decide(services, caller, tap.ref, action_for(tap.choice), tap.only)


@_obeys
def _own_cube(
    services: Services, caller: Caller, tap: SetFollowing | SetDoubling
) -> Awaitable[Answer]:
    if isinstance(tap, SetFollowing):
        return playing.change_own_cube(services, caller, tap.match_id, Follow(tap.follows))
    wish = Double() if tap.will_double else WithdrawDouble()
    return playing.change_own_cube(services, caller, tap.match_id, wish)


@_obeys
async def _join_team(services: Services, caller: Caller, tap: JoinTeam | JoinSide) -> Answer:
    wanted = tap.seat if isinstance(tap, JoinSide) else None
    seat = await teams.join(services, caller, tap.group_id, wanted)
    return Acknowledged("team.you_joined", DISCS[seat])


@_obeys
async def _stop_aids(services: Services, caller: Caller, tap: StopAids) -> Answer:
    await voting.stop_aids(services, caller, tap.match_id)
    return AidsStopped(tap.match_id)


@_obeys
async def _change_seats(
    services: Services, caller: Caller, tap: JoinChouette | LeaveChouette
) -> Answer:
    """Tells the caller of their change, unless it is between games, when the board shows it."""
    if isinstance(tap, JoinChouette):
        group = await chouettes.join(services, caller, tap.group_id)
        key = "chouette.you_wait" if group.match_id else "chouette.you_joined"
    else:
        group = await chouettes.leave(services, caller, tap.group_id)
        key = "chouette.you_will_leave" if group.match_id else "team.you_left"
    if group.match_id and Sitting.of(group).is_between_games:
        return Redrawn(await open_games.numbered(services, group.match_id))
    return Acknowledged(key)


@_obeys
async def _agree(services: Services, caller: Caller, tap: Agree) -> Answer:
    ended, _ = await chouettes.agree(services, caller, tap.match_id, tap.to_end)
    return Redrawn(ended)


_acts(taps.Roll, NAMED["roll"])
_acts(taps.Double, NAMED["double"])
_acts(taps.Take, NAMED["take"])
_acts(taps.Pass, NAMED["pass"])
_acts(taps.AcceptResignation, NAMED["accept"])
_acts(taps.DeclineResignation, NAMED["decline"])
_acts(taps.ResignMatch, NAMED["resign_match"])
_acts(taps.Beaver, KINDS["beaver"])
_acts(taps.NextGame, KINDS["next_game"])
_acts(taps.EndSession, KINDS["end_session"])
_asks(taps.AskBeaver, "beaver")
_asks(taps.AskDouble, "double")
_asks(taps.AskPass, "pass")
_asks(taps.AskResign, "resign")
_does(taps.Commit, lambda s, caller, tap: acting.act(s, caller, Move(tap.moves), tap.ref))
_does(taps.Resign, lambda s, caller, tap: acting.act(s, caller, Resign(tap.level), tap.ref))
_does(taps.Claim, lambda s, caller, tap: turns.claim(s, caller, tap.ref))
_does(
    PlayAnyway, lambda s, caller, tap: turns.act(s, caller, Move(tap.moves), tap.ref, coached=False)
)
_does(VoteFor, lambda s, caller, tap: acting.act(s, caller, action_for(tap.choice), tap.ref))
_does(VoteForAid, lambda s, caller, tap: voting.vote_for_aid(s, caller, tap.ref))
_does(Ask, lambda s, caller, tap: playing.ask(s, caller, tap.ref, tap.choice, tap.only))
