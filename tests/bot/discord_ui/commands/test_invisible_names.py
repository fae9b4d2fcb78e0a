"""Someone whose display name cannot be seen goes by their username."""

FILLER = "\u3164\u2800"


async def test_in_a_thread_s_name_and_its_messages(world):
    ghost = world.guild.member(FILLER, username="ghost")
    await world.command(world.admin, "admin threads", enabled=True)
    await world.begin(players=(ghost, world.bob))
    (thread,) = world.channel.threads
    assert "ghost – Bob" in thread.name
    await world.command(world.bob, "resign", channel=thread, level="backgammon")
    assert "**ghost**" in thread.messages[-1].text


async def test_a_name_stored_by_an_earlier_version(world):
    await world.quick_win(world.alice, world.bob)
    async with world.db.transaction() as db:
        sql = "UPDATE players SET name = ?, username = 'ghost' WHERE user_id = ?"
        await db.write(sql, FILLER, world.alice.id)
    assert [side.name for side in (await world.table()).sides] == ["ghost", "Bob"]
    assert "ghost" in (await world.command(world.bob, "history")).message.text
