import discord
import pytest

from tests.fake_discord.channels import VOICE
from tests.fake_discord.permissions import INVITED


async def test_who_may_organise(world, event):
    assert "for organisers" in await world.refused(world.alice, "tournament create", name="Cup")
    role = world.guild.role("Directors")
    world.alice.give(role)
    await world.command(world.admin, "admin organisers", role=role)
    for member in (world.alice, world.guild.member("Eve", manage_events=True)):
        assert not (await event.command("create", member, name=member.name)).ephemeral
    assert "any of 2 events" in await world.refused(world.admin, "tournament start")
    assert "has 0" in await world.refused(world.admin, "tournament start", event="eve")
    [choice] = await world.bob.autocomplete(world.channel, "tournament start", event="ali")
    for typed in (choice.name, choice.value):
        assert "has 0" in await world.refused(world.admin, "tournament start", event=typed)


@pytest.mark.parametrize(
    ("options", "told"),
    [
        ({"start": "3/4 20:00"}, "April"),
        ({"repeat": "weekly"}, "needs a `start`"),
        ({"format": "league", "pace": "live"}, "whole season"),
        ({"rounds": 3}, "only for `swiss`"),
        ({"name": "x" * 61}, "1 to 60"),
    ],
)
async def test_bad_options_are_named(world, options, told):
    assert told in await world.refused(
        world.admin, "tournament create", **{"name": "Cup"} | options
    )


async def test_a_channel_that_will_not_do_is_named_at_creation(world, event):
    no_threads = INVITED & ~discord.Permissions(create_public_threads=True).value
    for channel, told in (
        (world.guild.channel(permissions=no_threads), "**Create Public Threads**"),
        (world.guild.channel(kind=VOICE), "text channel"),
        (world.channel.thread(), "text channel"),
    ):
        assert told in (await event.command("create", channel=channel, name="Cup")).text


async def test_entries(world, event):
    await event.create(limit=4)
    assert "full" in (await event.click(world.alice, event.card, "Join")).text
    assert "already" in (await event.click(event.players[0], event.card, "Join")).text
    await event.click(event.players[0], event.card, "Leave")
    await event.command("add", player=world.alice)
    assert "**Dana** added **Alice**" in event.news
    await event.command("replace", player=event.players[1], substitute=world.bob)
    await event.command("remove", player=event.players[2])
    await world.settled(3)
    assert "Bob, Player3, Alice" in event.card.text


async def test_a_correction_asks_before_undoing_what_followed(world, event):
    await event.start(format="knockout", length=1)
    first, second = await event.open()
    await event.play(*first)
    await event.play(*second)
    [final] = await event.open()
    await event.ready(*final)
    won, lost = sorted(first[1:], key=event.players.index)

    assert "undoes 1 match" in await event.confirm("result", winner=lost, loser=won)
    assert "**Dana** ruled" in world.channel.messages[-2].text and "called off" in event.news
    assert "called off" in event.card_in(final[0]).text
    [(_, *finalists)] = await event.open()
    assert lost in finalists and won not in finalists
    assert await event.kinds() == ["adjudicated", "played", ""]
    assert (await world.table()).match.winner is None


async def test_correcting_a_finished_event_moves_its_title(world, event):
    await event.start(format="knockout", length=1)
    await event.play_out()
    final = (await event.sheet("matches.csv"))[-1]
    other = next(p for p in event.players[1:] if p.name in (final["first"], final["second"]))
    await event.confirm("result", winner=other, loser=event.players[0])
    for player, has_title in ((other, True), (event.players[0], False)):
        assert ("title" in (await world.command(player, "profile")).message.text) == has_title


async def test_an_organiser_does_not_rule_on_their_own_match(world, event):
    event.players.append(world.guild.member("Eve", manage_events=True))
    world.members.append(event.players[0])
    await event.start()
    _, *players = next(match for match in await event.open() if event.players[0] in match)
    refusal = await event.command("result", event.players[0], winner=players[0], loser=players[1])
    assert "your own match" in refusal.text


async def test_admin_end_and_void_leave_the_event_consistent(world, event):
    await event.start(format="knockout", length=1)
    match, other = await event.open()
    await event.ready(*match)
    await world.command(world.admin, "admin end", match="1")
    await world.settled()
    await event.ready(*match)
    await world.command(world.admin, "admin end", match="2", winner=match[1])
    await event.play(*other)
    assert await event.kinds() == ["adjudicated", "played", ""]
    await event.ready(*(await event.open())[0])

    question = (await world.command(world.admin, "admin void", match="3")).message
    assert "undoes 1 match" in question.text
    await event.click(world.admin, question, "Confirm")
    assert await event.open() == [other]
    await event.play_out()
    assert await event.kinds() == ["adjudicated", "played", "played"]


async def test_leaving_and_being_forgotten_lose_the_open_match(world, event):
    await event.start(format="knockout")
    await world.settled(3)
    (_, leaver, first), (thread, forgotten, second) = await event.open()
    await event.click(leaver, await event.click(leaver, event.card, "Leave"), "Leave")
    await event.ready(thread, forgotten, second)
    question = (await world.command(forgotten, "forget")).message
    await event.click(forgotten, question, question.buttons[0])
    assert (await event.open())[0][1:] == (first, second)
    assert await event.kinds() == ["forfeit", "played", ""]
    assert forgotten.name not in str(await event.sheet("standings.csv"))


async def test_a_substitute_starts_the_match_again(world, event):
    await event.start()
    thread, old, opponent = (await event.open())[0]
    await event.ready(thread, old, opponent)
    assert "undoes 1" in await event.confirm("replace", player=old, substitute=world.alice)
    assert event.card_in(thread).pinged == {world.alice.id, opponent.id}
    await event.ready(thread, world.alice, opponent)
    assert (await world.table()).user_ids == (world.alice.id, opponent.id)


async def test_pause_extend_and_cancel(world, event):
    await event.start()
    thread, first, second = (await event.open())[0]
    await event.command("pause")
    assert "paused" in (await event.click(first, event.card_in(thread), "Ready")).text
    await world.settled(3600)
    await event.command("resume")
    await event.command("extend", time="5m")
    await world.settled(899)
    await event.ready(thread, first, second)
    assert "undoes 1" in await event.confirm("cancel")
    await world.settled(60)
    assert "Cancelled" in event.card.text and (await world.table()).match.over
    assert all(thread.archived for thread in world.channel.threads)
    assert "Cancelled" in (await event.command("list", world.bob)).text


@pytest.mark.parametrize("format", ["knockout", "consolation"])
async def test_a_correction_with_the_same_winner_keeps_their_later_match(world, event, format):
    await event.start(format=format, length=1)
    (thread, came, absent), other = await event.open()
    await event.ready(thread, came)
    await event.play(*other)
    await world.settled(600)
    [final] = await event.open()
    await event.ready(*final)
    assert "undoes" not in await event.confirm("result", winner=came, loser=absent)
    still_open = await event.open()
    assert final in still_open and not (await world.table()).match.over
    assert any(absent in match for match in still_open) == (format == "consolation")


async def test_a_no_show_that_is_overturned_is_not_held_against_anyone(world, event):
    await event.start(format="knockout", length=1)
    (thread, came, absent), other = await event.open()
    await event.play(*other)
    for _ in range(2):
        await event.ready(thread, came)
        await world.settled(600)
        await event.confirm("result", winner=came, loser=absent, kind="replay")
    assert await event.open() == [(thread, came, absent)]


async def test_an_organiser_does_not_undo_their_own_match_by_another(world, event):
    eve = world.guild.member("Eve", manage_events=True)
    event.players.append(eve)
    world.members.append(eve)
    await event.start(format="knockout", length=1)
    matches = await event.open()
    for match in matches:
        await event.play(*match)
    await event.ready(*(await event.open())[0])
    _, *others = next(match for match in matches if eve not in match)
    refusal = await event.command("result", eve, winner=others[0], loser=others[1], kind="replay")
    assert "your own match" in refusal.text


async def test_putting_off_the_start_by_long_has_everyone_check_in_again(world, event):
    await event.create(start="in 10 minutes")
    one = await event.command("extend", time="1 day", player=event.players[0])
    assert "draw has not been made" in one.text and "Player0 ✓" in event.card.text
    await event.command("extend", time="1 day")
    await world.settled(days=1)
    assert world.channel.messages[-1].pinged == {player.id for player in event.players}
