"""A review: a summary with its graph, then a page for each of the worst errors."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from bot.app.errors import Reason
from bot.app.parties import Party
from bot.app.study.reviews import Reviewed
from bot.engine.grading import Choice, Decision
from bot.engine.reviews import Performance, Review
from bot.presenter import taps
from bot.presenter.cards import Accent, Button, Card, Panel, Row, Tone, lines, paragraphs, small
from bot.presenter.matches.narration import DISCS
from bot.presenter.positions import scenes
from bot.presenter.positions.illustration import illustrated
from bot.presenter.study.diagrams import analyse_button, diagram_scene, ids_text
from bot.presenter.study.review_taps import ErrorIds
from bot.presenter.wording import Family, Wording
from bot.presenter.wording.figures import signed
from bot.records.xgid import write_xgid
from bot.rules.errors import Refusal
from bot.rules.notation import write_steps
from render.chart import Chart

_BAR_LENGTH = 10

ERROR = Family("error.", Choice)


def progress_card(wording: Wording, done: int, total: int) -> Card:
    filled = _BAR_LENGTH * done // max(total, 1)
    bar = "▰" * filled + "▱" * (_BAR_LENGTH - filled)
    told = wording.say("review.progress", bar=bar, done=done, total=total)
    return Card(lines(told, wording.say("review.if_stuck")))


def summary_lines(wording: Wording, players: Sequence[Party], review: Review) -> list[str]:
    """For the terminal."""
    told = [
        f"{disc} {wording.say('review.player', player=player, **_figures(played))}"
        for disc, player, played in zip(DISCS, players, review.players, strict=True)
    ]
    return [*told, wording.say("review.footnote", depth=review.depth)]


def error_lines(wording: Wording, players: Sequence[Party], error: Decision) -> list[str]:
    """For the terminal."""
    return [_error_text(wording, players, error), f"`{write_xgid(error.match)}`"]


def _figures(played: Performance) -> dict[str, str]:
    ratings = {name: "–" if pr is None else f"{pr:.1f}" for name, pr in played.ratings.items()}
    return ratings | {"luck": signed(played.luck, 2)}


def _error_text(wording: Wording, players: Sequence[Party], error: Decision) -> str:
    match = error.match
    return wording.say(
        ERROR[error.choice],
        number=match.game,
        player=players[match.actor],
        roll=match.roll,
        played=write_steps(error.played),
        best=write_steps(error.best),
        loss=f"{error.loss:.3f}",
    )


def review_card(wording: Wording, reviewed: Reviewed, page: int, viewer: Party) -> Card:
    """Page 0 is the summary."""
    errors = reviewed.review.errors
    page = min(page, len(errors))
    if page == 0:
        return _summary(wording, reviewed, viewer)

    def to(key: str, target: int) -> Button:
        enabled = target <= len(errors)
        return Button(wording.say(key), taps.ReviewPage(reviewed.id, target), enabled=enabled)

    buttons = [to("button.summary", 0), to("button.next", page + 1)]
    if page > 1:
        buttons.insert(1, to("button.previous", page - 1))
    error = errors[page - 1]
    seat, heading = error.match.actor, wording.say("review.error", page=page, pages=len(errors))
    if error.match.position in reviewed.held_back:
        return Card(lines(heading, wording.say("refusal.position_live")), [buttons])
    ids = Button(wording.say("button.error_ids"), ErrorIds(reviewed.id, page))
    rows = [buttons, [analyse_button(wording, error.match), ids]]
    told = lines(_error_text(wording, reviewed.players, error), wording.say("review.about_cost"))
    instead = (Counter(error.best) - Counter(error.played)).elements()
    scene = replace(
        diagram_scene(wording, error.match, scenes.names_of(wording, reviewed.players)),
        arrows=scenes.arrows(seat, error.played) + scenes.arrows(seat, instead, draft=True),
        arrows_ahead=True,
    )
    card = illustrated(wording, Card(heading, rows), scene, viewer)
    if card.picture is None:
        # A text board is long, so the error goes above it.
        return illustrated(wording, Card(lines(heading, told), rows), scene, viewer)
    key = wording.say("review.arrows") if error.choice is Choice.PLAY else ""
    return replace(card, panel=Panel(Accent.DECISION, lines(told, key)))


def error_ids_card(wording: Wording, reviewed: Reviewed, page: int) -> Card:
    errors = reviewed.review.errors
    if not 0 < page <= len(errors):
        raise Refusal(Reason.REVIEW_GONE)
    match = errors[page - 1].match
    if match.position in reviewed.held_back:
        return Card(wording.say("refusal.position_live"))
    return Card(lines(ids_text(wording, match), wording.say("review.about_ids")))


def _summary(wording: Wording, reviewed: Reviewed, viewer: Party) -> Card:
    review, told = reviewed.review, []
    for disc, player, played in zip(DISCS, reviewed.players, review.players, strict=True):
        figures = _figures(played)
        told.append(f"{disc} {wording.say('review.overall', player=player, **figures)}")
        told.append(small(wording.say("review.parts", **figures)))
    rows: list[Row] = []
    if review.errors:
        label = wording.say("button.errors", n=len(review.errors))
        rows.append([Button(label, taps.ReviewPage(reviewed.id, 1), Tone.MAIN)])
    else:
        told.append(wording.say("review.clean"))
    notes = lines(
        wording.say("review.about_pr"), wording.say("review.about_luck", depth=review.depth)
    )
    panel = Panel(Accent.RESULT, paragraphs(lines(*told), notes))
    card = Card(wording.say("review.title"), rows, panel=panel)
    if len(review.chances) < 2 or not wording.can_attach:
        return card
    values = tuple(100 * chance for chance in review.chances)
    white, black = scenes.names_of(wording, reviewed.players)
    chart = Chart(
        values,
        wording.say("review.chart"),
        baseline=50,
        limits=(0, 100),
        unit="%",
        high=(*white, "White"),
        low=(*black, "Black"),
        dividers=review.game_starts,
        theme=viewer.settings.theme,
    )
    low, high, last = (f"{value:.0f}%" for value in (min(values), max(values), values[-1]))
    alt = wording.plain("review.alt", player=reviewed.players[0], low=low, high=high, last=last)
    return replace(card, picture=chart, alt=alt)
