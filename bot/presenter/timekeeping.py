"""Deadlines, reminders and claims, and the list of a player's open matches."""

from bot.app import clocks
from bot.app.clocks import Notice
from bot.app.club import Caller
from bot.app.leaderboard import PAGE_SIZE
from bot.app.paging import nearest_page
from bot.app.tables import Table
from bot.presenter.cards import Button, Card, Menu, Row, Tone, Verb, lines, tap
from bot.presenter.figures import score_for
from bot.presenter.leaderboards import page_buttons
from bot.presenter.markup import plain
from bot.presenter.voice import Voice
from bot.rules.clock import Pace

# With links and long names, a full page would pass Discord's limit on text.
GAMES_A_PAGE = PAGE_SIZE // 2


def deadline_line(voice: Voice, table: Table, now: float) -> str:
    end, clock = clocks.deadline(table, now), clocks.clock_of(table)
    if end is None or clock is None:
        return ""
    if end <= now:
        return voice.say("clock.expired", other=table.players[table.match.actor.other])
    if not clocks.may_run(table):
        return voice.say("clock.waiting", when=voice.when(clocks.abandoned_at(table)))
    if table.row.clock == Pace.RELAXED:
        return voice.say("clock.deadline", when=voice.when(end))
    white, black = (f"{int(bank) // 60}:{int(bank) % 60:02}" for bank in clock.next_turn().bank)
    return voice.say("clock.live", when=voice.when(end), white=white, black=black)


def claim_button(voice: Voice, table: Table) -> Button:
    return Button(voice.say("button.claim"), tap(Verb.CLAIM, *table.ref), Tone.RISK)


def notice_card(voice: Voice, table: Table, notice: Notice, now: float) -> Card:
    late, other = table.actor, table.players[table.match.actor.other]
    if notice is Notice.REMINDER:
        when = voice.when(clocks.deadline(table, now) or now)
        text = voice.say("clock.reminder", player=voice.mention(late), other=other, when=when)
        return Card(f"{text} {link(table)}", ping=[late.user_id or 0])
    key = "clock.cancellable" if table.match.barely_begun else "clock.claimable"
    return Card(
        voice.say(key, player=voice.mention(late), other=voice.mention(other)),
        [[claim_button(voice, table)]],
        ping=[player.user_id for player in table.players if player.user_id],
    )


def link(table: Table) -> str:
    place = f"https://discord.com/channels/{table.server.id}/{table.row.channel_id}"
    return f"{place}/{table.row.message_id}" if table.row.message_id else place


def games_card(voice: Voice, tables: list[Table], caller: Caller, page: int, now: float) -> Card:
    if not tables:
        return Card(voice.say("games.none"))
    page, pages = nearest_page(page, len(tables), GAMES_A_PAGE)
    told, movable = [voice.say("games.title")], []
    for table in tables[(page - 1) * GAMES_A_PAGE : page * GAMES_A_PAGE]:
        seat = table.seat_of(caller)
        score = score_for(table.match, seat)
        against = voice.say("games.against", other=table.players[seat.other])
        parts = [
            voice.say("games.yours" if seat is table.match.actor else "games.theirs"),
            against,
            voice.say("games.score", score=score, n=table.match.length)
            if table.match.length
            else "",
            _time(voice, table, now),
            link(table),
        ]
        told.append(f"`#{table.id}` " + " · ".join(part for part in parts if part))
        movable.append(Button(f"#{table.id} {plain(against)}", tap(Verb.CONTINUE, table.id)))
    rows: list[Row] = [Menu("continue", voice.say("menu.continue"), movable)]
    if pages > 1:
        told.append(voice.say("page.number", page=page, pages=pages))
        rows.append(page_buttons(voice, page, pages, Verb.GAMES))
    return Card(lines(*told), rows)


def _time(voice: Voice, table: Table, now: float) -> str:
    if table.row.parked:
        return voice.say("games.parked", when=voice.when(clocks.abandoned_at(table)))
    end = clocks.deadline(table, now)
    if end is None or table.row.clock_started is None:
        return ""
    return voice.say("games.due", when=voice.when(end))
