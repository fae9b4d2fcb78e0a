"""A review: a summary with its graph, then a page for each of the worst errors."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from bot.app.reviewing import Reviewed
from bot.engine.grading import Choice, Decision
from bot.engine.reviews import Review
from bot.presenter import scenes
from bot.presenter.cards import Button, Card, Row, Tone, Verb, lines, tap
from bot.presenter.diagrams import analyse_button, diagram_scene
from bot.presenter.figures import signed
from bot.presenter.illustration import illustrated
from bot.presenter.narration import DISCS
from bot.presenter.voice import Voice
from bot.records.xgid import write_xgid
from bot.rules.notation import write_steps
from data.players import Player
from render.chart import Chart

_BAR_LENGTH = 10


def progress_card(voice: Voice, done: int, total: int) -> Card:
    filled = _BAR_LENGTH * done // max(total, 1)
    bar = "▰" * filled + "▱" * (_BAR_LENGTH - filled)
    return Card(voice.say("review.progress", bar=bar, done=done, total=total))


def summary_lines(voice: Voice, players: Sequence[Player], review: Review) -> list[str]:
    told = []
    for disc, player, played in zip(DISCS, players, review.players, strict=True):
        ratings = {k: "–" if pr is None else f"{pr:.1f}" for k, pr in played.ratings.items()}
        luck = signed(played.luck, 2)
        told.append(f"{disc} {voice.say('review.player', player=player, luck=luck, **ratings)}")
    return [*told, voice.say("review.footnote", depth=review.depth)]


def error_lines(voice: Voice, players: Sequence[Player], error: Decision) -> list[str]:
    match = error.match
    return [
        voice.say(
            f"error.{error.choice}",
            number=match.game,
            player=players[match.actor],
            roll=match.roll,
            played=write_steps(error.played),
            best=write_steps(error.best),
            loss=f"{error.loss:.3f}",
        ),
        f"`{write_xgid(match)}`",
    ]


def review_card(voice: Voice, reviewed: Reviewed, page: int, viewer: Player) -> Card:
    """Page 0 is the summary."""
    errors = reviewed.review.errors
    page = min(page, len(errors))
    if page == 0:
        return _summary(voice, reviewed, viewer)

    def to(key: str, target: int) -> Button:
        enabled = target <= len(errors)
        return Button(voice.say(key), tap(Verb.ERROR, reviewed.id, target), enabled=enabled)

    buttons = [to("button.summary", 0), to("button.next", page + 1)]
    if page > 1:
        buttons.insert(1, to("button.previous", page - 1))
    error = errors[page - 1]
    seat, heading = error.match.actor, voice.say("review.error", page=page, pages=len(errors))
    if error.match.position in reviewed.held_back:
        return Card(lines(heading, voice.say("refusal.position_live")), [buttons])
    buttons.append(analyse_button(voice, error.match))
    text = lines(
        heading,
        *error_lines(voice, reviewed.players, error),
        voice.say("review.arrows") if error.choice is Choice.PLAY else "",
    )
    instead = (Counter(error.best) - Counter(error.played)).elements()
    scene = replace(
        diagram_scene(voice, error.match, scenes.names_of(voice, reviewed.players)),
        arrows=scenes.arrows(seat, error.played) + scenes.arrows(seat, instead, draft=True),
        arrows_ahead=True,
    )
    return illustrated(voice, Card(text, [buttons]), scene, viewer)


def _summary(voice: Voice, reviewed: Reviewed, viewer: Player) -> Card:
    review = reviewed.review
    told = [voice.say("review.title"), *summary_lines(voice, reviewed.players, review)]
    rows: list[Row] = []
    if review.errors:
        label = voice.say("button.errors", n=len(review.errors))
        rows.append([Button(label, tap(Verb.ERROR, reviewed.id, 1), Tone.MAIN)])
    else:
        told.insert(-1, voice.say("review.clean"))
    card = Card(lines(*told), rows)
    if len(review.chances) < 2 or not voice.can_attach:
        return card
    values = tuple(100 * chance for chance in review.chances)
    white, black = scenes.names_of(voice, reviewed.players)
    chart = Chart(
        values,
        voice.say("review.chart"),
        baseline=50,
        limits=(0, 100),
        unit="%",
        high=(*white, "White"),
        low=(*black, "Black"),
        dividers=review.game_starts,
        theme=viewer.theme,
    )
    low, high, last = (f"{value:.0f}%" for value in (min(values), max(values), values[-1]))
    alt = voice.plain("review.alt", player=reviewed.players[0], low=low, high=high, last=last)
    return replace(card, picture=chart, alt=alt)
