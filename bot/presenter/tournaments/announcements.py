"""News in an event's channel."""

from dataclasses import replace

from bot.app.core.parties import Settings
from bot.app.tournaments.announcements import LOSERS, PERSONAL, Announcement, News
from bot.app.tournaments.options import EventPace
from bot.app.tournaments.overview import Overview
from bot.app.tournaments.tournament import UNDER_WAY
from bot.presenter.cards import Button, Card, Tone, lines
from bot.presenter.tournaments import taps
from bot.presenter.tournaments.edits import edited_card
from bot.presenter.tournaments.event_cards import DELAY, event_buttons
from bot.presenter.tournaments.places.bracket_pages import final_result
from bot.presenter.tournaments.places.podium import podium_card
from bot.presenter.wording import Family, Wording, figures
from bot.presenter.wording.markup import escape
from bot.tournaments.competition import FEWEST_ENTRANTS

NEWS = Family("announce.", [news for news in News if news is not News.FINISHED])

_PUT_OUT = (News.TWO_NO_SHOWS, News.REMOVED, News.REPLACED)
_UNDOING = (News.ADJUDICATED, News.FORFEIT, News.DOUBLE_FORFEIT, News.REPLAY, News.VOID_REPLAYED)


def announcement_card(wording: Wording, announcement: Announcement) -> Card:
    news, overview, players = announcement.news, announcement.overview, announcement.players
    tournament, number = overview.tournament, announcement.number
    if news is News.FINISHED:
        return finished_card(wording, overview, announcement.now)
    told = wording.say(
        NEWS[news],
        event=f"**{escape(tournament.name)}**",
        author=announcement.author,
        first=next(iter(players), None),
        second=players[-1] if players else None,
        mentions=" ".join(map(wording.mention, players)),
        when=wording.moment(tournament.starts_at or 0),
        time=figures.exactly(wording, number),
        why=wording.say(DELAY[tournament.delay]) if tournament.delay else "",
        count=len(overview.entries),
        fewest=FEWEST_ENTRANTS,
        until=wording.moment(tournament.held_until or 0),
    )
    if news in (News.EDITED, News.EDITED_TO_COME):
        return edited_card(wording, told, announcement)
    if news is News.CHECK_IN:
        button = Button(wording.say("button.check_in"), taps.CheckIn(tournament.id), Tone.GO)
        return Card(told, [[button]], ping=[each for p in players for each in p.user_ids])
    if news is News.FINAL_WON:
        return Card(
            lines(told, final_result(wording, overview.sheet), wording.say("announce.goes_on"))
        )
    if news is News.STARTED:
        told = lines(told, wording.say("announce.follow", link=wording.link(tournament.link)))
    if news in (News.STARTED, News.SHORT_FIELD):
        return _at_the_start(wording, announcement, told)
    if news in PERSONAL:
        return _personal(wording, announcement, told)
    if news in (News.EXTENDED, News.RESUMED) and tournament.season_ends_at:
        ends = wording.moment(tournament.season_ends_at)
        told = lines(told, wording.say("league.ends", when=ends))
    if news in (News.CANCELLED, News.CANCELLED_ONCE) and players:
        mentions = " ".join(map(wording.mention, players))
        told = lines(told, wording.say("announce.nothing_to_play", mentions=mentions))
        return Card(told, ping=[each for player in players for each in player.user_ids])
    if number and news in _UNDOING:
        told = lines(told, wording.say("announce.undone", n=number))
    if news is News.ADJUDICATED and tournament.options.pace is EventPace.IN_PERSON:
        # At real boards this is how a match that was played gets its result.
        return Card(told)
    if losers := [each for each in players[LOSERS.get(news, slice(0))] if each.user_ids]:
        key = "remedy.add" if news in _PUT_OUT else "remedy.result"
        told = lines(told, wording.say(key, mentions=" ".join(map(wording.mention, losers))))
    return Card(told, ping=[each for loser in losers for each in loser.user_ids])


def finished_card(wording: Wording, overview: Overview, now: float) -> Card:
    podium = podium_card(wording, overview.sheet, Settings().theme)
    return replace(podium, rows=[event_buttons(wording, overview, now)])


def _personal(wording: Wording, announcement: Announcement, told: str) -> Card:
    tournament = announcement.overview.tournament
    goes_on = tournament.status in UNDER_WAY and not tournament.ended_early
    if announcement.news is News.CALLED_OFF:
        told += " " + wording.say("remedy.undone" if goes_on else "remedy.event_over")
    mine = Button(wording.say("button.my_match"), taps.MyMatch(tournament.id), Tone.MAIN)
    ping = [each for player in announcement.players for each in player.user_ids]
    return Card(told, [[mine]] if goes_on else [], ping=ping)


def _at_the_start(wording: Wording, announcement: Announcement, told: str) -> Card:
    """The organiser is pinged if the field is short, or if someone has not checked in."""
    overview, organiser = announcement.overview, announcement.author
    buttons = event_buttons(wording, overview, announcement.now)
    join = [each for each in buttons if isinstance(each.tap, taps.Join)]
    is_short = announcement.news is News.SHORT_FIELD
    row = join if is_short else buttons[:2]
    if organiser is None or not (announcement.players or is_short):
        return Card(told, [row] if row else [])
    names = [wording.name(each) for each in announcement.players]
    if more := announcement.number - len(names):
        names.append(wording.say("podium.others", n=more))
    text = lines(
        told,
        wording.say("announce.not_checked_in", players=names) if names else "",
        wording.say("announce.may_enter_late") if names and join and not is_short else "",
        wording.say("announce.organiser_may_add", organiser=wording.mention(organiser)),
    )
    row += [each for each in join if each not in row]
    return Card(text, [row] if row else [], ping=list(organiser.user_ids))
