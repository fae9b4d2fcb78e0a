"""News in an event's channel."""

from dataclasses import replace

from bot.app.core.parties import Settings
from bot.app.tournaments.announcements import LOSERS, PERSONAL, Announcement, News
from bot.app.tournaments.options import EventPace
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
        podium = podium_card(wording, overview.sheet, Settings().theme)
        return replace(podium, rows=[event_buttons(wording, overview)])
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
        absent = wording.say("announce.absent", n=number) if number else ""
        return Card(lines(told, absent), [event_buttons(wording, overview)[:2]])
    if news in PERSONAL:
        return _personal(wording, announcement, told)
    if number and news in _UNDOING:
        told = lines(told, wording.say("announce.undone", n=number))
    if news is News.ADJUDICATED and tournament.options.pace is EventPace.IN_PERSON:
        # At real boards this is how a match that was played gets its result.
        return Card(told)
    if losers := [each for each in players[LOSERS.get(news, slice(0))] if each.user_ids]:
        key = "remedy.add" if news in _PUT_OUT else "remedy.result"
        told = lines(told, wording.say(key, mentions=" ".join(map(wording.mention, losers))))
    return Card(told, ping=[each for loser in losers for each in loser.user_ids])


def _personal(wording: Wording, announcement: Announcement, told: str) -> Card:
    tournament = announcement.overview.tournament
    goes_on = tournament.status in UNDER_WAY
    if announcement.news is News.CALLED_OFF:
        told += " " + wording.say("remedy.undone" if goes_on else "remedy.event_over")
    mine = Button(wording.say("button.my_match"), taps.MyMatch(tournament.id), Tone.MAIN)
    ping = [each for player in announcement.players for each in player.user_ids]
    return Card(told, [[mine]] if goes_on else [], ping=ping)
