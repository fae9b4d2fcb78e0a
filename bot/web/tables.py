"""A table as the values that `page/protocol.js` describes.

Each is built from what is to be shown, field by field, so no secret can slip in with the rest.
"""

import asyncio
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.app.core.callers import TERMINAL
from bot.app.core.parties import Party
from bot.app.matches import clocks
from bot.app.matches.challenges.challenge import Challenge
from bot.app.matches.delivery.showing import Showing
from bot.app.matches.delivery.update import Update
from bot.app.matches.hooks import Seating
from bot.app.matches.table import BoardRef, Table
from bot.app.matches.terms import GroupKind
from bot.presenter.cards import Button, Tone, lines
from bot.presenter.matches import controls, narration, results, taps
from bot.presenter.matches.holidays import holds_text
from bot.presenter.matches.move_list import move_lines
from bot.presenter.navigation import labelled
from bot.presenter.positions import scenes
from bot.presenter.positions.scenes import COLOURS
from bot.presenter.wording import Wording
from bot.presenter.wording.markup import plain
from bot.rules import events
from bot.rules.clock import LIVE_PACES
from bot.rules.events import Event
from bot.rules.match import Match, Phase, Seat
from bot.rules.step_graph import step_graph
from bot.web.text import Json, buttons_json, spans
from render.scene import Scene


class Moment(NamedTuple):
    """What a page's action names, so that it counts only in the position that the page showed."""

    ref: BoardRef
    dice: str
    """The start of the dice's hash, which changes when a backup is restored."""

    @classmethod
    def of(cls, table: Table, seating: Seating | None) -> "Moment":
        return cls(seating.ref if seating else table.ref, table.seed.commitment[:8])

    def __str__(self) -> str:
        return f"{self.ref.match_id}:{self.ref.seq}:{self.dice}"


def table_json(
    wording: Wording,
    shown: Showing,
    seating: Seating | None,
    viewer: Party,
    happened: Sequence[Event],
    is_whole: bool,
) -> Json:
    """`happened` is all of the match if `is_whole`, and otherwise what the page has not had."""
    table, now = shown.update.table, shown.update.now
    match, own_seat = table.match, seating.seat if seating else None
    scene = scenes.table_scene(wording, table, own_seat or Seat.CHALLENGER, None, None)
    return {
        "type": "table",
        "id": table.id,
        "moment": str(Moment.of(table, seating)),
        "language": wording.language,
        "theme": viewer.settings.theme,
        "homeLeft": viewer.settings.home_left,
        "position": position_json(scene),
        "own": None if own_seat is None else COLOURS[own_seat],
        "actor": None if match.over else COLOURS[match.actor],
        "awaited": bool(seating and seating.is_awaited),
        "mayPlay": bool(seating and "play" in seating.choices),
        "status": spans(lines(_status(wording, shown, seating), holds_text(wording, table, now))),
        "controls": buttons_json(_controls(wording, table, seating, now)),
        "options": buttons_json(
            controls.player_options(wording, table, seating) if seating else []
        ),
        "clock": _clock(shown.update),
        "whole": is_whole,
        "log": list(_log(wording, table, happened)),
    }


def position_json(scene: Scene) -> Json:
    cube = scene.cube
    return {
        "bottom": scene.bottom.colour,
        "sides": {
            side.colour: {"name": side.names[0], "checkers": side.checkers, "score": side.score}
            for side in (scene.bottom, scene.top)
        },
        "dice": [{"value": die.value, "colour": die.colour} for die in scene.dice],
        "cube": cube and {"value": cube.value, "owner": cube.owner, "offered": cube.offered},
        "arrows": [
            {"colour": a.colour, "from": a.start, "to": a.end, "hit": a.hit, "advised": a.draft}
            for a in scene.arrows
        ],
        "note": scene.note,
        "banner": scene.banner,
    }


async def graph_json(match: Match, moment: str) -> Json:
    assert match.roll is not None
    if match.roll.is_double:
        # It can have thousands of positions.
        nodes = await asyncio.to_thread(step_graph, match.position, match.roll)
    else:
        nodes = step_graph(match.position, match.roll)
    return {
        "type": "graph",
        "moment": moment,
        "nodes": [
            [[step.start, step.end, step.die, int(step.hit), after] for step, after in node]
            for node in nodes
        ],
    }


def _status(wording: Wording, shown: Showing, seating: Seating | None) -> str:
    table = shown.update.table
    match, stake = table.match, table.match.cube.value
    if match.over:
        panel = results.result_panel(wording, shown.update, "")
        return lines(panel.heading, panel.text)
    if match.phase is Phase.BETWEEN:
        return _between_games(wording, table, seating)
    if not (seating and seating.is_awaited):
        return wording.say("more.waiting", player=narration.label(wording, table, match.actor))
    other = table.sides[match.actor.other]
    if match.resignation:
        return wording.say("web.resignation", other=other, n=stake * match.resignation.level)
    if match.phase is Phase.DOUBLED:
        asked = wording.say("web.doubled", other=other, n=stake, value=2 * stake)
        return lines(
            asked, wording.say("on_page.beaver", value=4 * stake) if match.may_beaver else ""
        )
    asked = wording.say("web.play", roll=match.roll) if match.roll else wording.say("web.roll")
    is_shared = table.server.id == TERMINAL and not table.is_practice
    return f"{narration.label(wording, table, match.actor)} · {asked}" if is_shared else asked


def _between_games(wording: Wording, table: Table, seating: Seating | None) -> str:
    if seating and seating.seat is not None and not table.match.ready[seating.seat]:
        return wording.say("on_page.between")
    awaited = narration.label(wording, table, table.match.actor)
    return wording.say("more.waiting", player=awaited)


def _controls(wording: Wording, table: Table, seating: Seating | None, now: float) -> list[Button]:
    if table.match.over:
        return controls.after_match_buttons(wording, table)
    if seating is None:
        return []
    if not seating.is_awaited and clocks.out_of_time(table, now):
        return [labelled(wording, "button.claim", taps.Claim(table.ref), Tone.RISK)]
    return controls.decision_row(wording, table, seating.ref, seating.choices, [])


def _clock(update: Update) -> Json | None:
    table, now = update.table, update.now
    clock, end = table.timer.clock, clocks.deadline(table, now)
    if clock is None or end is None:
        return None
    is_held = clocks.is_held(table, now)
    return {
        "live": table.terms.clock in LIVE_PACES,
        "running": clocks.may_run(table) and not (update.is_untimed or is_held),
        "held": is_held,
        "left": max(end - now, 0),
        "banks": dict(zip(COLOURS, clock.next_turn().bank, strict=True)),
    }


def _log(wording: Wording, table: Table, happened: Sequence[Event]) -> Iterator[Json]:
    for event in happened:
        entry: Json = {}
        match event:
            case events.Played(seat, roll, steps, forced):
                told = narration.play_line(wording, table, event)
                entry = {
                    "kind": "play",
                    "colour": COLOURS[seat],
                    "dice": roll.dice,
                    "steps": [[step.start, step.end, step.die, int(step.hit)] for step in steps],
                    "forced": forced or not steps,
                }
            case events.Doubled(seat, value):
                player = narration.label(wording, table, seat)
                told = wording.say("record.doubled", player=player, value=value)
                entry = {"kind": "cube", "colour": COLOURS[seat]}
            case events.Took(seat):
                told = wording.say("record.took", player=narration.label(wording, table, seat))
                entry = {"kind": "cube", "colour": COLOURS[seat]}
            case events.Beavered(seat, value):
                player = narration.label(wording, table, seat)
                told = wording.say("record.beavered", player=player, value=value)
                entry = {"kind": "cube", "colour": COLOURS[seat]}
            case events.GameWon(seat):
                told = lines(*narration.ending(wording, table, [event])[:1])
                if table.terms.group is GroupKind.CHOUETTE:
                    told = wording.say("more.side_won", player=table.sides[seat])
                entry = {"kind": "won", "colour": COLOURS[seat]}
            case events.GameBegan(game):
                told, entry = wording.say("more.game", number=game), {"kind": "game"}
        if entry and (line := next(move_lines(wording, table, [event]), "")):
            yield entry | {"line": spans(line), "said": plain(told)}


def following_json(wording: Wording, following: Table | Challenge | None, viewer: Party) -> Json:
    """Returns what a finished table says of its rematch."""
    if not isinstance(following, Challenge):
        return {"next": following.id} if following else {}
    is_own = following.challenger.id == viewer.id
    if following.awaits_ready:
        key = "ready.page_asked" if is_own else "ready.page_waiting"
    else:
        key = "web.rematch_sent" if is_own else "web.rematch_offered"
    told = wording.say(key, challenger=following.challenger, opponent=following.opponent)
    return {"notes": [spans(told)]}
