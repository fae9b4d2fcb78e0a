"""What a league posts as its season runs out."""

from bot.app.tournaments.fixtures.fixture import Fixture
from bot.app.tournaments.reminders import Notice, SeasonPost
from bot.presenter.cards import Button, Card, Tone, lines, room_beside
from bot.presenter.tournaments import taps
from bot.presenter.tournaments.names import Names
from bot.presenter.wording import Family, Wording
from bot.presenter.wording.markup import escape

NOTICE = Family("league.", Notice)

_LONGEST_NAME = 16
_ROOM_FOR_THE_REST = 120


def season_card(wording: Wording, post: SeasonPost) -> Card:
    league = post.overview.tournament
    when = league.season_ends_at or 0
    if post.notice is Notice.OVERDUE:
        when = min(each.deadline or when for each in post.fixtures)
    told = [
        wording.say(
            NOTICE[post.notice],
            event=f"**{escape(league.name)}**",
            mentions=" ".join(map(wording.mention, post.called)),
            when=wording.moment(when),
        )
    ]
    names = Names(wording, post.overview.sheet, _LONGEST_NAME)
    for at, fixture in enumerate(post.fixtures):
        line = _pair(names, fixture)
        if room_beside(lines(*told, line)) < _ROOM_FOR_THE_REST:
            told.append(wording.say("event.more", n=len(post.fixtures) - at))
            break
        told.append(line)
    buttons = [Button(wording.say("button.standings"), taps.StandingsPage(league.id, 0))]
    if post.notice is Notice.MATCHES_LEFT:
        buttons.insert(
            0, Button(wording.say("button.my_match"), taps.MyMatch(league.id), Tone.MAIN)
        )
    ping = [user_id for party in post.called for user_id in party.user_ids]
    return Card(lines(*told), [buttons], ping=ping)


def _pair(names: Names, fixture: Fixture) -> str:
    wording, pair = names.wording, "• " + " – ".join(map(names.written, fixture.entrant_ids))
    if fixture.match_id:
        return f"{pair} · {wording.say('league.being_played')}"
    if fixture.agreed_at:
        return f"{pair} · {wording.say('agenda.agreed', when=wording.when(fixture.agreed_at, 'f'))}"
    return pair
