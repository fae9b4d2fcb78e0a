"""Stored names are kept current, and namesakes are told apart."""

from bot.app.matches import archive, loading
from data.club import players
from tests.bot.discord_ui.tournaments.event import Event


def alexes(world):
    return [world.guild.member("Alex", username=name) for name in ("alex1", "alex2")]


def has_both(text):
    text = text.replace("\\", "")
    return "Alex (alex1)" in text and "Alex (alex2)" in text


async def stored(world, member):
    return await players.find(world.db.reader, world.guild.id, member.id)


async def test_any_command_refreshes_a_stored_name_and_writes_only_then(world, monkeypatch):
    await world.quick_win(world.alice, world.bob)
    renamed, rename = [], players.rename
    monkeypatch.setattr(players, "rename", lambda *args: renamed.append(args[3]) or rename(*args))
    world.alice.name = "Alicia"
    for member in (world.alice, world.alice, world.bob, world.carol):
        await world.command(member, "help")
    assert renamed == ["Alicia"] == [(await stored(world, world.alice)).name]
    assert await stored(world, world.carol) is None


async def test_a_rename_that_arrives_after_forgetting_stores_nothing(world):
    await world.quick_win(world.alice, world.bob)
    player = await stored(world, world.alice)
    async with world.db.transaction() as db:
        await players.erase(db, player.id)
        await players.rename(db, world.guild.id, world.alice.id, "Alicia", "alicia")
    await world.command(world.alice, "help")
    assert await stored(world, world.alice) is None
    assert (await players.get(world.db.reader, world.guild.id, player.id)).name == ""


async def test_namesakes_at_one_board_and_in_its_record(world):
    first, second = alexes(world)
    await world.under_way((first, second))
    assert has_both(world.board.text + world.board.attachments[0].description)
    await world.command(second, "resign", level="backgammon")
    table = await loading.load(world.db.reader, 1)
    record = archive.record_file(table, await loading.events_of(world.db.reader, table))
    assert has_both(record.content.decode())


async def test_namesakes_in_an_event(world):
    event = Event(world)
    event.players = alexes(world)
    world.members += event.players
    await event.start(4, format="knockout", length=1)
    assert has_both(" ".join(row["player"] for row in await event.sheet("standings.csv")))
    standings = await event.command("standings")
    assert has_both(standings.text + standings.attachments[0].description)


async def test_namesakes_in_a_history_and_a_leaderboard(world):
    for alex in alexes(world):
        await world.quick_win(alex, world.alice)
    assert has_both((await world.command(world.alice, "history")).message.text)
    leaderboard = (await world.command(world.alice, "leaderboard")).message
    assert has_both(leaderboard.attachments[0].description)


async def test_namesakes_in_a_list_of_games(world):
    for alex in alexes(world):
        await world.under_way((alex, world.alice))
    assert has_both((await world.command(world.alice, "games")).message.text)
