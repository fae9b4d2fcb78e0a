"""A review's progress, and its summary with a graph."""

from collections.abc import Sequence
from dataclasses import replace

from bot.app.parties import Party
from bot.app.study.error_lists import EVERY_ERROR
from bot.app.study.reviews import Reviewed
from bot.engine.reviews import Performance, Review
from bot.presenter.cards import (
    Accent,
    Button,
    Card,
    Panel,
    Row,
    Tone,
    lines,
    paragraphs,
    room_beside,
    small,
)
from bot.presenter.matches.narration import DISCS
from bot.presenter.positions import scenes
from bot.presenter.study import taps
from bot.presenter.study.exports import export_button
from bot.presenter.study.remarks import remark_lines
from bot.presenter.study.replay_taps import ReplayReview
from bot.presenter.study.review_errors import selection_menu
from bot.presenter.study.review_taps import Redo
from bot.presenter.wording import Wording
from bot.presenter.wording.figures import signed
from bot.rules.match import Seat
from render.chart import Chart

_BAR_LENGTH = 10


def progress_card(wording: Wording, done: int, total: int) -> Card:
    filled = _BAR_LENGTH * done // max(total, 1)
    bar = "▰" * filled + "▱" * (_BAR_LENGTH - filled)
    told = wording.say("review.progress", bar=bar, done=done, total=total)
    return Card(lines(told, wording.say("review.if_stuck")))


def summary_lines(wording: Wording, players: Sequence[Party], review: Review) -> list[str]:
    """For the terminal."""
    told = _performance_lines(wording, players, review)
    return [*told, wording.say("review.footnote", depth=review.depth)]


def summary_card(wording: Wording, reviewed: Reviewed, viewer: Party) -> Card:
    review, title = reviewed.review, wording.say("review.title")
    told = lines(*_performance_lines(wording, reviewed.players, review))
    if not reviewed.counts[EVERY_ERROR]:
        told = lines(told, wording.say("review.clean"))
    caveats = remark_lines(wording, reviewed.remarks)
    if review.outdated:
        older = "review.older_match" if reviewed.match_id else "review.older_file"
        caveats.insert(0, wording.say(older))
    text = paragraphs(told, lines(*caveats))
    notes = lines(
        wording.say("review.about_pr"),
        wording.say("review.about_errors") if review.players[0].areas else "",
        wording.say("review.about_luck", depth=review.depth),
    )
    # Long names and many remarks can leave no room for the small print.
    if room_beside(title, text, notes) > 0:
        text = paragraphs(text, notes)
    card = Card(title, _rows(wording, reviewed), panel=Panel(Accent.RESULT, text))
    if len(review.chances) < 2 or not wording.can_attach:
        return card
    chart = _chart(wording, reviewed, viewer)
    values = chart.values
    low, high, last = (f"{value:.0f}%" for value in (min(values), max(values), values[-1]))
    alt = wording.plain("review.alt", player=reviewed.players[0], low=low, high=high, last=last)
    return replace(card, picture=chart, alt=alt)


def _performance_lines(wording: Wording, players: Sequence[Party], review: Review) -> list[str]:
    told = []
    for disc, player, played in zip(DISCS, players, review.players, strict=True):
        figures = {name: "–" if pr is None else f"{pr:.1f}" for name, pr in played.ratings.items()}
        luck = signed(played.luck, 2)
        checker = wording.say("review.checker", pr=figures["checker_pr"])
        cube = wording.say("review.cube", pr=figures["cube_pr"])
        told += [
            f"{disc} {wording.say('review.overall', player=player, pr=figures['pr'], luck=luck)}",
            small(checker + _counts(wording, played, cube=False)),
            small(cube + _counts(wording, played, cube=True)),
        ]
    return told


def _counts(wording: Wording, played: Performance, cube: bool) -> str:
    if not played.areas:
        return ""
    errors, blunders = played.errors_and_blunders(cube)
    told = f" · {wording.say('review.errors', n=errors)}"
    return f"{told} ({wording.say('review.blunders', n=blunders)})" if blunders else told


def _rows(wording: Wording, reviewed: Reviewed) -> list[Row]:
    buttons = []
    if errors := reviewed.counts[EVERY_ERROR]:
        label = wording.say("button.errors", n=errors)
        buttons.append(Button(label, taps.ReviewPage(reviewed.id, 1), Tone.MAIN))
    # The moves of an upload that an older method reviewed were not kept.
    if reviewed.match_id or not reviewed.review.outdated:
        buttons.append(Button(wording.say("button.replay"), ReplayReview(reviewed.id, 1, 0)))
        buttons.append(export_button(wording, reviewed.id))
    if reviewed.match_id and reviewed.review.outdated:
        buttons.append(Button(wording.say("button.redo"), Redo(reviewed.match_id)))
    return [*([buttons] if buttons else []), *selection_menu(wording, reviewed)]


def _chart(wording: Wording, reviewed: Reviewed, viewer: Party) -> Chart:
    review = reviewed.review
    white, black = scenes.names_of(wording, reviewed.players)
    games = review.games or range(1, len(review.game_starts) + 2)
    return Chart(
        tuple(100 * chance for chance in review.chances),
        wording.say("review.chart"),
        baseline=50,
        limits=(0, 100),
        unit="%",
        high=(*white, "White"),
        low=(*black, "Black"),
        dividers=review.game_starts,
        sections=tuple(map(str, games)),
        sections_name=wording.say("review.chart_games"),
        marks=tuple(at for at, seat in review.blunders if seat is Seat.CHALLENGER),
        low_marks=tuple(at for at, seat in review.blunders if seat is Seat.OPPONENT),
        marks_name=wording.say("review.chart_blunders"),
        theme=viewer.settings.theme,
    )
