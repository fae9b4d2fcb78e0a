"""One of everything that came after the first release, for the released database."""

from dataclasses import replace
from functools import partial
from urllib.parse import parse_qs, urlsplit

from bot.app import outbox, sign_ins
from bot.app.admin import downtime
from bot.app.core.places import Shards
from bot.app.drills import drilling
from bot.app.groups import group as groups
from bot.app.groups.chouettes import joining as chouettes
from bot.app.groups.chouettes import playing
from bot.app.groups.teams import joining as teams
from bot.app.groups.teams import voting
from bot.app.groups.teams.options import TeamOptions
from bot.app.hosting import notes
from bot.app.matches import archive, loading, turns
from bot.app.puzzles import answering, daily, preparing, schedule
from bot.app.sign_ins import Links
from bot.app.study import reviews
from bot.app.tournaments import advancing, creating, entering, finding
from bot.app.tournaments.fixtures import appointments, delivery, meeting
from bot.app.tournaments.fixtures.fixture import FIXTURE_CARD
from bot.app.tournaments.options import EventPace, Options
from bot.app.tournaments.organising import schedule as organising
from bot.app.tournaments.organising.organiser import Organiser
from bot.app.tournaments.reports import reporting
from bot.app.tournaments.reports.claims import Claim
from bot.groups.chouette.moves import Follow
from bot.groups.votes import VotePace
from bot.rules import legal_plays
from bot.rules.actions import AnswerResignation, Forfeit, Move, Resign, RollDice
from bot.rules.events import Ending
from bot.rules.match import Level, Phase
from bot.tournaments.competition import Format
from data.club import players as conduct
from data.club import standings
from tests.bot.app.people import SERVER, add_progress_note, caller, show
from tests.bot.discord_ui.puzzles import stock
from tests.games import random_action

# Others than those of the two-player matches, whose open games the tests count.
CLUB = [caller(number) for number in range(11, 15)]


def at(channel_id, who):
    return replace(who, channel_id=channel_id)


async def _open_fixtures(services, event_id):
    """Each in its thread, with its card shown, and its two players there."""
    await advancing.advance(services, event_id)
    event, found = await finding.overview(services, event_id, None), []
    for fixture in (each for each in event.fixtures if each.is_open):
        thread_id = 1000 + fixture.id
        await delivery.thread_opened(services, fixture.id, thread_id)
        entry = await FIXTURE_CARD.first(services.db.reader, fixture.id)
        view = await delivery.view(services, fixture.id)
        delivered = partial(delivery.shown, services, view.fixture)
        card = FIXTURE_CARD, entry, view.thread, 2000 + fixture.id
        await outbox.shown(services, *card, delivered=delivered)
        players = [at(thread_id, caller(event.parties[e].user_id)) for e in fixture.entrant_ids]
        found.append((fixture.id, *players))
    return found


async def _event(services, name, **options):
    event_id = await creating.create(services, caller(1), name, Options(length=1, **options))
    for player in CLUB:
        await entering.join(services, player, event_id)
    await organising.start(services, Organiser(caller(1), True), event_id, sure=True)
    return event_id


async def _begin(services, fixture_id, *players):
    for player in players:
        await meeting.ready(services, player, fixture_id)


async def _play(services, fixture_id, winner, loser):
    await _begin(services, fixture_id, winner, loser)
    await turns.act(services, loser, Forfeit(Ending.LEFT))


async def add_events(services):
    finished = await _event(services, "Winter Cup", format=Format.KNOCKOUT, rated=False)
    while fixtures := await _open_fixtures(services, finished):
        for fixture in fixtures:
            await _play(services, *fixture)

    midway = await _event(services, "Friday Swiss", format=Format.SWISS, rated=False)
    first, second = await _open_fixtures(services, midway)
    await _play(services, *first)
    await _begin(services, *second)

    league = await _event(services, "League", format=Format.LEAGUE, pace=EventPace.APPOINTMENT)
    (fixture_id, player, _), *_ = await _open_fixtures(services, league)
    await organising.extend(services, Organiser(caller(1), True), league, 3600, player.person)
    tomorrow = int(services.now()) + 86400
    await appointments.offer(services, player, fixture_id, [tomorrow, tomorrow + 3600])


async def add_report(services):
    """It waits to be confirmed."""
    winner, loser = caller(15), caller(16)
    await reporting.make(services, winner, Claim(winner.person, loser.person, 5, "5-3"), False)


async def add_group_tables(services, rng):
    await _team_game(services, rng)
    await _chouette(services)
    await chouettes.open_chouette(services, at(10, CLUB[0]))


async def _team_game(services, rng):
    """One vote has closed, and the next has a ballot."""
    players = [at(8, each) for each in CLUB]
    lobby = await teams.open_game(services, players[0], TeamOptions(None, 0, VotePace.SLOW))
    sides = {0: [players[0]], 1: []}
    for player in players[1:]:
        sides[await teams.join(services, player, lobby.group.id, None)].append(player)
    table = await teams.start(services, players[0], lobby.group.id, 3000)
    for voters in (2, 1):
        table = await loading.load(services.db.reader, table.id)
        for voter in sides[table.match.actor][:voters]:
            await voting.cast(services, voter, table.ref, random_action(table.match, rng, 0, 0))
        await voting.attend(services, lobby.group)


async def _chouette(services):
    """Two games have ended. In the third, someone has their own cube and has suggested a play."""
    players = [at(9, each) for each in CLUB]
    group_id = (await chouettes.open_chouette(services, players[0])).group.id
    for player in players[1:]:
        await chouettes.join(services, player, group_id)
    await chouettes.start(services, players[0], group_id, 3001)

    async def now():
        group = await groups.load(services.db.reader, group_id)
        return await playing.seated(services, players[0], group.match_id)

    def who(player_id):
        return at(9, caller(seated.parties[player_id].user_id))

    async def act(player_id, action):
        await playing.act(services, who(player_id), seated.table.id, None, action)

    def a_play():
        return Move(str(legal_plays(seated.table.match.position, seated.table.match.roll)[0]))

    for _ in range(2):
        seated = await now()
        await act(seated.game.box, Resign(Level.SINGLE))
        while not (seated := await now()).game.over:
            await act(seated.game.awaited(seated.table.match)[0], AnswerResignation(True))
        for player_id in seated.sitting.order[:2]:
            await chouettes.agree(services, who(player_id), seated.table.id, to_end=False)
    while True:
        seated = await now()
        awaited, to_move = seated.game.awaited(seated.table.match), seated.table.match.phase
        if to_move is Phase.MOVE and awaited == [seated.game.captain]:
            break
        await act(awaited[0], a_play() if to_move is Phase.MOVE else RollDice())
    crew = seated.game.stakes[-1].player
    await act(crew, Follow(False))
    await playing.suggest(services, who(crew), (await now()).ref, a_play())


async def add_study(services, reviewed_id):
    ana, ben = caller(1), caller(2)
    await schedule.post_daily(services, ana, 7, None)
    await preparing.keep(services, SERVER, stock.play_puzzle())
    puzzle = await daily.today(services, SERVER)
    for player, play in ((ana, stock.BEST), (ben, stock.POOR)):
        await answering.answer(services, player, puzzle, play)

    question = await drilling.next_question(services, ana)
    if not isinstance(question, drilling.DrillQuestion):
        raise SystemExit("These dice gave Player 1 no mistake to drill. Run it again.")
    match = question.mistake.match
    play = match.roll and str(legal_plays(match.position, match.roll)[0])
    cube = "take" if match.phase is Phase.DOUBLED else "double"
    await drilling.answer(services, ana, question.asking, play or cube)

    _, record = await archive.download(services, ana, reviewed_id)
    subject = await reviews.of_file(services, ana, record.content)
    review = await services.reviews.start(subject.key, subject.turns, subject.winner).task
    await reviews.save(services, ana, subject, review)


async def add_sign_in(services, watched_id):
    link = services[Links].make(replace(caller(2), viewable=[8, 9]), watched_id)
    await sign_ins.sign_in(services, parse_qs(urlsplit(link).fragment)["key"][0])


async def add_unfinished_work(services, reviewed_id):
    """What a kill leaves for the next start, and the host's own notes."""
    player = await caller(11).player(services.db.reader)
    table, _ = await loading.find(services.db.reader, caller(1))
    for message_id in (4000, 4001):
        await show(services, table, message_id)
    async with services.db.transaction() as db:
        await conduct.note_help(db, reviewed_id + 1, (await caller(3).player(db)).id)
        await standings.ask_recount(db, SERVER, 1)
        token, until = "a made-up interaction token", services.now() + 600
        await add_progress_note(db, SERVER, player.id, 4002, token, until)
    await notes.remember(services, "example", "a note of the host's")
    await downtime.keep_time(services, Shards(1, (0,)), {})
