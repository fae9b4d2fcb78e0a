"""`/forget` does to each thing what docs/privacy.md says."""

from bot.app import sign_ins
from bot.app.matches.table import Status
from data.club import players
from tests.bot.app.people import add_progress_note
from tests.bot.discord_ui.commands.study.test_drills import BOBS, THREE_ONE
from tests.bot.discord_ui.commands.study.test_reviews import reviewed_win
from tests.bot.discord_ui.puzzles.stock import BEST, answer, stock
from tests.bot.discord_ui.tournaments.event import Event
from tests.bot.records.mat.test_reader import SAMPLE
from tests.fake_discord.attachments import Upload
from tests.games import scripted
from tests.marks import needs_engine

NAME, USERNAME = "Zenobia Quill", "zquill_1987"

DELETED = {
    "assisted",
    "ballots",
    "drill_sources",
    "drills",
    "holiday_days",
    "members",
    "outbox",
    "puzzle_answers",
    "reviews",
    "seats",
    "uploads",
    "visitors",
}
KEPT_NAMELESS = {
    "chouette_scores",
    "entrants",
    "matches",
    "reports",
    "results",
    "standings",
    "starting_ratings",
    "tournaments",
}

_REFERENCES = """SELECT tables.name, keys."from"
    FROM sqlite_master AS tables, pragma_foreign_key_list(tables.name) AS keys
    WHERE tables.type = 'table' AND keys."table" = 'players'"""


async def tables_naming(db, player_id):
    return {
        table
        for table, column in await db.run(_REFERENCES)
        if await db.run(f"SELECT 1 FROM {table} WHERE {column} = ?", player_id)
    }


async def everything(db):
    names = await db.run("SELECT name FROM sqlite_master WHERE type = 'table'")
    return repr([await db.run(f"SELECT * FROM {name}") for (name,) in names])


async def group_table(world, command, **options):
    """In a channel of its own, where Alice has 6-1 to play."""
    world.use_dice(scripted(61, 31))
    channel = world.guild.channel(command)
    lobby = (await world.command(world.alice, command, channel, **options)).message
    for member in (world.bob, world.carol):
        await world.click(member, lobby, "Join")
    await world.click(world.alice, lobby, "Start")
    await world.settled()
    return channel


async def use_every_feature(world):
    alice = world.alice
    await world.command(alice, "settings", theme="midnight", auto_roll=True, language="en")
    await reviewed_win(world, [THREE_ONE, BOBS])
    await world.command(alice, "drill")
    await world.command(alice, "review", file=Upload("a", SAMPLE.replace("Ann", NAME).encode()))
    sheet = Upload("a.csv", f"id,rating\n{alice.id},1600".encode())
    question = (await world.command(world.admin, "admin import", file=sheet)).message
    await world.click(world.admin, question, "Import")
    await stock(world)
    await answer(world, alice, BEST)

    await world.under_way(rated=False)
    await world.command(alice, "hint")
    world.services[sign_ins.Links].address = "https://bg.example.com"
    link = (await world.command(alice, "open")).message.button("Open board").url
    await sign_ins.sign_in(world.services, link.partition("key=")[2].partition("&")[0])
    await world.command(alice, "challenge", world.guild.channel("open"))

    await world.command(alice, "move", await group_table(world, "team", versus=True), play=BEST)
    await world.command(alice, "resign", await group_table(world, "chouette"), level="backgammon")
    await world.command(alice, "team", world.guild.channel("lobby"))

    await world.command(alice, "report", opponent=world.bob, winner=alice, length=5)

    event = Event(world)
    event.players = list(world.members)
    await event.start(format="knockout", pace="appointment")
    await event.command("offer", alice, times="in 2 days")
    await event.command("create", alice, name="Her own")
    await world.command(alice, "holiday", days=1)

    player = await players.find(world.db.reader, world.guild.id, alice.id)
    later = world.time() + 600
    async with world.db.transaction() as db:
        await players.update(db, player.id, walked_out_at=world.time(), barred_until=later)
        await add_progress_note(db, world.guild.id, player.id, 1, "t", later, at=later)
    return player.id


@needs_engine
async def test_nothing_names_someone_who_used_every_feature_and_was_forgotten(world):
    world.alice = world.members[0] = world.guild.member(NAME, username=USERNAME, manage_events=True)
    db, traces = world.db.reader, [NAME, USERNAME, str(world.alice.id)]
    player_id = await use_every_feature(world)
    # A new table about a person fails here until it is listed, and filled above.
    assert {table for table, _ in await db.run(_REFERENCES)} == DELETED | KEPT_NAMELESS
    assert await tables_naming(db, player_id) == DELETED | KEPT_NAMELESS
    assert await db.run("SELECT 1 FROM offers")
    before = await everything(db)
    assert all(trace in before for trace in traces)

    question = (await world.command(world.alice, "forget")).message
    await world.click(world.alice, question, question.buttons[0])
    await world.settled(5)

    after = await everything(db)
    assert [trace for trace in traces if trace in after] == []
    assert await tables_naming(db, player_id) == KEPT_NAMELESS
    assert await db.run("SELECT 1 FROM offers") == []
    assert await db.run("SELECT 1 FROM standings WHERE player_id = ? AND listed", player_id) == []
    statuses = await db.run("SELECT status FROM matches WHERE challenger_id = ?", player_id)
    assert set(statuses) == {(Status.FINISHED,), (Status.WITHDRAWN,)}
    (row,) = await db.named("SELECT * FROM players WHERE id = ?", player_id)
    assert {column: row[column] for column in dict(row) if row[column]} == {
        "id": player_id,
        "server_id": world.guild.id,
        "theme": "club",
        "name_on_page": 1,
    }

    await world.stop()
    on_disk = b"".join(file.read_bytes() for file in world.path.parent.glob("games.db*"))
    await world.start()
    for trace in (NAME.encode(), USERNAME.encode(), world.alice.id.to_bytes(8)):
        assert trace not in on_disk
