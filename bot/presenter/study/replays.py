"""One moment of a replay, and a game as an animation."""

from collections.abc import Iterable
from dataclasses import replace

from bot.app.core.errors import Cause
from bot.app.core.parties import Party
from bot.app.matches.table import BoardRef
from bot.app.study.replays import Replay, Stop
from bot.engine.grading import Choice, Decision, Lapse
from bot.presenter.cards import MENU_LIMIT, Accent, Button, Card, Menu, Panel, Row, lines
from bot.presenter.matches.narration import DISCS, FORFEIT, WON
from bot.presenter.matches.taps import Review
from bot.presenter.navigation import page_rows
from bot.presenter.positions import scenes
from bot.presenter.positions.illustration import illustrated
from bot.presenter.study import taps
from bot.presenter.study.diagrams import analyse_button, play_button, share_button, with_plays
from bot.presenter.study.review_words import BEAVERS
from bot.presenter.study.taps import ReplayAt, ShareGame
from bot.presenter.wording import Family, Wording
from bot.presenter.wording.figures import score_for
from bot.presenter.wording.markup import plain
from bot.records.ids.gnubg_id import write_gnubg_id
from bot.records.ids.xgid import write_xgid
from bot.records.record import RemarkKind
from bot.rules.errors import Refusal
from bot.rules.events import Beavered, Doubled, Ending, GameWon, Moment, Played, Took, evolve
from bot.rules.match import Phase, Seat
from bot.rules.notation import write_steps
from bot.rules.plays import legal_plays
from render.board.animation import MOST_FRAMES, Animation
from render.scene import Scene

BETTER = Family("replay.better_", Lapse)


def stop_scene(wording: Wording, replay: Replay, stop: Stop, bottom: Seat) -> Scene:
    """Returns the position before a play, with its arrows and what the best play does instead."""
    match, event = replay.moments[stop.at]
    scene = scenes.match_scene(wording, match, scenes.names_of(wording, replay.players), bottom)
    if not isinstance(event, Played):
        return scene
    best = next((each.best for each in stop.losses if each.choice is Choice.PLAY), ())
    return with_plays(scene, event.seat, best, event.steps)


def stop_lines(wording: Wording, replay: Replay, stop: Stop) -> list[str]:
    """Returns where in the match this is, what happened, and then what the review says of it."""
    moment = replay.moments[stop.at]
    verdict = _verdict(wording, replay, moment, stop.losses, stop.held_back)
    return [
        wording.say("replay.place", game=moment.match.game, turn=moment.match.turns_played + 1),
        _what_happened(wording, replay, moment),
        *([] if _is_end(moment) else verdict),
    ]


def _is_end(moment: Moment) -> bool:
    """Whether a game ends here with no decision to study, which a pass would be."""
    return isinstance(moment.event, GameWon) and moment.event.ending is not Ending.PASSED


def replay_card(wording: Wording, replay: Replay, stop: Stop, viewer: Party) -> Card:
    at, losses, _ = stop
    moment = replay.moments[at]
    match, is_end = moment.match, _is_end(moment)
    scene, told = stop_scene(wording, replay, stop, match.actor), stop_lines(wording, replay, stop)
    ids = "" if is_end else f"-# `{write_xgid(match)}` `{write_gnubg_id(match)}`"
    rows = _rows(wording, replay, at, _tools(wording, replay, moment, is_end))
    card = illustrated(wording, Card("", rows), scene, viewer)
    if card.picture is None:
        return illustrated(wording, Card(lines(*told, ids), rows), scene, viewer)
    if any(each.choice is Choice.PLAY for each in losses):
        told.append(wording.say("review.arrows"))
    return replace(
        card, panel=Panel(Accent.DECISION if losses else Accent.QUIET, lines(*told, ids))
    )


def _what_happened(wording: Wording, replay: Replay, moment: Moment) -> str:
    event = moment.event
    player = f"{DISCS[event.seat]} **{wording.name(replay.players[event.seat])}**"
    facts: dict[str, object] = {"player": player, "other": replay.players[event.seat.other]}
    match event:
        case Played(_, roll, ()) if _is_illegal(moment):
            return wording.say("replay.not_played", roll=roll, **facts)
        case Played(_, roll, ()):
            return wording.say("news.no_play", roll=roll, **facts)
        case Played(_, roll, steps):
            return wording.say("replay.played", roll=roll, play=f"`{write_steps(steps)}`", **facts)
        case Doubled(_, value):
            return wording.say("news.doubled", value=value, **facts)
        case Took(_, value) if _is_raccoon(moment):
            return wording.say("replay.raccoon", value=value, **facts)
        case Beavered(_, value):
            return wording.say("replay.beaver", value=value, **facts)
        case Took(_, value) if _redoubles(moment):
            return wording.say("replay.beaver", value=value, **facts)
        case Took(_, value):
            return wording.say("news.took", value=value, **facts)
        case GameWon(_, _, points, Ending.RESIGNED) if _is_cut_short(replay, moment.match.game):
            return wording.say("replay.cut_short", n=points, **facts)
        case GameWon(_, _, points, _) if _passed_a_redouble(replay, moment.match.game):
            return wording.say("replay.redouble_passed", n=points, **facts)
        case GameWon(_, level, points, ending):
            key = (FORFEIT if ending.is_forfeit else WON)[ending]
            return wording.say(key, level=level, n=points, **facts)


def _is_raccoon(moment: Moment) -> bool:
    """Whether it is a raccoon or a later redouble, each of which is logged as one more take."""
    return isinstance(moment.event, Took) and moment.match.phase is not Phase.DOUBLED


def _redoubles(moment: Moment) -> bool:
    """Whether a take stands for an accepted raccoon, or for a beaver in an older upload."""
    match, event = moment
    offered = match.cube.value * (2 if match.phase is Phase.DOUBLED else 1)
    return isinstance(event, Took) and event.value > offered


def _passed_a_redouble(replay: Replay, game: int) -> bool:
    """Whether a redouble was passed. The log has a resignation, so only a remark shows it."""
    made = sum(each.game == game and each.kind in BEAVERS for each in replay.remarks)
    # A beaver that is logged as one has no remark.
    return made > sum(_redoubles(each) for each in replay.moments if each.match.game == game)


def _is_cut_short(replay: Replay, game: int) -> bool:
    return any(
        (each.kind, each.game) == (RemarkKind.GAME_CUT_SHORT, game) for each in replay.remarks
    )


def _is_illegal(moment: Moment) -> bool:
    match, event = moment
    if not isinstance(event, Played):
        return False
    allowed = [play.result for play in legal_plays(match.position, event.roll)] or [match.position]
    return match.position.after(*event.steps) not in allowed


def _verdict(
    wording: Wording,
    replay: Replay,
    moment: Moment,
    losses: list[Decision],
    held_back: Cause | None,
) -> list[str]:
    if held_back:
        return [wording.refusal(Refusal(held_back))]
    told = [
        wording.say(BETTER[each.lapse], best=write_steps(each.best), loss=f"{each.loss:.3f}")
        for each in losses
    ]
    if _is_illegal(moment):
        told.append(wording.say("replay.illegal"))
    event = moment.event
    ungraded = event.forced or event.automatic if isinstance(event, Played) else _is_raccoon(moment)
    return told or ([wording.say("replay.no_error")] if replay.review_id and not ungraded else [])


def _rows(wording: Wording, replay: Replay, at: int, tools: Row) -> list[Row]:
    moments, starts = replay.moments, _game_starts(replay.moments)

    def to(key: str, candidates: Iterable[int]) -> Button:
        target = next(iter(candidates), at)
        tap = ReplayAt(*replay.source, target, key.rpartition(".")[2])
        return Button(wording.say(key), tap, enabled=target != at)

    def turn(page: int) -> ReplayAt:
        return ReplayAt(*replay.source, max(page - 1, 0), "turn")

    by_game = [
        to("button.game_back", (each for each in reversed(starts) if each < at)),
        to("button.game_on", (each for each in [*starts, len(moments) - 1] if each > at)),
    ]
    rows = [tools]
    if len(starts) > 2:
        nearest = sorted(sorted(starts, key=lambda start: abs(start - at))[:MENU_LIMIT])
        games = [
            Button(_game(wording, moments[n]), ReplayAt(*replay.source, n, "")) for n in nearest
        ]
        rows.append(Menu("game", wording.say("menu.game"), games))
    rows.append(by_game)
    if errors := replay.errors:
        back = to("button.error_back", (each for each in reversed(errors) if each < at))
        rows.append([back, to("button.error_on", (each for each in errors if each > at))])
    return page_rows(wording, at + 1, len(moments), turn, rows)


def _game_starts(moments: list[Moment]) -> list[int]:
    games = [moment.match.game for moment in moments]
    return [at for at, game in enumerate(games) if at == 0 or game != games[at - 1]]


def _game(wording: Wording, moment: Moment) -> str:
    match = moment.match
    return wording.say("replay.game", game=match.game, score=score_for(match, Seat.CHALLENGER))


def _tools(wording: Wording, replay: Replay, moment: Moment, is_end: bool) -> list[Button]:
    match, source = moment.match, replay.source
    makers = [] if is_end else [analyse_button, play_button, share_button]
    tools = [make(wording, match) for make in makers]
    if wording.can_attach:
        tools.append(Button(wording.say("button.share_game"), ShareGame(*source, match.game)))
    if replay.review_id:
        tools.append(Button(wording.say("button.summary"), taps.ReviewPage(replay.review_id, 0)))
    elif not source.is_upload:
        tools.append(Button(wording.say("button.review"), Review(BoardRef(source.id, 0))))
    return tools


def animation_card(wording: Wording, replay: Replay, game: int, sharer: Party) -> Card:
    """Returns a game as an animation, seen from one side. A very long game shows only its end."""
    moments = [each for each in replay.moments if each.match.game == game][-MOST_FRAMES:]
    names, frames = scenes.names_of(wording, replay.players), []
    for match, event in moments:
        arrows = scenes.arrows(event.seat, event.steps) if isinstance(event, Played) else ()
        if isinstance(event, Played):
            match = replace(match, position=match.position.after(*event.steps))
        elif isinstance(event, Doubled):
            match = replace(match, phase=Phase.DOUBLED)
        elif isinstance(event, Took | Beavered):
            match = evolve(match, event)
        scene = scenes.match_scene(wording, match, names, Seat.CHALLENGER)
        if isinstance(event, GameWon):
            banner = scenes.winner_banner(wording, names[event.seat], event.seat, event.points)
            scene = replace(scene, banner=banner, dice=())
        frames.append(replace(scene, arrows=arrows, theme=sharer.settings.theme))
    first, second = replay.players
    text = wording.say("replay.shared", player=sharer, game=game, first=first, second=second)
    if isinstance(moments[-1].event, GameWon):
        text = lines(text, _what_happened(wording, replay, moments[-1]))
    return Card(text, picture=Animation(tuple(frames)), alt=plain(text))
