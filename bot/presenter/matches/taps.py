"""The buttons of a challenge, a board and the lists of games."""

from bot.app.matches.table import BoardRef
from bot.app.matches.turns import Switch
from bot.presenter.taps import Moves, Tap
from bot.rules.match import Level

# On a challenge.


class Accept(Tap, verb="accept"):
    match_id: int


class Decline(Tap, verb="decline"):
    match_id: int


class Withdraw(Tap, verb="withdraw"):
    match_id: int


class OpenChallenge(Tap, verb="challenge"):
    pass


class StartPractice(Tap, verb="practise"):
    pass


# Under a board, and in the questions that its buttons ask.


class Redraft(Tap, verb="step"):
    ref: BoardRef
    moves: Moves


class Commit(Tap, verb="play"):
    ref: BoardRef
    moves: Moves


class Roll(Tap, verb="roll"):
    ref: BoardRef


class AskDouble(Tap, verb="ask_double"):
    ref: BoardRef


class Double(Tap, verb="double"):
    ref: BoardRef


class Take(Tap, verb="take"):
    ref: BoardRef


class AskPass(Tap, verb="ask_pass"):
    ref: BoardRef


class Pass(Tap, verb="pass"):
    ref: BoardRef


class AskBeaver(Tap, verb="ask_beaver"):
    ref: BoardRef


class Beaver(Tap, verb="beaver"):
    ref: BoardRef


class NextGame(Tap, verb="next_game"):
    ref: BoardRef


class EndSession(Tap, verb="end_session"):
    ref: BoardRef


class AskResign(Tap, verb="ask_resign"):
    ref: BoardRef


class Resign(Tap, verb="resign"):
    ref: BoardRef
    level: Level


class ResignMatch(Tap, verb="resign_match"):
    ref: BoardRef


class AcceptResignation(Tap, verb="agree"):
    ref: BoardRef


class DeclineResignation(Tap, verb="play_on"):
    ref: BoardRef


# On the private board behind More.


class More(Tap, verb="view"):
    match_id: int


class Try(Tap, verb="try"):
    """It shows a draft to its maker alone."""

    ref: BoardRef
    moves: Moves
    note: str = ""
    """The key of the card's first line, which stays for the turn so that the pad holds still."""


class MoveList(Tap, verb="moves"):
    match_id: int
    page: int
    """The pages count from 1, and 0 stands for the last."""


class Automate(Tap, verb="auto"):
    match_id: int
    game: int
    switch: Switch


class Claim(Tap, verb="claim"):
    ref: BoardRef


class Rematch(Tap, verb="rematch"):
    ref: BoardRef


# In the lists of games.


class GamesPage(Tap, verb="games"):
    page: int


class ContinueHere(Tap, verb="continue"):
    match_id: int


class WatchPage(Tap, verb="watch_list"):
    page: int


class Watch(Tap, verb="watch"):
    match_id: int


class Hint(Tap, verb="hint"):
    ref: BoardRef


class Review(Tap, verb="review"):
    ref: BoardRef


class ReplayMatch(Tap, verb="replay"):
    match_id: int
