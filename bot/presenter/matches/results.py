"""How a game, a match or a session ended, and what a session waits for between its games."""

from collections.abc import Sequence
from dataclasses import replace

from bot.app.matches import clocks
from bot.app.matches.delivery.old_messages import FinalBoard
from bot.app.matches.delivery.update import Consequences, Update
from bot.app.matches.table import Table
from bot.app.matches.terms import Stake
from bot.presenter.cards import Accent, Card, Panel, lines, small
from bot.presenter.matches import heights, narration
from bot.presenter.matches.clocks import clock_trouble
from bot.presenter.matches.table_views import bottom_seat, table_card
from bot.presenter.wording import Family, Wording
from bot.presenter.wording.figures import score_for, signed
from bot.rules.match import Seat

NOT_RATED = Family("result.", [Stake.RECORD, Stake.NOTHING])


def headline(wording: Wording, table: Table) -> str:
    match, seat = table.match, table.match.winner
    if match.drawn:
        return wording.say("result.session_level", score=score_for(match, Seat.CHALLENGER))
    if seat is None:
        return wording.say("result.cancelled")
    if match.session:
        return wording.say("result.session", player=table.sides[seat], score=score_for(match, seat))
    if match.length:
        return wording.say("result.match", player=table.sides[seat], score=score_for(match, seat))
    return wording.say("result.game", player=table.sides[seat], n=match.score[seat])


def result_panel(wording: Wording, update: Update, notes: str) -> Panel:
    table = update.table
    assert update.consequences is not None
    ending = narration.ending(wording, table, [*update.earlier, *update.news])
    if table.match.session and not table.match.cancelled:
        ending.insert(0, wording.say("session.last_game", n=table.match.game))
    text = lines(
        *ending,
        *_consequences(wording, table, update.consequences),
        "" if wording.can_attach else wording.say("result.no_record"),
        "" if wording.on_discord else wording.say("typed.over"),
        notes,
    )
    accent = Accent.QUIET if table.match.cancelled else Accent.RESULT
    return Panel(accent, text, headline(wording, table))


def _consequences(wording: Wording, table: Table, outcome: Consequences) -> list[str]:
    told = []
    for seat, (before, after) in zip(Seat, outcome.ratings, strict=False):
        if table.sides[seat].name:
            player, change = narration.label(wording, table, seat), signed(after - before)
            told.append(wording.say("result.rating", player=player, rating=after, change=change))
    if not table.match.cancelled and outcome.stake is not Stake.RATING:
        as_agreed = outcome.stake is table.terms.stake
        told.append(wording.say(NOT_RATED[outcome.stake] if as_agreed else "result.unplayed"))
    if outcome.walked_out is not None and wording.on_discord:
        told.append(wording.say("result.walked_out", player=table.sides[outcome.walked_out]))
    return told


def between_games(wording: Wording, update: Update, ping: Sequence[int] = ()) -> str:
    """Says how a session's game ended, the score, who is awaited, and for how long."""
    table = update.table
    if wording.on_discord:
        first, second = map(heights.with_short_name, table.sides)
        table = replace(table, sides=(first, second))
    how, *why = narration.ending(wording, table, [*update.earlier, *update.news])
    reasons, score = lines(*map(small, why)), score_line(wording, table)
    if not wording.on_discord:
        return lines(how, reasons, score)
    sides = [table.sides[seat] for seat in table.awaited]
    players = [wording.mention(side) if any(map(side.includes, ping)) else side for side in sides]
    asked, held = press_next(wording, players), clock_trouble(wording, table, update.now)
    ends = small(wording.say("session.ends", when=wording.when(clocks.abandoned_at(table))))
    # One row of buttons follows, and the last play takes a line.
    room = heights.room_for_text([[]]) - heights.height("…")
    # A mention cannot be cut short, so it takes the room of the whole name.
    mentioned = [side for side in update.table.sides if any(map(side.includes, ping))]
    room -= sum(heights.height(side.name) for side in mentioned)
    # The picture has the score too.
    forms = [
        lines(how, reasons, score, asked, held or ends),
        lines(how, reasons, asked, held or ends),
        lines(how, reasons, asked, held),
    ]
    return next((form for form in forms if heights.height(form) <= room), lines(how, asked, held))


def press_next(wording: Wording, players: Sequence[object]) -> str:
    """Names those who have yet to ask for the next game of a session or a chouette."""
    return wording.say("between.press_next", players=list(players), n=len(players))


def final_board_card(wording: Wording, final: FinalBoard) -> Card:
    """What stays of a game when the match goes on."""
    table, events = final
    text = lines(*narration.ending(wording, table, events), score_line(wording, table))
    panel = Panel(Accent.RESULT, text, wording.say("result.game_over", number=table.match.game))
    return table_card(
        wording, Card("", panel=panel), table, bottom_seat(table), events[-20:-1], events[-1:]
    )


def score_line(wording: Wording, table: Table) -> str:
    white, black = (f"{narration.label(wording, table, s)} {table.match.score[s]}" for s in Seat)
    key = "session.score" if table.match.session else "news.score"
    return wording.say(key, white=white, black=black, n=table.match.length)
