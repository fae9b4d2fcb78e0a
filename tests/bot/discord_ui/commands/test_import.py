from tests.bot.discord_ui.commands.test_admin import ratings
from tests.fake_discord.attachments import Upload


async def ask(world, content):
    return (await world.command(world.admin, "admin import", file=Upload("a.csv", content))).message


async def test_an_import_is_shown_first_and_a_newcomer_is_taken_up_by_any_command(world):
    await world.quick_win(world.alice, world.bob)
    question = await ask(world, b"username;rating\n@ALICE;1.700\nbob;1700\ncarol;1650,4")
    assert "**Alice**: 1700" in question.text and "`carol`: 1650" in question.text
    assert await ratings(world) == {"Alice": 1510, "Bob": 1490}
    button = question.button("Import")
    await world.click(world.admin, question, button)
    assert "2 people are on" in question.text
    assert "already" in (await world.click(world.admin, question, button)).message.text
    profile = (await world.command(world.carol, "profile")).message
    assert "1650" in profile.text and "in a row" not in profile.text
    assert await ratings(world) == {"Alice": 1710, "Bob": 1690, "Carol": 1650}


async def test_only_a_manager_imports_and_a_bad_row_is_named(world):
    file = Upload("a.csv", b"username,rating\nalice,1600\nbob,16000")
    assert "Manage Server" in await world.refused(world.bob, "admin import", file=file)
    assert "Row 3" in await world.refused(world.admin, "admin import", file=file)


async def test_a_long_file_is_listed_whole_in_an_attachment(world):
    rows = "".join(f"{'_' * 29}{n},1600,999999\n" for n in range(100))
    question = await ask(world, f"username,rating,experience\n{rows}".encode())
    assert "and 94 more" in question.text
    assert len(question.attachments[0].data.splitlines()) == 101
    await world.click(world.admin, question, "Import")
    assert "100 people join" in question.text and not question.attachments


async def test_an_exported_leaderboard_imports_as_it_was(world):
    await world.quick_win(world.alice, world.bob)
    await world.quick_win(world.alice, world.carol)
    before = await ratings(world)
    board = (await world.command(world.bob, "leaderboard")).message
    exported = (await world.click(world.bob, board, "Export")).message.attachments[0].data
    assert exported.decode("utf-8-sig").splitlines()[:2] == [
        "username,id,rating,experience,name",
        f"alice,{world.alice.id},1520,2,Alice",
    ]
    question = (await world.command(world.admin, "admin season")).message
    await world.click(world.admin, question, "Start season 2")
    await world.click(world.admin, await ask(world, exported), "Import")
    assert await ratings(world) == before
    question = (await world.command(world.admin, "admin season")).message
    await world.click(world.admin, question, "Start it with today's ratings")
    assert "Season 3 has begun, and everyone keeps" in question.text
    board = (await world.command(world.bob, "leaderboard")).message
    again = (await world.click(world.bob, board, "Export")).message.attachments[0].data
    assert sorted(again.splitlines()) == sorted(exported.splitlines())
