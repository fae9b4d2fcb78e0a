"""Latecomers, returns, a short field and an early end, as people meet them."""

import pytest

from bot.app.tournaments import advancing, announcements
from data.play import tournaments


def newcomer(world, event, name="Late"):
    event.players.append(world.guild.member(name))
    world.members.append(event.players[-1])
    return event.players[-1]


def said(world, words):
    (message,) = (each for each in world.channel.messages if words in each.text)
    return message


async def matches_of(event, player):
    return [match for match in await event.open() if player in match[1:]]


@pytest.mark.parametrize("format", ["knockout", "consolation", "swiss", "lives"])
async def test_a_latecomer_presses_join_and_the_event_ends(world, event, format):
    rounds = {"rounds": 2} if format == "swiss" else {}
    await event.start(5, format=format, length=1, **rounds)
    await world.settled(3)
    late = newcomer(world, event)
    assert "You are in" in (await event.click(late, event.card, "Join")).text
    assert len(await matches_of(event, late)) == (format != "lives")
    await event.play_out()
    overview = await event.overview()
    assert overview.tournament.status == "finished" and len(overview.entries) == 6


async def test_a_full_bracket_refuses_and_keeps_nothing_of_the_latecomer(world, event):
    await event.start(format="knockout")
    await world.settled(3)
    assert "Join" not in [button.label for button in event.card.buttons]
    assert "no place for" in (await event.command("add", player=newcomer(world, event))).text
    assert len((await event.overview()).entries) == 4


async def test_a_no_show_is_brought_back_to_the_same_thread(world, event):
    await event.start(format="knockout", length=1)
    (thread, first, second), other = await event.open()
    await event.ready(*other)
    await event.ready(thread, first)
    await world.settled(300)
    await world.settled(300)
    assert not await matches_of(event, second)
    await event.command("add", player=second)
    assert said(world, "back into") and await matches_of(event, second) == [(thread, first, second)]
    assert (await event.overview()).entry_of(second.id).no_shows == 0
    assert "already" in (await event.command("add", player=second)).text


async def test_a_league_takes_a_leaver_back_and_a_latecomer_for_half_the_season(world, event):
    await event.start(format="league")
    leaver = event.players[0]
    await event.confirm("remove", player=leaver)
    await world.settled(86400)
    await event.command("add", player=newcomer(world, event))
    await event.command("add", player=leaver)
    overview = await event.overview()
    assert [each.is_open for each in overview.fixtures] == [True] * 10
    assert {each.deadline for each in overview.fixtures} == {overview.tournament.season_ends_at}
    await world.settled(28 * 86400)
    assert "half" in (await event.command("add", player=newcomer(world, event, "Later"))).text


async def test_a_short_field_tells_the_organiser_and_starts_once_it_can(world, event):
    await event.create(4, start="in 20 minutes")
    await world.settled(300)
    for player in event.players[:3]:
        await event.click(player, said(world, "keep your place"), "Check in")
    await world.settled(900)
    waiting = said(world, "needs 4 players")
    assert waiting.pinged == {world.admin.id} and "Player3" in waiting.text
    await event.click(newcomer(world, event), waiting, "Join")
    begun = said(world, "has begun")
    assert begun.pinged == {world.admin.id} and "Player3" in begun.text


@pytest.mark.parametrize("format", ["swiss", "lives"])
async def test_an_organiser_ends_an_event_early_with_a_champion(world, event, format):
    await event.start(format=format, length=1)
    assert "No match has been decided" in (await event.command("end")).text
    for _ in range(2):
        for match in await event.open():
            await event.play(*match)
    assert "title would go to" in await event.confirm("end")
    overview = await event.overview()
    assert overview.tournament.status == "finished" and not await event.open()
    assert overview.entry_of(event.players[0].id).champion
    assert len(overview.fixtures) == 4


async def test_a_bracket_cannot_end_early(event):
    await event.start(format="knockout")
    assert "Only a Swiss or lives" in (await event.command("end")).text


async def test_an_extension_gives_a_short_field_longer(world, event):
    await event.create(3, start="in 10 minutes")
    await world.settled(600)
    await event.command("extend", time="10 minutes")
    await world.settled(600)
    await world.settled(600)
    assert (await event.overview()).tournament.status == "open"


async def test_a_held_start_shows_on_the_card_and_is_put_off_from_now(world, event):
    await event.create(3, start="in 20 minutes")
    for wait in (400, 900, 600):
        await world.settled(wait)
    assert "Waiting for players" in event.card.text and "Starts" not in event.card.text
    await event.command("extend", time="5 minutes")
    assert (await event.overview()).tournament.starts_at == world.services.now() + 300
    await world.settled(5)
    assert "Starts" in event.card.text


async def test_an_early_end_does_not_blame_a_changed_result(world, event):
    await event.start(format="swiss")
    await event.play(*(await event.open())[0])
    await event.confirm("end")
    [told] = [each for each in world.channel.messages if "has been called off" in each.text]
    assert "result that has changed" not in told.text and not told.buttons


async def test_join_leaves_a_leagues_card_when_half_the_season_has_gone(world, event):
    await event.start(format="league", deadline="20 days")
    await world.settled(9 * 86400)
    assert "Join" in [button.label for button in event.card.buttons]
    await world.settled(86400 + 60)
    assert "Join" not in [button.label for button in event.card.buttons]


async def test_a_weekly_finals_no_show_is_not_put_in_next_weeks_by_mistake(world, event):
    await event.create(format="knockout", length=1, start="in 2 hours", repeat="weekly")
    await event.confirm("start")
    for match in await event.open():
        await event.play(*match)
    [(thread, first, second)] = await event.open()
    await event.ready(thread, first)
    await world.settled(300)
    await world.settled(300)
    assert "`event`" in (await event.command("add", player=second)).text
    await event.command("add", player=second, event="#1")
    assert said(world, "not over after all") and await event.open() == [(thread, first, second)]
    assert not [each for each in world.channel.messages if "Cup is over" in each.text]


async def test_a_corrected_final_leaves_only_the_right_podium(world, event):
    await event.start(format="knockout", length=1)
    for match in await event.open():
        await event.play(*match)
    [(_, *finalists)] = await event.open()
    await event.play_out()
    old, (loser, winner) = said(world, "Cup is over"), sorted(finalists, key=event.players.index)
    await event.confirm("result", winner=winner, loser=loser)
    await world.settled(60)
    podium = said(world, "Cup is over")
    assert old.deleted and podium.text.index(winner.name) < podium.text.index(loser.name)


async def test_a_podium_that_is_on_its_way_when_the_event_reopens_is_deleted(
    world, event, monkeypatch
):
    posted = announcements.posted

    async def reopen_first(services, announcement, message_id):
        if announcement.news is announcements.News.FINISHED:
            async with services.db.transaction() as db:
                await advancing.reopen(services, db, event.id)
                await tournaments.update(db, event.id, status="paused", paused_at=services.now())
        await posted(services, announcement, message_id)

    monkeypatch.setattr(announcements, "posted", reopen_first)
    await event.start(format="knockout", length=1)
    await event.play_out()
    (podium,) = (each for each in world.channel.ever if "Cup is over" in each.text)
    assert podium.deleted


async def test_an_old_join_button_says_why_entry_has_closed(world, event):
    await event.start(format="league", deadline="20 days")
    join = event.card.button("Join")
    await world.settled(days=11)
    assert "entries close when half" in (await event.click(world.alice, event.card, join)).text
