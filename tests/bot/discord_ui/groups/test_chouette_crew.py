from tests.games import scripted


async def test_crew_who_tap_the_captains_board_are_told_how_to_suggest(world):
    world.use_dice(scripted(16))
    lobby = (await world.command(world.alice, "chouette")).message
    for member in (world.bob, world.carol):
        await world.click(member, lobby, "Join")
    await world.click(world.alice, lobby, "Start")
    await world.settled()

    told = (await world.click(world.carol, world.board, "13")).message
    assert told.ephemeral and "**Bob** is the captain" in told.text and "**Suggest**" in told.text
    assert world.board.button("Suggest")
    for outsider in (world.alice, world.admin):
        assert "Suggest" not in (await world.click(outsider, world.board, "13")).message.text
