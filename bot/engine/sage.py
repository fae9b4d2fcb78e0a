"""Every call to `bgsage`. These functions run in a worker, the only process that imports it."""

from dataclasses import replace
from functools import cache
from importlib import import_module
from itertools import combinations_with_replacement
from typing import TYPE_CHECKING, Any

from bot.engine.verdicts import (
    MAX_AWAY,
    SAME_EQUITY,
    SMALLEST_ERROR,
    Advice,
    Candidate,
    Chances,
    CubeVerdict,
    Depth,
    best_first,
    merged,
)
from bot.rules.dice import Roll
from bot.rules.match import Cube, Level, Match, Phase, Seat
from bot.rules.plays import Play, legal_plays
from bot.rules.position import BAR, CHECKERS, HOME, OFF, Position, rearmost

if TYPE_CHECKING:
    from bot.engine.bearoff import Solution

Glances = dict[tuple[int, ...], tuple[float, float]]
"""For each roll's dice, the 1-ply equity and winning chance after its best play."""

_ROLLS = [Roll(high, low) for low, high in combinations_with_replacement(range(1, 7), 2)]


_PLIES = {Depth.TWO_PLY: 2, Depth.THREE_PLY: 3, Depth.FOUR_PLY: 4}
_SHORT_BEAR_OFF = 6
# So many plays, within so much of the best, go on to 2-ply and then to 3-ply.
_SHORTLIST, _SHORTLIST_WITHIN = 5, 0.12
_FINALISTS, _FINALISTS_WITHIN = 3, 0.04
_CLOSE_CUBE = 0.1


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
    return Chances(
        probabilities.win,
        probabilities.gammon_win,
        probabilities.gammon_loss,
        probabilities.backgammon_win,
        probabilities.backgammon_loss,
    )


def warm_up() -> None:
    _shallow()


def advise(match: Match) -> Advice:
    return rank_plays(match, match.roll) if match.roll else judge_cube(match)


def rank_plays(match: Match, roll: Roll, deep: bool = True) -> list[Candidate]:
    """Ranks the plays that our rules allow, since the engine lists some illegal bear-offs."""
    stakes = _stakes(match)
    glanced = []
    for play in legal_plays(match.position, roll):
        glance = _shallow().post_move_analytics(board(play.result), **stakes)
        glanced.append(
            Candidate(play, glance.cubeful_equity, _chances(glance.probs), Depth.ONE_PLY)
        )
    ranked = best_first(glanced)
    if not deep or not ranked:
        return ranked
    ranked = _shortlisted(match, ranked, ranked[:2])
    finalists = _leaders(ranked, _FINALISTS, _FINALISTS_WITHIN)
    return _confirmed(match, ranked, finalists) if len(finalists) > 1 else ranked


def judge_play(
    match: Match, glanced: list[Candidate], result: Position
) -> tuple[list[Candidate], Candidate]:
    """Deepens the 1-ply ranking, and returns it with the play made, judged as deeply as the
    best."""

    def made(ranked: list[Candidate]) -> Candidate:
        return next(each for each in ranked if each.play.result == result)

    ranked = _shortlisted(match, glanced, [made(glanced)])
    if ranked[0].equity - made(ranked).equity >= SMALLEST_ERROR:
        finalists = _leaders(ranked, _FINALISTS, _FINALISTS_WITHIN)
        ranked = _confirmed(match, ranked, [*finalists, made(ranked)])
    return ranked, made(ranked)


def _leaders(ranked: list[Candidate], count: int, within: float) -> list[Candidate]:
    return [each for each in ranked[:count] if ranked[0].equity - each.equity < within]


def _shortlisted(match: Match, ranked: list[Candidate], also: list[Candidate]) -> list[Candidate]:
    if _is_short_bear_off(match.position):
        return _solved_plays(match, [each.play for each in ranked])
    plays = {each.play for each in _leaders(ranked, _SHORTLIST, _SHORTLIST_WITHIN) + also}
    return merged(ranked, [search_play(match, play, Depth.TWO_PLY) for play in plays])


def _confirmed(match: Match, ranked: list[Candidate], chosen: list[Candidate]) -> list[Candidate]:
    plays = {each.play for each in chosen if each.depth is not Depth.EXACT}
    return merged(ranked, [search_play(match, play, Depth.THREE_PLY) for play in plays])


def search_play(match: Match, play: Play, depth: Depth) -> Candidate:
    """Does for one play what the analyser's `checker_play` does for every legal play."""
    reply = replace(match, turn=match.turn.other, position=play.result.swapped())
    equity, chances = _search(reply, depth, root_board=board(match.position))
    return Candidate(play, -equity, chances.swapped(), depth)


def _search(match: Match, depth: Depth, **options: Any) -> tuple[float, Chances]:
    """Returns the equity of the player on turn, who may double first."""
    stakes, analyser = _stakes(match), _shallow()
    owner = import_module("bgsage.analyzer").resolve_owner(stakes.pop("cube_owner"))
    found = _native().cubeful_probs_and_equity_nply(
        board(match.position),
        owner,
        analyser._analyzer._strategy_1ply,
        _PLIES[depth],
        beaver=match.beavers,
        bearoff_db=analyser._bearoff_db,
        **stakes,
        **options,
    )
    return found["equity"], _listed_chances(found["probs"])


def _listed_chances(probabilities: list[float]) -> Chances:
    win, gammon, backgammon, lose_gammon, lose_backgammon = probabilities
    return Chances(win, gammon, lose_gammon, backgammon, lose_backgammon)


def judge_cube(match: Match, deep: bool = True) -> CubeVerdict:
    if _is_short_bear_off(match.position):
        return _under_rules(match, _solve(match).cube)
    # At 2-ply the engine charges for delaying such a double, even where that costs nothing.
    if deep and _is_riskless(match):
        return search_cube(match, Depth.THREE_PLY)
    verdict = _plain_no_double(match) or search_cube(match, Depth.TWO_PLY)
    gaps = [verdict.no_double - verdict.double, verdict.take - verdict.drop]
    if verdict.may_beaver and match.phase is Phase.DOUBLED:
        gaps.append(verdict.take - verdict.beaver)
    return confirm_cube(match, verdict) if deep and min(map(abs, gaps)) < _CLOSE_CUBE else verdict


def _plain_no_double(match: Match) -> CubeVerdict | None:
    """Returns the 2-ply verdict where waiting beats doubling, which most turns of a game are.

    The engine's own cube search reloads its networks, which takes far longer than these two. They
    can differ from it by a few hundredths, well inside what counts as a close cube.
    """
    if not match.may_double_anywhere:
        return None
    taken = replace(match, cube=Cube(2 * match.cube.value, match.turn.other))
    take = _search(taken, Depth.TWO_PLY)[0]
    if match.length:
        take = _native().mwc2eq(_native().eq2mwc(take, **_score(taken)), **_score(match))
    else:
        take *= 2
    best, chances = _search(match, Depth.TWO_PLY)
    verdict = _under_rules(match, CubeVerdict(best, take, 1.0, chances, Depth.TWO_PLY))
    return None if best < verdict.double + SAME_EQUITY else verdict


def confirm_cube(match: Match, verdict: CubeVerdict) -> CubeVerdict:
    """Returns the verdict on which a cube action may be called an error."""
    return search_cube(match, Depth.THREE_PLY) if verdict.depth is Depth.TWO_PLY else verdict


def search_cube(match: Match, depth: Depth) -> CubeVerdict:
    stakes, analyser = _stakes(match), _shallow()
    owner = import_module("bgsage.analyzer").resolve_owner(stakes.pop("cube_owner"))
    # The analyser's own `cube_action` needs a copy of the networks for each depth, and two threads.
    found = _native().cube_decision_nply_unified(
        board(match.position),
        owner=owner,
        n_plies=_PLIES[depth],
        strategy_type=analyser._weights.strategy_type,
        weight_paths=analyser._weights.weight_paths_list,
        hidden_sizes=analyser._weights.hidden_sizes_list,
        beaver=match.beavers,
        bearoff_db=analyser._bearoff_db,
        **stakes,
    )
    # Where a beaver is right, the engine gives its equity in place of the take's.
    take = found["equity_dt"] / (2 if found["is_beaver"] else 1)
    equities = found["equity_nd"], take, found["equity_dp"]
    return _under_rules(match, CubeVerdict(*equities, _listed_chances(found["probs"]), depth))


def _under_rules(match: Match, verdict: CubeVerdict) -> CubeVerdict:
    """Adds what the score and the rules say about a double, which the equities do not show."""
    may_beaver = match.may_double_anywhere and replace(match, phase=Phase.DOUBLED).may_beaver
    return replace(verdict, riskless=_is_riskless(match), may_beaver=may_beaver)


def _is_riskless(match: Match) -> bool:
    their_away = match.length - match.score[match.turn.other]
    return match.may_double_anywhere and 0 < their_away <= match.cube.value


def _at_match_point(match: Match) -> bool:
    return match.length - max(match.score) == 1


def _is_short_bear_off(position: Position) -> bool:
    return all(
        0 < CHECKERS - checkers[OFF] <= _SHORT_BEAR_OFF and rearmost(checkers) <= HOME
        for checkers in position
    )


def _solve(match: Match) -> "Solution":
    # Imported here, to keep numpy out of the bot's own process.
    from bot.engine.bearoff import solve

    # The engine's flag asks for the table that applies once the Crawford game is over.
    return solve(
        match, lambda mine, theirs: _native().get_met(mine, theirs, _at_match_point(match))
    )


def _solved_plays(match: Match, plays: list[Play]) -> list[Candidate]:
    from bot.engine.bearoff import home

    after = _solve(match).after
    return best_first(
        Candidate(play, *after[home(play.result.mover)], Depth.EXACT) for play in plays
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
    """Returns the chance that the player on turn wins a match of some length."""
    return min(max(float(_native().eq2mwc(equity, **_score(match))), 0), 1)


def worth_of_winning(match: Match, level: Level) -> float:
    """Returns the equity of a certain win at this level for the player on turn."""
    if not match.length:
        return float(level) if match.gammons_count else 1.0
    certain = [1, level >= Level.GAMMON, level >= Level.BACKGAMMON, 0, 0]
    chance = _native().cubeless_mwc(certain, **_score(match))
    return float(_native().mwc2eq(chance, **_score(match)))


def match_chances(match: Match) -> float:
    """Returns the challenger's chance of winning the match, with best play from here."""
    advice = advise(match)
    if not isinstance(advice, CubeVerdict):
        equity = advice[0].equity
    elif match.phase is Phase.DOUBLED:
        equity = advice.double
    elif match.may_double_anywhere:
        equity = max(advice.no_double, advice.double)
    else:
        equity = advice.no_double
    chance = match_chance(match, equity)
    return chance if match.turn is Seat.CHALLENGER else 1 - chance
