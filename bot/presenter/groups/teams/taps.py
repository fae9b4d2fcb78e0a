"""The buttons of a team game."""

from bot.app.matches.table import BoardRef
from bot.presenter.taps import Moves, Tap
from bot.rules.match import Seat


class JoinTeam(Tap, verb="team_join"):
    group_id: int


class JoinSide(Tap, verb="team_side"):
    group_id: int
    seat: Seat


class LeaveTeam(Tap, verb="team_leave"):
    group_id: int


class StartTeamGame(Tap, verb="team_start"):
    group_id: int


class OpenBallot(Tap, verb="vote"):
    match_id: int


class DraftBallot(Tap, verb="vote_step"):
    ref: BoardRef
    moves: Moves


class VoteFor(Tap, verb="vote_for"):
    ref: BoardRef
    choice: str


class VoteForAid(Tap, verb="vote_aid"):
    """Votes for the roll or the racing rule's play, and for making such choices with no vote."""

    ref: BoardRef


class StopAids(Tap, verb="vote_stop"):
    match_id: int
