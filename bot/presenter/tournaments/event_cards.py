"""An event's own card, its draw, and the list of events."""

from collections.abc import Sequence
from functools import partial

from bot.app.tournaments.latecomers import has_room
from bot.app.tournaments.options import EventPace, Options, Repeat, Seeding
from bot.app.tournaments.overview import Overview
from bot.app.tournaments.tournament import UNDER_WAY, Delay, Status, Tournament
from bot.presenter.cards import (
    TEXT_LIMIT,
    Accent,
    Button,
    Card,
    Menu,
    Panel,
    Row,
    Tone,
    lines,
    paragraphs,
    room_beside,
    small,
)
from bot.presenter.matches.challenges import STAKE, kind_text
from bot.presenter.navigation import page_number, page_of, page_rows
from bot.presenter.tournaments import taps
from bot.presenter.tournaments.names import Names, fitted, round_name
from bot.presenter.wording import Family, Wording, figures
from bot.presenter.wording.markup import escape, printable
from bot.rules.dice import commitment
from bot.tournaments.competition import FEWEST_ENTRANTS, MOST_ENTRANTS, Format, Kind

FORMAT = Family("event.format_", Format)
PACE = Family("event.pace_", EventPace)
REPEAT = Family("event.repeat_", Repeat)
STATUS = Family("event.status_", Status)
DELAY = Family("event.delay_", Delay)

NAMES_ROOM = 600
PAIRINGS_ROOM = 900
MOST_WINNERS = 8
EVENTS_A_PAGE = 5
USUAL_FIELDS = (8, 16)


def event_card(wording: Wording, overview: Overview, now: float) -> Card:
    tournament = overview.tournament
    is_open = tournament.status is Status.OPEN
    text = paragraphs(
        _before_the_draw(wording, overview) if is_open else _since_the_draw(wording, overview),
        _pairings(wording, overview),
        _terms(wording, tournament),
        _lots(wording, overview),
    )
    accents = {Status.OPEN: Accent.INVITATION, Status.RUNNING: Accent.TURN}
    accent = (accents | {Status.FINISHED: Accent.RESULT}).get(tournament.status, Accent.QUIET)
    buttons = event_buttons(wording, overview, now)
    if overview.fixtures:
        buttons.append(Button(wording.say("button.draw"), taps.DrawPage(tournament.id, 1)))
    panel = Panel(accent, text, f"🏆 {escape(tournament.name)}")
    return Card("", [buttons] if buttons else [], panel=panel)


def event_buttons(wording: Wording, overview: Overview, now: float) -> list[Button]:
    tournament = overview.tournament
    number = tournament.id
    join = Button(wording.say("button.join"), taps.Join(number), Tone.GO)
    leave = Button(wording.say("button.leave"), taps.Leave(number, sure=False))
    mine = Button(wording.say("button.my_match"), taps.MyMatch(number), Tone.MAIN)
    standings = Button(wording.say("button.standings"), taps.StandingsPage(number, 0))
    if tournament.status is Status.OPEN:
        check_in = Button(wording.say("button.check_in"), taps.CheckIn(number), Tone.GO)
        return [join, *[check_in] * tournament.checking_in, leave, mine]
    if tournament.status in UNDER_WAY:
        return [mine, standings, *[join] * has_room(overview, now), leave]
    export = Button(wording.say("button.export"), taps.Export(number))
    return [standings, export] if overview.fixtures else []


def _before_the_draw(wording: Wording, overview: Overview) -> str:
    tournament, count = overview.tournament, len(overview.entries)
    starts_at, check_in_at = tournament.starts_at, tournament.check_in_at
    told = [wording.say("event.starts_by_hand")]
    if starts_at:
        told = [wording.say("event.starts", when=wording.moment(starts_at))]
    if tournament.held_until and tournament.held_until > (starts_at or 0):
        until = wording.moment(tournament.held_until)
        told = [wording.say("event.held", fewest=FEWEST_ENTRANTS, until=until)]
    if tournament.checking_in:
        told.append(wording.say("event.check_in_now"))
    elif check_in_at:
        told.append(wording.say("event.check_in_from", when=wording.when(check_in_at, "t")))
    told.append(_estimate(wording, tournament.options, count))
    limit = tournament.options.entry_limit
    entered = str(count) if limit == MOST_ENTRANTS else f"{count}/{limit}"
    heading = wording.say("event.entered", count=entered)
    if count < FEWEST_ENTRANTS:
        heading += " · " + wording.say("event.needs", n=FEWEST_ENTRANTS - count)
    return paragraphs(lines(*told), lines(heading, _names(wording, overview)))


def _estimate(wording: Wording, options: Options, count: int) -> str:
    def takes(entrants: int) -> str:
        return figures.roughly(wording, options.expected_seconds(entrants))

    if options.format is Format.LEAGUE:
        return wording.say("event.season", time=takes(count))
    few, many = (min(field, options.entry_limit) for field in USUAL_FIELDS)
    if count >= FEWEST_ENTRANTS or few == many:
        field = count if count >= FEWEST_ENTRANTS else few
        return wording.say("event.takes", time=takes(field), field=field)
    return wording.say(
        "event.takes_either", time=takes(few), few=few, longer=takes(many), many=many
    )


def _names(wording: Wording, overview: Overview) -> str:
    shown: list[str] = []
    for entry in overview.entries:
        name = wording.name(overview.parties[entry.id]) + " ✓" * entry.checked_in
        if entry.placed_in and overview.tournament.options.format is Format.LEAGUE:
            name = wording.say("league.name_placed", player=name, n=entry.placed_in)
        if room_beside(", ".join([*shown, name])) < TEXT_LIMIT - NAMES_ROOM:
            shown.append(wording.say("event.more", n=len(overview.entries) - len(shown)))
            break
        shown.append(name)
    # With no word before it, a name such as "1." would start a list.
    return "\u200b" + ", ".join(shown) if shown else ""


def _since_the_draw(wording: Wording, overview: Overview) -> str:
    tournament, fixtures = overview.tournament, overview.fixtures
    told = [f"**{wording.say(STATUS[tournament.status])}**"]
    if tournament.status in UNDER_WAY:
        decided = sum(each.kind not in (None, Kind.BYE) for each in fixtures)
        still_open = sum(each.is_open for each in fixtures)
        players = len(overview.entries)
        told.append(wording.say("event.progress", n=players, open=still_open, decided=decided))
        if tournament.season_ends_at and tournament.status is Status.RUNNING:
            told.append(wording.say("league.ends", when=wording.moment(tournament.season_ends_at)))
        told.append(wording.say(DELAY[tournament.delay]) if tournament.delay else "")
    if champions := [overview.parties[each.id] for each in overview.entries if each.champion]:
        names, more = [*map(wording.name, champions[:MOST_WINNERS])], champions[MOST_WINNERS:]
        names += [wording.say("podium.others", n=len(more))] * bool(more)
        told.append(wording.say("event.won_by", players=names))
    return lines(*told)


def _pairings(wording: Wording, overview: Overview) -> str:
    """Lists who is to play whom at real boards, where no thread tells them."""
    if overview.tournament.options.pace is not EventPace.IN_PERSON:
        return ""
    still_open = sorted((f for f in overview.fixtures if f.is_open), key=lambda f: f.round)
    names, competition = Names(wording, overview.sheet, 16), overview.competition
    told: list[str] = []
    for fixture in still_open:
        first, second = map(names.bold, fixture.entrant_ids)
        line = f"{first} – {second} · {round_name(wording, competition, fixture.slot)}"
        if room_beside(*told, line) < TEXT_LIMIT - PAIRINGS_ROOM:
            told.append(wording.say("event.more_pairings"))
            break
        told.append(line)
    return lines(wording.say("event.pairings"), *told) if told else ""


def _terms(wording: Wording, tournament: Tournament) -> str:
    options = tournament.options
    parts = [
        kind_text(wording, options.terms(tournament.name)),
        wording.say("event.final", n=options.final_length) if options.final_length else "",
        wording.say("event.rounds", n=options.rounds) if options.rounds else "",
        wording.say(STAKE[options.terms(tournament.name).stake]),
        wording.say(REPEAT[options.repeat]) if options.repeat else "",
    ]
    return lines(
        wording.say(FORMAT[options.format], lives=options.lives),
        _pace(wording, options),
        " · ".join(filter(None, parts)),
    )


def _pace(wording: Wording, options: Options) -> str:
    """A league's matches are due at the season's end, however late they begin or it is moved."""
    in_league = options.format is Format.LEAGUE
    if in_league and options.pace is EventPace.APPOINTMENT:
        return wording.say("league.by_appointment")
    allowed = figures.exactly(wording, options.time_allowed) if options.time_allowed else ""
    told = wording.say(PACE[options.pace], time=allowed)
    if options.pace is not EventPace.CORRESPONDENCE or not allowed:
        return told
    if in_league:
        return lines(told, wording.say("league.adjudicated_at_end"))
    return lines(told, wording.say("event.adjudicated_after", time=allowed))


def _lots(wording: Wording, overview: Overview) -> str:
    """The hash is shown before the draw, and the secret beside it afterwards."""
    tournament = overview.tournament
    by_rating = tournament.options.seeding is Seeding.RATING
    seeds = wording.say("event.seeds_rating" if by_rating else "event.seeds_lots")
    told = [small(f"{seeds} " + wording.say("event.lots", hash=commitment(tournament.secret)))]
    if overview.fixtures:
        told.append(small(wording.say("event.secret", secret=tournament.secret.hex())))
    return lines(*told)


def event_label(wording: Wording, tournament: Tournament) -> str:
    return (
        f"#{tournament.id} {printable(tournament.name)} · {wording.say(STATUS[tournament.status])}"
    )


def events_card(wording: Wording, events: Sequence[Tournament], page: int) -> Card:
    """Lists the events: those that are running, then those to come, then those past."""
    if not events:
        return Card(wording.say("refusal.no_event"))
    events = sorted(events, key=lambda each: (each.status not in UNDER_WAY, bool(each.ended_at)))
    shown, page, pages = page_of(events, page, EVENTS_A_PAGE)
    told = []
    for each in shown:
        moment = each.ended_at or (each.starts_at if each.status is Status.OPEN else None)
        details = [wording.say(STATUS[each.status]), wording.when(moment, "f") if moment else ""]
        told.append(f"`#{each.id}` **{escape(each.name)}**")
        told.append(small(" · ".join(filter(None, [*details, wording.link(each.link)]))))
    options = [Button(event_label(wording, each)[:100], taps.OpenEvent(each.id)) for each in shown]
    rows: list[Row] = [Menu("event", wording.say("menu.event"), options)]
    told.append(page_number(wording, page, pages))
    rows = page_rows(wording, page, pages, taps.EventsPage, rows)
    return Card("", rows, panel=Panel(Accent.QUIET, lines(*told), wording.say("event.list")))


DRAW_ROWS = 16


def draw_card(wording: Wording, overview: Overview, page: int) -> Card:
    """Lists the entrants with their numbers and seeds, from which anyone can check the lots."""
    tournament = overview.tournament
    drawn = list(enumerate((each for each in overview.entries if not each.late), 1))
    shown, page, pages = page_of(drawn, page, DRAW_ROWS)
    rows = page_rows(wording, page, pages, partial(taps.DrawPage, tournament.id))

    def card(names: Names) -> Card:
        told = [
            wording.say("draw.row", number=number, player=names.bold(entry.id), seed=entry.seed)
            for number, entry in shown
        ]
        text = lines(
            wording.say("draw.order"),
            *told,
            small(wording.say("draw.recipe")),
            small(wording.say("event.secret", secret=tournament.secret.hex())),
            page_number(wording, page, pages),
        )
        panel = Panel(Accent.QUIET, text, escape(tournament.name))
        return Card("", rows, panel=panel)

    return fitted(wording, overview.sheet, card)
