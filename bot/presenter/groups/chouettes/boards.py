"""A chouette's live board, while a game is being played."""

from collections import Counter
from dataclasses import replace
from functools import partial

from bot.app.groups.chouettes.sitting import Wait, waits
from bot.app.groups.chouettes.table import ChouetteView
from bot.app.matches.delivery.update import Update
from bot.app.matches.table import BoardRef
from bot.groups.chouette.game import BOX, TEAM
from bot.presenter.cards import (
    ROW_LIMIT,
    Accent,
    Button,
    Card,
    Menu,
    Panel,
    Row,
    Tone,
    lines,
    room_beside,
    small,
)
from bot.presenter.groups.chouettes import taps
from bot.presenter.groups.chouettes.scores import after_the_game
from bot.presenter.groups.chouettes.stakes import as_seen_by_captain, report_lines, with_stakes
from bot.presenter.matches.table_views import table_card
from bot.presenter.navigation import labelled
from bot.presenter.positions.move_pad import MovePad, label
from bot.presenter.taps import Moves
from bot.presenter.wording import Wording
from bot.presenter.wording.markup import plain
from bot.rules.drafts import Draft
from bot.rules.match import Seat
from bot.rules.notation import write_steps

ROWS = 5
REPORTS_SHOWN = 3
SHORTER_NAMES = (16, 8, 4)


def chouette_card(update: Update, view: ChouetteView, wording: Wording) -> Card:
    """Returns the live board, with names shortened if they would pass Discord's limit."""
    card = _card(update, view, wording)
    for length in SHORTER_NAMES:
        # A text board drops its grid when short of room, so try the mildest cut to keep it.
        lacks_grid = card.picture is None and "```" not in card.text
        if room_beside(card.all_text) < 0 or (lacks_grid and length == SHORTER_NAMES[0]):
            parties = {each: party.shortened(length) for each, party in view.parties.items()}
            card = _card(update, replace(view, parties=parties), wording)
    return card


def _card(update: Update, view: ChouetteView, wording: Wording) -> Card:
    game, match, draft = view.game, update.table.match, None
    mentions = [f"<@{user_id}>" for user_id in view.to_ping]
    call = wording.say("chouette.call", players=mentions) if mentions else ""
    if game.over:
        rows, panel = after_the_game(wording, view, update.news)
    else:
        if match.roll and not game.unanswered:
            draft = Draft.tapped(match.position, match.roll, update.draft)
        reports = report_lines(wording, game, view.parties, view.sitting.reports[-REPORTS_SHOWN:])
        text = lines(*reports, *_prompt(wording, view, draft), *_times(wording, view, update.now))
        rows = _rows(wording, view, draft)
        panel = Panel(Accent.DECISION if game.unanswered else Accent.TURN, text)
    files = [update.record] if update.record and wording.can_attach else []
    return table_card(
        wording,
        Card(call, rows, files=files, ping=view.to_ping, panel=panel),
        as_seen_by_captain(update.table, game, view.parties),
        _bottom(view),
        update.earlier,
        update.news,
        draft,
        finish=partial(with_stakes, wording, game, view.parties),
    )


def _bottom(view: ChouetteView) -> Seat:
    """Returns the side that must act, or else the box."""
    asked = [stake.asked for stake in view.game.unanswered]
    return BOX if view.game.over else next(iter(asked), view.table.match.turn) or BOX


def _prompt(wording: Wording, view: ChouetteView, draft: Draft | None) -> list[str]:
    game, match = view.game, view.table.match
    awaited = [view.parties[each] for each in game.awaited(match)]
    facts = {"players": awaited, "n": len(awaited)}
    if offers := [stake.resignation for stake in game.unanswered if stake.resignation]:
        asker = game.box if offers[0].seat is BOX else game.unanswered[0].player
        level, other = offers[0].level, view.parties[asker]
        return [wording.say("chouette.ask_resignation", level=level, other=other, **facts)]
    if game.unanswered:
        led = [view.parties[stake.player] for stake in game.unanswered if game.is_led(stake)]
        following = small(wording.say("chouette.led", players=led)) if led else ""
        return [wording.say("chouette.ask_take", **facts), following]
    if draft is None:
        return [wording.say("chouette.ask_roll" if awaited else "chouette.looking", **facts)]
    told = [wording.say("chouette.ask_play", roll=match.roll, **facts)]
    told += [wording.say("team.so_far", play=write_steps(draft.steps))] if draft.steps else []
    for play, _ in _ideas(view)[:3]:
        by = [view.parties[player] for player, its in view.sitting.suggestions if its == play]
        told.append(wording.say("chouette.suggested", players=by[:2], play=play))
    return told


def _ideas(view: ChouetteView) -> list[tuple[str, int]]:
    return Counter(play for _, play in view.sitting.suggestions).most_common()


def _times(wording: Wording, view: ChouetteView, now: float) -> list[str]:
    ends, told = waits(view.group, view.table.match, now), []
    if Wait.CLOCK in ends:
        banks = view.sitting.clock.next_turn().bank
        white, black = (f"{int(bank) // 60}:{int(bank) % 60:02}" for bank in banks)
        when = wording.when(ends[Wait.CLOCK])
        told.append(wording.say("clock.live", when=when, white=white, black=black))
    if Wait.ANSWERS in ends:
        resigning = any(stake.resignation for stake in view.game.unanswered)
        key = "chouette.plays_on_at" if resigning else "chouette.passes_at"
        told.append(small(wording.say(key, when=wording.when(ends[Wait.ANSWERS]))))
    return told


def _rows(wording: Wording, view: ChouetteView, draft: Draft | None) -> list[Row]:
    game, match = view.game, view.table.match
    ref = BoardRef(view.table.id, game.step)
    button = partial(labelled, wording)
    my_cube = button("button.my_cube", taps.MyCube(view.table.id))
    resign = button("button.ask_resign", taps.Ask(ref, "resign"))
    if any(stake.resignation for stake in game.unanswered):
        accept = button("button.agree", taps.Decide(ref, "accept"), Tone.GO)
        return [
            [label("🏳️"), accept, button("button.play_on", taps.Decide(ref, "decline")), my_cube]
        ]
    if game.unanswered:
        take = button("button.take", taps.Decide(ref, "take"), Tone.GO)
        drop = button("button.ask_pass", taps.Ask(ref, "pass"), Tone.RISK)
        return [[label("×2"), take, drop, my_cube], *_one_by_one(wording, view, ref)]
    if draft is None:
        roll = button("button.roll", taps.Decide(ref, "roll"), Tone.MAIN)
        return [[roll, button("button.ask_double", taps.Ask(ref, "double")), my_cube, resign]]

    ideas = [Button(play, taps.Decide(ref, play), Tone.GO, emoji="💡") for play, _ in _ideas(view)]
    beside = [my_cube, resign]
    if match.turn is TEAM and len(game.live) > 1:
        beside.insert(1, button("button.suggest", taps.DraftSuggestion(ref, Moves(()))))
    quick = view.parties[game.mover(match.turn)].settings.quick
    pad = MovePad(partial(taps.DraftPlay, ref), partial(taps.MakePlay, ref), quick)
    rows = pad.rows(wording, draft, beside)
    if ideas and len(rows) == ROWS:
        # Resign is under My cube too.
        return pad.rows(wording, draft, [*beside[:2], ideas[0]])
    return [*rows, ideas[:ROW_LIMIT]] if ideas else rows


def _one_by_one(wording: Wording, view: ChouetteView, ref: BoardRef) -> list[Row]:
    options = []
    for place, stake in enumerate(view.game.stakes):
        if stake.points is None and stake.asked is BOX:
            name, only = plain(wording.name(view.parties[stake.player])), 1 << place
            take = wording.say("chouette.take_one", name=name, value=2 * stake.value)
            drop = wording.say("chouette.pass_one", name=name, value=stake.value)
            options.append(Button(take, taps.Decide(ref, "take", only)))
            options.append(Button(drop, taps.Decide(ref, "pass", only)))
    return [Menu("answer", wording.say("menu.one_by_one"), options)] if len(options) > 2 else []
