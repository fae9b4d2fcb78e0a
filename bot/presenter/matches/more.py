"""The private board behind More: a player's own side, their pad, and what else they can do."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from bot.app.core.parties import Party
from bot.app.games.own_view import OwnView
from bot.app.matches.delivery.update import Update
from bot.app.matches.hooks import Seating
from bot.presenter.cards import ROW_LIMIT, Button, Card, Menu, Row, Tone, in_rows, lines, small
from bot.presenter.matches import controls, narration, prompts, results, taps
from bot.presenter.matches.clocks import deadline_line
from bot.presenter.matches.table_views import table_card
from bot.presenter.matches.watching import title
from bot.presenter.navigation import labelled
from bot.presenter.positions.move_pad import MovePad
from bot.presenter.wording import Wording
from bot.rules.clock import LIVE_PACES
from bot.rules.drafts import Draft
from bot.rules.match import Seat
from render.scene import Scene


class Additions(NamedTuple):
    """What a kind of table adds to its private board."""

    prompt: str = ""
    """If there is one, it takes the place of a duel's."""
    options: Sequence[Button] = ()
    finish: Callable[[Scene], Scene] = lambda scene: scene


def more_card(
    wording: Wording,
    own: OwnView,
    viewer: Party,
    draft: Draft | None,
    note: str,
    additions: Additions,
) -> Card:
    """`note` is the key of a first line."""
    update, table = own.showing.update, own.table
    prompt, extras, finish = additions
    seating = own.seating or Seating(None, table.ref)
    refresh = labelled(wording, "button.refresh", taps.More(table.id))
    if draft:
        # It is never the quick pad, on which trying a play would make it.
        pad = MovePad(partial(taps.Try, seating.ref, note=note), partial(taps.Commit, seating.ref))
        rows = pad.rows(wording, draft)
    else:
        decision = controls.decision_row(wording, table, seating.ref, seating.choices, [])
        rows = [decision] if decision else []
    options = [refresh, *_options(wording, own, seating), *extras]
    heading = small(f"{title(wording, table)} · {wording.link(table.link)}")
    card = Card(lines(note and wording.say(note), heading), _with(wording, options, rows))
    bottom = Seat.CHALLENGER if seating.seat is None else seating.seat
    prompt = prompt or _prompt(wording, update, seating, draft)
    return table_card(
        wording, card, table, bottom, update.earlier, update.news, draft, viewer, finish, prompt
    )


def _prompt(wording: Wording, update: Update, seating: Seating, draft: Draft | None) -> str:
    table, match = update.table, update.table.match
    if match.over:
        return results.headline(wording, table)
    if table.is_between_games:
        return results.between_games(wording, update)
    clock = deadline_line(wording, table, update.now)
    if draft is None and not seating.is_awaited:
        actor = narration.label(wording, table, match.actor)
        return lines(wording.say("more.waiting", player=actor), clock)
    # The mover's line has the deadline, but no room for the banks of a live clock.
    banks = clock if table.terms.clock in LIVE_PACES else ""
    return lines(prompts.prompt(wording, update, draft, may_be_quick=False), banks)


def _options(wording: Wording, own: OwnView, seating: Seating) -> list[Button]:
    table = own.table
    moves = labelled(wording, "button.moves", taps.MoveList(table.id, 0))
    options = [moves, *controls.player_options(wording, table, seating)]
    if own.waiting:
        # By their numbers, so that tapping again goes round them all.
        following = min(own.waiting, key=lambda other: (other.id < table.id, other.id))
        label = wording.say("button.other_game", n=len(own.waiting))
        options.append(Button(label, taps.More(following.id), Tone.MAIN))
    return options


def _with(wording: Wording, options: list[Button], rows: list[Row]) -> list[Row]:
    """Puts the options above the pad: as buttons, or in a menu if there is too little room."""
    room = controls.ROWS - len(rows)
    if len(options) <= room * ROW_LIMIT:
        return [*in_rows(options), *rows]
    if room:
        return [Menu("options", wording.say("menu.options"), options), *rows]
    return [
        replace(row, options=[*row.options, *options]) if isinstance(row, Menu) else row
        for row in rows
    ]
