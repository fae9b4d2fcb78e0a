"""The card at the head of a fixture's thread, and a player's own list of fixtures."""

from collections.abc import Mapping

from bot.app.core.parties import Party
from bot.app.core.places import Link, Where
from bot.app.matches.table import Seed
from bot.app.tournaments.fixtures.delivery import FixtureView, with_waits_started
from bot.app.tournaments.fixtures.fixture import Call, Fixture
from bot.app.tournaments.fixtures.meeting import is_ready
from bot.app.tournaments.options import EventPace
from bot.app.tournaments.overview import Overview
from bot.app.tournaments.tournament import UNDER_WAY, Status
from bot.presenter.cards import (
    Accent,
    Button,
    Card,
    Menu,
    Panel,
    Row,
    Tone,
    lines,
    paragraphs,
    small,
)
from bot.presenter.matches.challenges import terms_text
from bot.presenter.tournaments import taps
from bot.presenter.tournaments.names import round_name
from bot.presenter.wording import Family, Wording
from bot.presenter.wording.figures import local_time
from bot.presenter.wording.markup import escape, plain
from bot.rules.match import Seat
from bot.tournaments.competition import Kind
from bot.tournaments.formats import may_play_again

CALL = Family("fixture.call_", Call)
RESULT = Family("fixture.result_", Kind)

LISTED = 8


def thread_name(wording: Wording, view: FixtureView) -> str:
    first, second = (plain(wording.name(side)) for side in view.sides)
    stage = round_name(wording, view.competition, view.fixture.slot)
    return f"{thread_prefix(view.fixture)}{first} – {second} · {stage}"


def thread_prefix(fixture: Fixture) -> str:
    """Returns what finds a thread again, should the bot be killed before noting it."""
    return f"T{fixture.id} "


def fixture_card(wording: Wording, view: FixtureView) -> Card:
    tournament, (first, second) = view.tournament, view.sides
    fixture = with_waits_started(tournament, view.fixture, view.now)
    stage = round_name(wording, view.competition, fixture.slot)
    text = paragraphs(
        lines(f"🏆 {escape(tournament.name)} · {stage}", *_state(wording, view, fixture)),
        lines(
            small(terms_text(wording, fixture.terms(tournament))),
            wording.say("challenge.dice", commitment=Seed(fixture.secret).commitment),
        ),
    )
    heading = wording.say("challenge.accepted", challenger=first, opponent=second)
    accent = Accent.INVITATION if fixture.is_waiting else Accent.QUIET
    call, ping = _call(wording, view, fixture)
    return Card(call, _rows(wording, view), ping=ping, panel=Panel(accent, text, heading))


def _call(wording: Wording, view: FixtureView, started: Fixture) -> tuple[str, list[int]]:
    fixture, sides = view.fixture, view.sides
    if fixture.call is None:
        return "", []
    called, other = list(sides), sides[0]
    if fixture.call is Call.ORGANISER:
        called = [view.organiser]
    elif fixture.called_id:
        seat = fixture.seat_of(fixture.called_id)
        called, other = [sides[seat]], sides[seat.other]
    mentions = [wording.mention(party) for party in called]
    to_confirm = [each.at for each in view.offers if each.accepted]
    at = to_confirm[0] if to_confirm and fixture.call is Call.TO_CONFIRM else fixture.agreed_at
    if fixture.call is Call.AGAIN:
        at = started.meet_by or started.deadline
    when = wording.when(at or view.now)
    text = wording.say(CALL[fixture.call], players=mentions, other=other, when=when)
    # A holiday excuses nobody from a match that is about to be played live.
    is_live = view.tournament.options.pace is EventPace.LIVE or fixture.is_at_hand(view.now)
    if not is_live and fixture.call not in (Call.ORGANISER, Call.CANCELLED):
        called = [party for party in called if party.id not in view.on_holiday]
    return text, [user_id for party in called for user_id in party.user_ids]


def _state(wording: Wording, view: FixtureView, fixture: Fixture) -> list[str]:
    tournament = view.tournament
    pace, deadline = tournament.options.pace, fixture.deadline or view.now
    if fixture.undone:
        return [wording.say("fixture.called_off")]
    if fixture.kind:
        return [
            result_line(wording, dict(zip(fixture.entrant_ids, view.sides, strict=True)), fixture)
        ]
    if fixture.is_waiting and tournament.status is Status.PAUSED:
        return [wording.say("fixture.paused")]
    if pace is EventPace.CORRESPONDENCE:
        limit = wording.say("fixture.adjudicated_at", when=wording.moment(deadline))
        return [wording.say("fixture.playing"), limit if fixture.deadline else ""]
    if fixture.match_id:
        return [wording.say("fixture.playing")]
    ready = [view.sides[seat] for seat in Seat if is_ready(tournament, fixture, seat, view.now)]
    told = [wording.say("fixture.is_ready", player=player) for player in ready]
    if pace is EventPace.LIVE:
        return [wording.say("fixture.press_ready", when=wording.when(deadline)), *told]
    told += _proposals(wording, view, fixture)
    if fixture.agreed_at:
        return [wording.say("fixture.agreed", when=wording.moment(fixture.agreed_at)), *told]
    key = "fixture.last_day" if fixture.organiser_asked else "fixture.arrange"
    return [wording.say(key, when=wording.moment(deadline)), *told]


def _proposals(wording: Wording, view: FixtureView, fixture: Fixture) -> list[str]:
    """Returns a line for each thing that one player has proposed and is yet to be agreed."""
    told = []
    for seat in Seat:
        player, other = view.sides[seat], view.sides[seat.other]
        own = [each for each in view.offers if each.entrant_id == fixture.entrant_ids[seat]]
        if times := [wording.when(each.at, "f") for each in own if not each.accepted]:
            told.append(wording.say("fixture.offers", player=player, times=times))
        for when in (wording.when(each.at, "f") for each in own if each.accepted):
            told.append(wording.say("fixture.to_confirm", player=player, other=other, when=when))
        if fixture.cancelling_seat is seat:
            told.append(wording.say("fixture.asks_to_cancel", player=player))
    if told and fixture.agreed_at:
        told.append(small(wording.say("fixture.agreed_stands")))
    return told


def result_line(wording: Wording, parties: Mapping[int, Party], fixture: Fixture) -> str:
    """Describes how a fixture ended. `parties` are by entrant ID."""
    assert fixture.kind is not None
    high, low = sorted((fixture.first_points, fixture.second_points), reverse=True)
    winner = parties.get(fixture.winner_id or 0)
    if fixture.kind is Kind.PLAYED and not high:
        return wording.say("fixture.result_unscored", player=winner)
    return wording.say(RESULT[fixture.kind], player=winner, score=f"{high}–{low}")


def _rows(wording: Wording, view: FixtureView) -> list[Row]:
    fixture = view.fixture
    buttons = [
        Button(wording.say("button.standings"), taps.StandingsPage(fixture.tournament_id, 0))
    ]
    if not fixture.is_waiting or view.tournament.options.pace is EventPace.CORRESPONDENCE:
        return [buttons]
    buttons.insert(0, Button(wording.say("button.ready"), taps.Ready(fixture.id), Tone.GO))
    for at in (each.at for each in view.offers if each.accepted):
        confirm = Button(wording.say("button.confirm"), taps.AcceptTime(fixture.id, at), Tone.MAIN)
        buttons.insert(1, confirm)
    if fixture.agreed_at:
        cancel = taps.AskToCancel(fixture.id, int(fixture.agreed_at))
        buttons.append(Button(wording.say("button.cancel_appointment"), cancel))
    times = {each.at: local_time(wording, each.at, view.zone) for each in view.offers}
    if not times:
        return [buttons]
    accept = [Button(label, taps.AcceptTime(fixture.id, at)) for at, label in times.items()]
    withdraw = [Button(label, taps.WithdrawTime(fixture.id, at)) for at, label in times.items()]
    return [
        buttons,
        Menu("time", wording.say("menu.time"), accept),
        Menu("withdraw", wording.say("menu.withdraw_time"), withdraw),
    ]


def my_match_card(wording: Wording, overview: Overview, user_id: int) -> Card:
    tournament, entry = overview.tournament, overview.entry_of(user_id)
    if entry is None:
        return Card(wording.say("fixture.not_entered"))
    if tournament.status is Status.OPEN:
        return Card(wording.say("fixture.not_drawn"))
    own = [each for each in overview.fixtures if entry.id in (each.first_id, each.second_id)]
    still_open, told = [each for each in own if each.is_open], []
    unopened: list[Button] = []
    for fixture in still_open[:LISTED]:
        other = overview.parties[fixture.opponent_of(entry.id)]
        stage = round_name(wording, overview.competition, fixture.slot)
        link = Link(Where(tournament.server_id, fixture.thread_id or 0), fixture.message_id)
        if fixture.is_unopened(tournament):
            label = plain(wording.name(other))
            unopened.append(Button(label, taps.OpenFixture(fixture.id)))
        else:
            key = "fixture.yours" if fixture.thread_id else "fixture.no_thread"
            if tournament.options.pace is EventPace.IN_PERSON:
                key = "fixture.at_a_board"
            told.append(wording.say(key, stage=stage, other=other, link=link))
    if unopened:
        left = [each for each in still_open if each.is_unopened(tournament)]
        others = [overview.parties[each.opponent_of(entry.id)] for each in left]
        when = wording.moment(min(each.deadline or 0 for each in left))
        by_post = tournament.options.pace is EventPace.CORRESPONDENCE
        told.append(wording.say("fixture.unopened", players=others, when=when))
        told.append(wording.say("fixture.choose_to_begin" if by_post else "fixture.choose"))
    if not still_open:
        for fixture in own[-1:]:
            stage = round_name(wording, overview.competition, fixture.slot)
            told.append(f"{stage}: {result_line(wording, overview.parties, fixture)}")
        going_on = tournament.status in UNDER_WAY and may_play_again(overview.competition, entry.id)
        told.append(wording.say("fixture.none_now" if going_on else "fixture.none_left"))
    if tournament.status is Status.PAUSED:
        told.append(wording.say("refusal.event_paused"))
    standings = Button(wording.say("button.standings"), taps.StandingsPage(tournament.id, 0))
    menus = [Menu("opponent", wording.say("menu.opponent"), unopened)] if unopened else []
    return Card(lines(*told), [*menus, [standings]])
