"""What people would find in a database, read the way the bot reads it."""

import hashlib
import json
from dataclasses import replace

from bot.app.core import codec
from bot.app.core import settings as preferences
from bot.app.core.parties import parties_by_id
from bot.app.groups import group as groups
from bot.app.groups.chouettes import scoring
from bot.app.groups.chouettes.sitting import Sitting
from bot.app.groups.teams import voting
from bot.app.matches import clocks, loading
from bot.app.matches.terms import GroupKind
from bot.app.puzzles import answering, daily
from bot.app.ranking.leaderboard import LeaderboardView, leaderboard
from bot.app.study import replays, reviews
from bot.app.tournaments import finding
from bot.app.tournaments.announcements import ANNOUNCEMENT
from bot.engine.grading import Decision
from bot.groups.chouette.game import Game
from bot.records.ids.gnubg_id import write_gnubg_id
from bot.rules.events import evolve
from data.play import fixtures
from tests.bot.app.people import SERVER, caller


async def _match(db, match_id):
    stored = await loading.stored(db, match_id)
    players = [player and player.name for player in (stored.challenger, stored.opponent)]
    found = f"{stored.row.status} {players} to {stored.row.length}, {stored.row.clock}"
    if stored.row.state is None:
        return found
    table = loading.table_from(stored)
    match, moments = table.terms.start, hashlib.sha256()
    for event in await loading.events_of(db, table):
        match = evolve(match, event)
        moments.update(write_gnubg_id(match).encode())
    assert match == table.match
    return (
        f"{found}: {write_gnubg_id(match)} by {moments.hexdigest()[:16]},"
        f" next roll {table.dice(match.rolls_drawn)}, deadline {clocks.deadline(table, 0)}"
    )


async def ids_in(db, table, server):
    sql = f"SELECT id FROM {table} WHERE server_id = ? ORDER BY id"
    return [row[0] for row in await db.run(sql, server)]


async def _event(services, ana, event_id):
    db, event = services.db.reader, await finding.overview(services, event_id, ana)
    name = {None: None} | {entrant: party.name for entrant, party in event.parties.items()}
    lines = [f"{event.tournament.name}: {event.tournament.status}"]
    for each in event.fixtures:
        offers = [(name[by], at) for by, at, _ in await fixtures.offers(db, each.id)]
        lines.append(
            f"{name[each.first_id]} v {name[each.second_id]}: {each.kind} {name[each.winner_id]},"
            f" calling {name[each.called_id]}, offers {offers}"
        )
    for entry in await ANNOUNCEMENT.all_about(db, event_id):
        news, author, players = (entry.facts[key] for key in ("news", "author", "players"))
        named = await _names(db, ana, [author] * bool(author) + players)
        lines.append(f"{news} {named}")
    return lines


async def _names(db, ana, player_ids):
    parties = await parties_by_id(db, ana.server_id, player_ids)
    return [parties[each].name for each in player_ids]


async def _group(services, ana, group_id):
    db = services.db.reader
    group = await groups.load(db, group_id)
    members = [party.name for _, party in await groups.members_of(db, group)]
    lines = [f"{group.kind} {group.stage} {members}"]
    if group.kind is GroupKind.TEAM:
        table = await loading.load(db, group.match_id)
        for each in (await voting.open_vote(db, group, table)).vote.ballots:
            lines.append(f"{await _names(db, ana, [each.voter])} for {each.choice}")
        return lines
    sitting = Sitting.of(group)
    sql = "SELECT stakes FROM chouette_games WHERE group_id = ? ORDER BY number"
    games = [codec.read(text, Game) for (text,) in await db.run(sql, group_id)]
    for players in (
        *(sitting.order, sitting.own_cubes, [player for player, _ in sitting.suggestions]),
        *(report.players for report in sitting.reports),
        *(game.players for game in (*games, sitting.game) if game),
    ):
        lines.append(str(await _names(db, ana, players)))
    sheet = await scoring.score_sheet(services, ana, group_id)
    return lines + [f"{s.game} {s.player.name} {s.role} {s.cube} {s.points}" for s in sheet]


async def _puzzle(services, ana, puzzle_id):
    puzzle = await daily.load(services, ana.server_id, puzzle_id)
    answered = (await answering.look(services, ana, puzzle)).answered
    return f"{puzzle.number}: {answered.points} points, streak {answered.streak}"


async def _upload(services, ana, upload_id):
    replay = await replays.load(services, ana, replays.Source(True, upload_id))
    return f"{[player.name for player in replay.players]} in {len(replay.moments)} moments"


async def _sign_ins(db, server_id):
    sql = """SELECT name, heard_at, channels, hash, match_id FROM sign_ins
        JOIN visitors USING (player_id) JOIN visited_tables USING (player_id)
        JOIN players p ON p.id = player_id WHERE p.server_id = ?"""
    return [
        f"{name} at {heard_at} in {channels} by {digest.hex()[:8]}: {await _match(db, match_id)}"
        for name, heard_at, channels, digest, match_id in await db.run(sql, server_id)
    ]


async def _later_features(services, ana):
    """Each is left out where there is none, as in the first release."""
    db, found = services.db.reader, {}
    for table, read in (
        ("tournaments", _event),
        ("group_tables", _group),
        ("puzzles", _puzzle),
        ("uploads", _upload),
    ):
        ids = await ids_in(db, table, ana.server_id)
        found[table] = [await read(services, ana, each) for each in ids]
    sql = "SELECT body, answers FROM drills WHERE player_id = ? ORDER BY id"
    found["drills"] = [
        f"{write_gnubg_id(codec.read(body, Decision).match)} {answers}"
        for body, answers in await db.run(sql, (await ana.player(db)).id)
    ]
    found["sign-ins"] = await _sign_ins(db, ana.server_id)
    return {name: each for name, each in found.items() if each}


async def contents(services, server=SERVER):
    """It names no row ID, so it is the same after a move that renumbers."""
    db = services.db.reader
    channels = await db.run("SELECT channel_id FROM group_tables")
    ana = replace(caller(1, server), viewable=[row[0] for row in channels])
    match_ids = await ids_in(db, "matches", server)
    reviewed = await reviews.stored(services, await reviews.of_match(services, ana, match_ids[0]))
    review = (await reviews.load(services, ana, reviewed.id)).review
    settings, server = (
        (await preferences.of_person(services, ana)).settings,
        await preferences.of_server(services, ana),
    )
    found = {
        "matches": [await _match(db, n) for n in match_ids],
        "seasons": [
            [
                f"{rank} {player.name} {s.rating:.4f} {s.wins}-{s.losses} {s.points} {s.opponents}"
                for rank, player, s, *_ in (
                    await leaderboard(services, ana, LeaderboardView(season=season))
                ).rows
            ]
            for season in (1, 2)
        ],
        "review": [f"{each.ratings['pr']:.3f} {each.luck:.3f}" for each in review.players],
        "errors": [f"{write_gnubg_id(each.match)} {each.choice}" for each in review.errors],
        "settings": [
            settings.theme,
            settings.quick,
            settings.language,
            server.language,
            server.threads,
        ],
    }
    return json.loads(json.dumps(found | await _later_features(services, ana)))
