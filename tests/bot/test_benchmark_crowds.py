"""The benchmarks fill a database with their own SQL, which a change of schema must not break."""

from benchmarks import crowds


async def test_finished_matches_rank_every_player(world):
    await world.begin()
    await crowds.finished_matches(world.services, world.guild.id, size=30)
    assert await world.db.reader.value("SELECT count(*) FROM results") == 60
    assert "Player " in (await world.command(world.alice, "leaderboard")).message.text


async def test_open_matches_outlast_a_start(world):
    await world.begin()
    async with world.db.transaction() as db:
        await db.run("DELETE FROM heartbeats")
    await crowds.open_matches(world.services, world.guild.id, 5)
    await world.restart()
    playing = "SELECT count(*) FROM matches WHERE status = 'playing'"
    assert await world.db.reader.value(playing) == 6
