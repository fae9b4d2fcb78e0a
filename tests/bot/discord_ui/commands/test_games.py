"""Several games at once, the inbox, and onlookers."""

import pytest

from tests.fake_discord import permissions
from tests.marks import needs_engine


async def test_a_second_game_gets_a_thread_whose_result_and_rematch_are_in_the_parent(world):
    parent = world.channel
    await world.begin(61)
    challenge = await world.begin(61, players=(world.carol, world.alice))
    (thread,) = parent.threads
    assert (thread.name, thread.starter) == ("#2 Carol – Alice", challenge)
    assert (f"<#{thread.id}>" in challenge.text, challenge.buttons) == (True, [])

    await world.command(world.alice, "resign", channel=thread, level="backgammon")
    await world.eventually(lambda: "**Carol** wins 3 points" in challenge.text)
    assert (await world.table()).seed.commitment in challenge.text
    told = (await world.click(world.carol, thread.messages[-1], "Rematch")).message
    rematch = parent.messages[-1]
    assert told.ephemeral and told.text.endswith(f"/{parent.id}/{rematch.id}")
    assert rematch.pinged == {world.alice.id}
    await world.click(world.alice, challenge, "Rematch")
    assert parent.threads[1].starter is rematch
    assert parent.threads[1].messages[-1].attachments


async def test_from_a_thread_the_next_game_gets_a_sibling(world):
    parent, world.channel = world.channel, world.channel.thread("club night")
    await world.begin(61)
    challenge = await world.begin(61, players=(world.alice, world.carol))
    _, sibling = parent.threads
    assert f"<#{sibling.id}>" in challenge.text
    await world.command(world.carol, "resign", channel=sibling, level="backgammon")
    await world.eventually(lambda: "**Alice** wins 3 points" in parent.messages[-1].text)
    assert parent.messages == [sibling.starter]


@needs_engine
async def test_practice_gets_a_thread_too(world):
    await world.begin(61)
    reply = await world.command(world.alice, "practice")
    (thread,) = world.channel.threads
    await world.eventually(lambda: f"<#{thread.id}>" in reply.message.text)
    assert thread.messages[-1].attachments and not thread.messages[-1].pinged


async def test_when_no_thread_can_be_made_after_all_the_challenge_stays_open(world):
    await world.begin(61)
    challenge = (await world.command(world.carol, "challenge", opponent=world.alice)).message
    world.fake.fail("POST", "/threads", status=400, code=160006)
    assert (
        "cannot open a thread" in (await world.click(world.alice, challenge, "Accept")).message.text
    )
    await world.click(world.alice, challenge, "Accept")
    assert len(world.channel.threads) == 1


async def test_accepting_one_challenge_retires_its_duplicates(world):
    async def challenge(member, **options):
        return (await world.command(member, "challenge", **options)).message

    duplicates = [
        await challenge(world.alice, opponent=world.bob),
        await challenge(world.bob, opponent=world.alice, length=5),
        await challenge(world.alice),
    ]
    others = [await challenge(world.alice, opponent=world.carol), await challenge(world.carol)]
    await world.begin()
    await world.eventually(lambda: not any(each.buttons for each in duplicates))
    await world.ticked()
    assert all(each.buttons for each in others)


async def test_the_inbox(world):
    await world.begin(16)
    sent = (await world.command(world.alice, "challenge", length=3)).message
    await world.command(world.admin, "challenge", opponent=world.alice)
    world.channel = world.guild.channel()
    await world.begin(61, players=(world.alice, world.carol), clock="live")
    rows = (await world.refused(world.alice, "games")).splitlines()[1:]
    assert [row.split(" · ")[0] for row in rows] == [
        "`#4` **Your turn**",
        "`#3` **Answer** the challenge from **Dana**",
        "`#1` Waiting",
        "`#2` Your challenge to anyone",
    ]
    assert all("<t:" in row for row in rows)
    assert rows[3].endswith(f"/{sent.channel.id}/{sent.id}")


async def test_a_game_cannot_be_taken_from_a_channel_where_only_commands_work(world):
    await world.under_way()
    world.channel.permissions &= ~permissions.VIEW_CHANNEL
    games = (await world.command(world.alice, "games", channel=world.guild.channel())).message
    assert "`#1`" in games.text and not games.menus


async def test_the_menu_offers_only_the_games_that_need_moving(world):
    await world.under_way()
    world.channel = doomed = world.guild.channel()
    await world.under_way()
    await doomed.delete()
    world.channel = world.guild.channel()
    await world.under_way()
    games = (await world.command(world.alice, "games")).message
    assert [option.label[:2] for option in games.menus[0].options] == ["#2"]


async def test_a_command_in_the_parent_links_to_the_game_in_its_thread(world):
    await world.begin(61)
    await world.begin(61, players=(world.carol, world.alice))
    await world.settled()
    (thread,) = world.channel.threads
    link = f"/{thread.id}/{thread.messages[-1].id}"
    assert link in await world.refused(world.carol, "board")
    assert link in await world.refused(world.carol, "move", play="13/7 8/7")
    assert "no game" in await world.refused(world.carol, "board", channel=world.guild.channel())


@needs_engine
@pytest.mark.parametrize("from_a_thread", [False, True])
async def test_practice_whose_thread_cannot_be_made_leaves_nothing(world, from_a_thread):
    parent = world.channel
    if from_a_thread:
        world.channel = parent.thread("club night")
    await world.begin(61)
    before = parent.messages + world.channel.messages
    world.fake.fail("POST", "/threads", status=400, code=160006)
    told = (await world.command(world.alice, "practice")).messages[-1]
    assert told.ephemeral and "cannot open a thread" in told.text
    world.time.advance(30)
    await world.ticked()
    assert parent.messages + world.channel.messages == before


async def test_anyone_may_watch(world):
    assert "No game is being played" in await world.refused(world.carol, "watch")
    await world.under_way(length=5)
    assert "no game under way" in await world.refused(world.carol, "watch", player=world.admin)
    view = (await world.command(world.carol, "watch")).message
    assert "**Alice** against ⚫ **Bob** · 0–0 · 5-point match" in view.text
    await world.done(world.carol.choose(view, view.menus[0].options[0].value))
    assert view.ephemeral and "**Alice** is to act" in view.text
    await world.command(world.alice, "move", play="13/10")
    await world.click(world.carol, view, "Refresh")
    assert "**Bob** is to act" in view.text
    assert "numbered for White" in view.attachments[0].description

    assert "Waiting for ⚫ **Bob**" in (await world.more(world.carol)).text
    reply = await world.command(world.carol, "watch", player=world.bob)
    assert reply.message.ephemeral and reply.message.text == view.text
