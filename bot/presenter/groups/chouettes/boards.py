"""A chouette's live board, while a game is being played."""

from collections import Counter
from dataclasses import replace
from functools import partial

from bot.app.groups.chouettes.sitting import Wait, waits
from bot.app.groups.chouettes.table import ChouetteView
from bot.app.matches.delivery.update import Update
from bot.app.matches.table import BoardRef
from bot.groups.chouette.game import BOX
from bot.presenter.cards import (
    Button,
    Card,
    Menu,
    Row,
    Tone,
    lines,
    room_beside,
    small,
)
from bot.presenter.groups.chouettes import taps
from bot.presenter.groups.chouettes.scores import after_the_game
from bot.presenter.groups.chouettes.stakes import as_seen_by_captain, report_lines, with_stakes
from bot.presenter.matches import controls, heights, prompts
from bot.presenter.matches.table_views import table_card
from bot.presenter.matches.taps import Commit
from bot.presenter.positions.move_pad import MovePad
from bot.presenter.wording import Wording
from bot.presenter.wording.markup import plain
from bot.rules.drafts import Draft, Moves
from bot.rules.match import Seat

ROWS_WITH_IDEAS = 3
"""A taller pad leaves no room for the line of suggestions, so only More's colour shows them."""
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
    game, draft = view.game, mover_draft(view, update.draft)
    mentions = [f"<@{user_id}>" for user_id in view.to_ping]
    call = wording.say("chouette.call", players=mentions) if mentions and not draft else ""
    files = [update.record] if update.record and wording.can_attach else []
    card, prompt, reports = Card(call, files=files, ping=view.to_ping), "", []
    if game.over:
        rows, panel = after_the_game(wording, view, update.news)
        card = replace(card, rows=rows, panel=panel)
    else:
        card = replace(card, rows=_rows(wording, view, draft))
        prompt = prompt_for(wording, view, draft, update.now, mention=bool(mentions))
        if draft and len(card.rows) <= ROWS_WITH_IDEAS:
            prompt = lines(prompt, _ideas_line(wording, view))
        reports = report_lines(wording, game, view.parties, view.sitting.reports[-REPORTS_SHOWN:])
    return table_card(
        wording,
        card,
        as_seen_by_captain(update.table, game, view.parties),
        _bottom(view),
        update.earlier,
        update.news,
        draft,
        finish=partial(with_stakes, wording, game, view.parties),
        prompt=prompt,
        later_news=[small(report) for report in reports],
    )


def mover_draft(view: ChouetteView, tapped: Moves = ()) -> Draft | None:
    """Returns what these taps add up to, if the table is waiting for a play."""
    match = view.table.match
    if match.roll and not (view.game.over or view.game.unanswered):
        return Draft.tapped(match.position, match.roll, tapped)
    return None


def _bottom(view: ChouetteView) -> Seat:
    """Returns the side that must act, or else the box."""
    asked = [stake.asked for stake in view.game.unanswered]
    return BOX if view.game.over else next(iter(asked), view.table.match.turn) or BOX


def prompt_for(
    wording: Wording, view: ChouetteView, draft: Draft | None, now: float, mention: bool = False
) -> str:
    """Says who is to do what, and by when."""
    table, ends = view.table, waits(view.group, view.table.match, now)
    when = f" · {wording.when(ends[Wait.CLOCK])}" if Wait.CLOCK in ends else ""
    if draft:
        seat = table.match.turn
        sides = seat.put(table.sides, view.parties[view.game.mover(seat)])
        return prompts.moving(wording, replace(table, sides=sides), draft, when, mention)
    question = question_line(wording, view)
    told = [question.removesuffix(".") + when if when else question]
    game = view.game
    if led := [view.parties[stake.player] for stake in game.unanswered if game.is_led(stake)]:
        told.append(small(wording.say("chouette.led", players=led)))
    if Wait.ANSWERS in ends:
        resigning = any(stake.resignation for stake in game.unanswered)
        key = "chouette.plays_on_at" if resigning else "chouette.passes_at"
        told.append(small(wording.say(key, when=wording.when(ends[Wait.ANSWERS]))))
    return lines(*told)


def question_line(wording: Wording, view: ChouetteView) -> str:
    game = view.game
    awaited = [view.parties[each] for each in game.awaited(view.table.match)]
    facts = {"players": awaited, "n": len(awaited)}
    if offers := [stake.resignation for stake in game.unanswered if stake.resignation]:
        asker = game.box if offers[0].seat is BOX else game.unanswered[0].player
        level, other = offers[0].level, view.parties[asker]
        return wording.say("chouette.ask_resignation", level=level, other=other, **facts)
    if game.unanswered:
        return wording.say("chouette.ask_take", **facts)
    return wording.say("chouette.ask_roll" if awaited else "chouette.looking", **facts)


def ideas(view: ChouetteView) -> list[str]:
    """Returns the crew's suggestions, with the most popular first."""
    return [play for play, _ in Counter(p for _, p in view.sitting.suggestions).most_common()]


def _ideas_line(wording: Wording, view: ChouetteView) -> str:
    """The line is there from the roll, so that a suggestion does not move the captain's pad."""
    if view.table.match.turn is BOX or len(view.game.live) == 1:
        return ""
    if not (plays := [f"`{play}`" for play in ideas(view)]):
        return small(wording.say("chouette.may_suggest"))
    lists = (" · ".join([*plays[:n], *["…"] * (n < len(plays))]) for n in range(len(plays), -1, -1))
    return heights.first_to_fit(small(wording.say("chouette.suggested", plays=p)) for p in lists)


def _rows(wording: Wording, view: ChouetteView, draft: Draft | None) -> list[Row]:
    game, table = view.game, view.table
    ref, more = BoardRef(table.id, game.step), controls.more_button(wording, table)
    if draft:
        quick = view.parties[game.mover(table.match.turn)].settings.quick
        pad = MovePad(partial(taps.DraftPlay, ref), partial(Commit, ref), quick)
        return pad.rows(wording, draft, [replace(more, tone=Tone.MAIN) if ideas(view) else more])
    choices, menus = {"roll", "double"}, []
    if any(stake.resignation for stake in game.unanswered):
        choices = {"accept", "decline"}
    elif game.unanswered:
        choices, menus = {"take", "pass"}, one_by_one(wording, view, ref)
    return [*menus, controls.decision_row(wording, table, ref, choices, [more])]


def one_by_one(wording: Wording, view: ChouetteView, ref: BoardRef) -> list[Row]:
    options = []
    for place, stake in enumerate(view.game.stakes):
        if stake.points is None and stake.asked is BOX:
            name, only = plain(wording.name(view.parties[stake.player])), 1 << place
            take = wording.say("chouette.take_one", name=name, value=2 * stake.value)
            drop = wording.say("chouette.pass_one", name=name, value=stake.value)
            options.append(Button(take, taps.Decide(ref, "take", only)))
            options.append(Button(drop, taps.Decide(ref, "pass", only)))
    return [Menu("answer", wording.say("menu.one_by_one"), options)] if len(options) > 2 else []
