"""A replay and its review as the values that `page/study/protocol.js` describes."""

from dataclasses import replace

from bot.app.core.parties import Player
from bot.app.study.error_lists import ErrorPage
from bot.app.study.replays import Replay, Stop
from bot.app.study.reviews import Reviewed
from bot.engine.grading import Choice
from bot.engine.reviews import Review
from bot.presenter.cards import lines
from bot.presenter.matches.narration import DISCS
from bot.presenter.positions import scenes
from bot.presenter.positions.scenes import COLOURS
from bot.presenter.review_figures import luck_figures, net_luck, pr_text
from bot.presenter.study.error_figures import figures_text, leading_plays
from bot.presenter.study.replays import stop_lines, stop_scene
from bot.presenter.study.reviews import caveats, clean_line, small_print, sort_line
from bot.presenter.wording import Wording
from bot.presenter.wording.markup import plain
from bot.rules.events import Ending, GameWon, Moment
from bot.rules.match import Seat
from bot.web.tables import position_json
from bot.web.text import Json, spans
from render.scene import Scene


def outline_json(
    wording: Wording,
    replay: Replay,
    reviewed: Reviewed | None,
    worst: ErrorPage | None,
    viewer: Player,
) -> Json:
    """`worst` is the viewer's own worst error."""
    return {
        "language": wording.language,
        "theme": viewer.settings.theme,
        "homeLeft": viewer.settings.home_left,
        "bottom": COLOURS[_bottom(replay, viewer)],
        "games": [moment.match.game for moment in replay.moments],
        "review": reviewed and _review_json(wording, replay, reviewed, worst),
    }


def stop_json(wording: Wording, replay: Replay, stop: Stop, viewer: Player) -> Json:
    scene = stop_scene(wording, replay, stop, _bottom(replay, viewer))
    place, happened, *verdict = stop_lines(wording, replay, stop)
    plays, cube = [], []
    for loss in stop.losses:
        if loss.choice is not Choice.PLAY:
            cube.append(figures_text(wording, replay.players, loss))
        for steps, line, chances in leading_plays(wording, loss):
            is_made = steps == loss.played
            drawn = replace(scene, arrows=scenes.arrows(loss.match.actor, steps, draft=not is_made))
            arrows = position_json(drawn)["arrows"]
            plays.append({"line": spans(line), "chances": plain(chances), "arrows": arrows})
    return {
        "at": stop.at,
        "position": position_json(scene),
        "place": plain(place),
        "standing": _standing(scene),
        "happened": spans(happened),
        "verdict": spans(lines(*verdict)),
        "plays": plays,
        "cube": spans(lines(*cube)),
        "mayStart": may_start_at(replay.moments[stop.at]),
    }


def may_start_at(moment: Moment) -> bool:
    """Returns whether someone has a decision here. Of a game's endings, only a pass is one."""
    return not isinstance(moment.event, GameWon) or moment.event.ending is Ending.PASSED


def _standing(scene: Scene) -> str:
    """Returns the terms, and each side's score and pips, which the board itself does not show."""
    sides = (
        f"{DISCS[COLOURS.index(side.colour)]} {', '.join(filter(None, [side.score, side.pips]))}"
        for side in (scene.bottom, scene.top)
    )
    return " · ".join(filter(None, [scene.note, *sides]))


def _bottom(replay: Replay, viewer: Player) -> Seat:
    own = (seat for seat in Seat if replay.players[seat].includes(viewer.user_id))
    return next(own, Seat.CHALLENGER)


def _review_json(
    wording: Wording, replay: Replay, reviewed: Reviewed, worst: ErrorPage | None
) -> Json:
    review, players = reviewed.review, reviewed.players
    # Ranks run from the worst, so the blunders have the first of them.
    blunders = sum(area.blunders for each in review.players for area in each.areas.values())
    opening = (at for at, ranks in replay.ranks.items() if worst and worst.rank in ranks)
    lucks = luck_figures(review, reviewed.is_match)
    verdict = lines(
        *net_luck(wording, players, review),
        clean_line(wording, reviewed),
        caveats(wording, reviewed),
    )
    return {
        "players": [
            {
                "colour": COLOURS[seat],
                "name": plain(wording.name(players[seat])),
                "pr": pr_text(played.ratings["pr"]),
                "luck": lucks[seat],
                "details": [plain(sort_line(wording, played, cube)) for cube in (False, True)],
            }
            for seat, played in enumerate(review.players)
        ],
        "verdict": spans(verdict),
        "notes": spans(lines(small_print(wording, review), wording.say("review.about_cost"))),
        "isOld": reviewed.is_old,
        "chances": _chances(replay.moments, review),
        "errors": [
            {
                "at": at,
                "colour": COLOURS[replay.moments[at].match.actor],
                "blunder": min(replay.ranks[at]) <= blunders,
            }
            for at in replay.errors
        ],
        "opening": next(opening, 0),
    }


def _chances(moments: list[Moment], review: Review) -> list[float]:
    """Returns White's winning chance at each moment. A review has one for a turn, or for a few."""
    chances = review.chances
    if len(chances) < 2:
        return []
    starts, ends = (0, *review.game_starts), (*review.game_starts, len(chances))
    numbers = review.games or range(1, len(starts) + 1)
    games = {game: chances[a:b] for game, a, b in zip(numbers, starts, ends, strict=True)}
    turns = [(match.game, match.turns_played) for match, _ in moments]
    stride = max(round(len(set(turns)) / len(chances)), 1)
    found = [chances[0]]
    for game, turn in turns[1:-1]:
        of_game = games.get(game) or found[-1:]
        found.append(of_game[min(turn // stride, len(of_game) - 1)])
    return [*found, chances[-1]][: len(moments)]
