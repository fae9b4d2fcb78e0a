"""Every call to `bgsage`. These functions run in a worker, the only process that imports it."""

from functools import cache
from importlib import import_module
from itertools import combinations_with_replacement
from typing import Any

from bot.engine.verdicts import MAX_AWAY, Advice, Candidate, Chances, CubeVerdict
from bot.rules.dice import Roll
from bot.rules.match import Level, Match
from bot.rules.plays import legal_plays
from bot.rules.position import BAR, CHECKERS, HOME, OFF, Position

Glances = dict[tuple[int, ...], tuple[float, float]]
"""For each roll's dice, the 1-ply equity and winning chance after its best play."""

_ROLLS = [Roll(high, low) for low, high in combinations_with_replacement(range(1, 7), 2)]


@cache
def _deep() -> Any:
    return import_module("bgsage").BgBotAnalyzer(eval_level="2ply", parallel_threads=1)


@cache
def _shallow() -> Any:
    # Its cubeful mode starts a thread pool on every call, which takes longer than the search.
    return import_module("bgsage").BgBotAnalyzer(eval_level="1ply", cubeful=False)


def _native() -> Any:
    return import_module("bgbot_cpp")


def board(position: Position) -> list[int]:
    points = (position.mover[p] - position.opponent[BAR - p] for p in range(1, BAR))
    return [position.opponent[BAR], *points, position.mover[BAR]]


def _score(match: Match) -> dict[str, Any]:
    """The engine has no game without a cube, but the Crawford game of a long match is one."""
    away = [match.length - match.score[seat] for seat in (match.turn, match.turn.other)]
    if not match.length:
        away = [0, 0] if match.has_cube else [MAX_AWAY, MAX_AWAY]
    return {
        "away1": away[0],
        "away2": away[1],
        "cube_value": match.cube.value,
        "is_crawford": match.crawford or not match.has_cube,
    }


def _stakes(match: Match) -> dict[str, Any]:
    owner = {None: "centered", match.turn: "player", match.turn.other: "opponent"}
    return _score(match) | {"cube_owner": owner[match.cube.owner], "jacoby": match.jacoby}


def _chances(probabilities: Any) -> Chances:
    return Chances(probabilities.win, probabilities.gammon_win, probabilities.gammon_loss)


def warm_up() -> None:
    _shallow()


def advise(match: Match) -> Advice:
    return rank_plays(match, match.roll) if match.roll else judge_cube(match)


def rank_plays(match: Match, roll: Roll, deep: bool = True) -> list[Candidate]:
    """Our legal plays, best first. The engine lists an illegal one in some bear-offs."""
    plays = {tuple(board(play.result)): play for play in legal_plays(match.position, roll)}
    stakes = _stakes(match)
    judged = {}
    if deep:
        # With a cube to consider, it searches every play to full depth.
        found = _deep().checker_play(board(match.position), *roll.dice[:2], beaver=False, **stakes)
        judged = {tuple(move.board): (move.equity, move.probs) for move in found.moves}
    ranked = []
    for after, play in plays.items():
        if after not in judged:
            glance = _shallow().post_move_analytics(list(after), **stakes)
            judged[after] = glance.cubeful_equity, glance.probs
        ranked.append(Candidate(play, judged[after][0], _chances(judged[after][1])))
    return sorted(ranked, key=_merit, reverse=True)


def _merit(candidate: Candidate) -> tuple[float, ...]:
    """In a decided race every play is worth the same, and the natural one should come first."""
    mover = candidate.play.result.mover
    outside = sum((point - HOME) * mover[point] for point in range(HOME + 1, BAR + 1))
    return mover[OFF] == CHECKERS, round(candidate.equity, 4), mover[OFF], -outside


def judge_cube(match: Match) -> CubeVerdict:
    verdict = _deep().cube_action(board(match.position), beaver=False, **_stakes(match))
    return CubeVerdict(
        verdict.equity_nd, verdict.equity_dt, verdict.equity_dp, _chances(verdict.probs)
    )


def glance_at_rolls(match: Match) -> Glances:
    before, stakes = board(match.position), _stakes(match)
    glances = {}
    for roll in _ROLLS:
        moves = _shallow().checker_play(before, *roll.dice[:2], jacoby=False, beaver=False).moves
        afters = [move.board for move in moves[:2]] or [before]
        best = max(
            (_shallow().post_move_analytics(after, **stakes) for after in afters),
            key=lambda glance: glance.cubeful_equity,
        )
        glances[roll.dice] = best.cubeful_equity, best.probs.win
    return glances


def match_chance(match: Match, equity: float) -> float:
    """The chance that the player on turn wins a match of some length."""
    return min(max(float(_native().eq2mwc(equity, **_score(match))), 0), 1)


def worth_of_winning(match: Match, level: Level) -> float:
    """The equity of a certain win at this level for the player on turn."""
    if not match.length:
        return float(level)
    certain = [1, level >= Level.GAMMON, level >= Level.BACKGAMMON, 0, 0]
    chance = _native().cubeless_mwc(certain, **_score(match))
    return float(_native().mwc2eq(chance, **_score(match)))
