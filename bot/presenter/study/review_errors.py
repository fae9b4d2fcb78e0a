"""A review's errors: a page for each, and a menu of whose and which."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bot.app.core.parties import Party
from bot.app.study.error_lists import EVERY_ERROR, SELECTIONS, ErrorPage, Kind, Selection, Whose
from bot.app.study.reviews import Reviewed
from bot.engine.grading import Choice, Decision, Lapse
from bot.presenter.cards import Accent, Button, Card, Menu, Panel, Row, lines, paragraphs, small
from bot.presenter.matches.narration import DISCS
from bot.presenter.navigation import page_rows
from bot.presenter.positions import scenes
from bot.presenter.positions.illustration import illustrated
from bot.presenter.positions.text_boards import ids_text
from bot.presenter.study import taps
from bot.presenter.study.diagrams import analyse_button, diagram_scene, play_button, with_plays
from bot.presenter.study.error_figures import figures_text
from bot.presenter.wording import Family, Wording
from bot.presenter.wording.markup import plain
from bot.records.ids.xgid import write_xgid
from bot.rules.errors import Refusal
from bot.rules.notation import write_steps

ERROR = Family("error.", Lapse)
KIND = Family("errors.", Kind)


def error_lines(wording: Wording, players: Sequence[Party], error: Decision) -> list[str]:
    """Describes an error and gives its XGID, for the terminal."""
    return [_error_text(wording, players, error), f"`{write_xgid(error.match)}`"]


def selection_menu(wording: Wording, reviewed: Reviewed) -> list[Row]:
    """Returns the menu that filters errors, or no row if every filter would show the same."""
    counts = {each: reviewed.counts[each] for each in SELECTIONS if reviewed.counts[each]}
    if len(set(counts.values())) < 2:
        return []
    options = [
        Button(
            f"{plain(_selection_text(wording, reviewed, selection))} ({count})",
            taps.SelectedError(reviewed.id, *selection, 1),
        )
        for selection, count in counts.items()
    ]
    return [Menu("errors", wording.say("menu.errors"), options)]


def error_card(wording: Wording, reviewed: Reviewed, shown: ErrorPage, viewer: Party) -> Card:
    error, match = shown.error, shown.error.match
    heading = wording.say("review.error", page=shown.page, pages=reviewed.counts[shown.selection])
    if shown.selection != EVERY_ERROR:
        heading = lines(heading, small(_selection_text(wording, reviewed, shown.selection)))
    menu = selection_menu(wording, reviewed)
    if shown.held_back:
        why = wording.refusal(Refusal(shown.held_back))
        return Card(lines(heading, why), _rows(wording, reviewed, shown, menu))
    in_game = taps.ReplayReview(reviewed.id, match.game, match.turns_played)
    studying = [
        analyse_button(wording, match),
        play_button(wording, match),
        Button(wording.say("button.in_game"), in_game),
        Button(wording.say("button.error_ids"), taps.ErrorIds(reviewed.id, shown.rank)),
    ]
    rows = _rows(wording, reviewed, shown, [*menu, studying])
    figures = figures_text(wording, reviewed.players, error)
    told = paragraphs(_error_text(wording, reviewed.players, error), figures)
    told = lines(told, wording.say("review.about_cost"))
    scene = diagram_scene(wording, match, scenes.names_of(wording, reviewed.players))
    scene = with_plays(scene, match.actor, error.best, error.played)
    card = illustrated(wording, Card(heading, rows), scene, viewer)
    if card.picture is None:
        # A text board is long, so the error goes above it.
        return illustrated(wording, Card(lines(heading, told), rows), scene, viewer)
    key = wording.say("review.arrows") if error.choice is Choice.PLAY else ""
    return replace(card, panel=Panel(Accent.DECISION, lines(told, key)))


def error_ids_card(wording: Wording, shown: ErrorPage) -> Card:
    if shown.held_back:
        return Card(wording.refusal(Refusal(shown.held_back)))
    return Card(lines(ids_text(wording, shown.error.match), wording.say("review.about_ids")))


def _rows(wording: Wording, reviewed: Reviewed, shown: ErrorPage, above: list[Row]) -> list[Row]:
    to = partial(taps.SelectedError, reviewed.id, *shown.selection)
    summary = Button(wording.say("button.summary"), taps.ReviewPage(reviewed.id, 0))
    return page_rows(wording, shown.page, reviewed.counts[shown.selection], to, above, [summary])


def _selection_text(wording: Wording, reviewed: Reviewed, selection: Selection) -> str:
    whose, kind = selection.whose, wording.say(KIND[selection.kind])
    if whose is Whose.BOTH:
        return f"{wording.say('errors.both')}: {kind}"
    return f"{DISCS[whose]} {wording.name(reviewed.players[whose])}: {kind}"


def _error_text(wording: Wording, players: Sequence[Party], error: Decision) -> str:
    match = error.match
    return wording.say(
        ERROR[error.lapse],
        number=match.game,
        player=players[match.actor],
        roll=match.roll,
        played=write_steps(error.played),
        best=write_steps(error.best),
        loss=f"{error.loss:.3f}",
    )
