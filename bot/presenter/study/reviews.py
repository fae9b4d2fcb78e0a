"""A review's progress, and its summary with a graph."""

from collections.abc import Sequence
from dataclasses import replace

from bot.app.core.parties import Party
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
from bot.presenter.review_figures import about_luck, net_luck, overall_lines
from bot.presenter.study import taps
from bot.presenter.study.exports import export_button
from bot.presenter.study.review_errors import selection_menu
from bot.presenter.study.review_words import remark_lines
from bot.presenter.wording import Wording
from bot.presenter.wording.figures import progress_bar
from bot.rules.match import Seat
from render.charts.chart import Chart


def progress_card(wording: Wording, done: int, total: int) -> Card:
    told = wording.say("review.progress", bar=progress_bar(done, total), done=done, total=total)
    return Card(lines(told, wording.say("review.if_stuck")))


def summary_lines(wording: Wording, players: Sequence[Party], review: Review) -> list[str]:
    """Returns the summary of a review that has just been made, for the terminal."""
    told = _performance_lines(wording, players, review)
    return [*told, wording.say("review.about_pr"), about_luck(wording, review)]


def summary_card(wording: Wording, reviewed: Reviewed, viewer: Party) -> Card:
    review, title = reviewed.review, wording.say("review.title")
    told = lines(*_performance_lines(wording, reviewed.players, review, reviewed.is_match))
    told = lines(told, clean_line(wording, reviewed))
    text, notes = paragraphs(told, caveats(wording, reviewed)), small_print(wording, review)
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


def clean_line(wording: Wording, reviewed: Reviewed) -> str:
    """Says that there was no error, if decisions were graded and none was one."""
    is_graded = any(each.decisions for each in reviewed.review.players)
    return wording.say("review.clean") if is_graded and not reviewed.counts[EVERY_ERROR] else ""


def caveats(wording: Wording, reviewed: Reviewed) -> str:
    """Says what a review lacks, because of its age or of its record."""
    older = ""
    if reviewed.review.outdated:
        older = wording.say("review.older_match" if reviewed.match_id else "review.older_file")
    elif reviewed.may_misread_file:
        older = wording.say("review.older_rules")
    elif reviewed.review.lacks_luck(reviewed.is_match):
        older = wording.say("review.no_luck_match" if reviewed.match_id else "review.no_luck_file")
    return lines(older, *remark_lines(wording, reviewed.remarks))


def small_print(wording: Wording, review: Review) -> str:
    return lines(
        wording.say("review.about_pr"),
        wording.say("review.about_errors") if review.players[0].areas else "",
        about_luck(wording, review),
    )


def _performance_lines(
    wording: Wording, players: Sequence[Party], review: Review, is_match: bool = False
) -> list[str]:
    told, overall = [], overall_lines(wording, players, review, is_match)
    for disc, line, played in zip(DISCS, overall, review.players, strict=True):
        told += [
            f"{disc} {line}",
            small(sort_line(wording, played, cube=False)),
            small(sort_line(wording, played, cube=True)),
        ]
    return [*told, *net_luck(wording, players, review)]


def sort_line(wording: Wording, played: Performance, cube: bool) -> str:
    """Describes a player's cube actions, or else their checker play."""
    pr = played.ratings["cube_pr" if cube else "checker_pr"]
    if pr is None:
        return wording.say("review.cube_ungraded" if cube else "review.checker_ungraded")
    told = wording.say("review.cube" if cube else "review.checker", pr=f"{pr:.1f}")
    if not played.areas:
        return told
    errors, blunders = played.errors_and_blunders(cube)
    told += f" · {wording.say('review.errors', n=errors)}"
    return f"{told} ({wording.say('review.blunders', n=blunders)})" if blunders else told


def _rows(wording: Wording, reviewed: Reviewed) -> list[Row]:
    buttons = []
    if errors := reviewed.counts[EVERY_ERROR]:
        label = wording.say("button.errors", n=errors)
        buttons.append(Button(label, taps.ReviewPage(reviewed.id, 1), Tone.MAIN))
    # The moves of an upload that an older method reviewed were not kept.
    if reviewed.match_id or not reviewed.review.outdated:
        buttons.append(Button(wording.say("button.replay"), taps.ReplayReview(reviewed.id, 1, 0)))
        buttons.append(export_button(wording, reviewed.id))
    if reviewed.match_id and reviewed.is_old:
        buttons.append(Button(wording.say("button.redo"), taps.Redo(reviewed.match_id)))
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
