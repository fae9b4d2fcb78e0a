import pytest

from bot.app.admin.downtime import give_back
from bot.app.core.places import Shards

DAY = 86400


def posts(world, words):
    return [message for message in world.channel.messages if words in message.text]


async def season_end(event):
    overview = await event.overview()
    ends_at = overview.tournament.season_ends_at
    assert {each.deadline for each in overview.fixtures if each.is_open} == {ends_at}
    return ends_at


async def rule(event, winner, loser):
    await event.confirm("result", winner=event.players[winner], loser=event.players[loser])


async def test_extensions_pauses_and_downtime_move_the_seasons_end(world, event):
    await event.start(format="league")
    first = await season_end(event)
    await event.command("extend", time="2 days")
    assert await season_end(event) == first + 2 * DAY
    await event.command("pause")
    await world.settled(DAY)
    await event.command("resume")
    assert await season_end(event) == pytest.approx(first + 3 * DAY, abs=60)
    async with world.services.db.transaction() as db:
        await give_back(db, Shards(1, (0,)), DAY, world.services.now())
    await world.settled(5)
    last = await season_end(event)
    assert last == pytest.approx(first + 4 * DAY, abs=60)
    await event.command("extend", time="2 days", player=event.players[0])
    await world.settled(5)
    assert f"The season ends <t:{int(last)}:" in event.card.text


async def test_players_are_reminded_twice_and_the_organiser_gets_lists(world, event):
    await event.start(format="league", deadline="10 days")
    for loser in (1, 2, 3):
        await rule(event, 0, loser)
    await world.settled(3 * DAY - 600)
    assert not posts(world, "matches left")
    for count, wait in enumerate((1200, 6 * DAY), 1):
        await world.settled(wait)
        reminders, lists = posts(world, "matches left"), posts(world, "no result yet")
        assert len(reminders) == len(lists) == count
        assert reminders[-1].pinged == {each.id for each in event.players[1:]}
        assert lists[-1].pinged == {world.admin.id} and lists[-1].text.count("•") == 3
    await world.settled(DAY)
    await world.settled(120)
    [overdue] = posts(world, "not played in time")
    assert overdue.pinged == {world.admin.id} and overdue.text.count("•") == 3
    assert (await event.kinds()).count("double_forfeit") == 0
    await world.settled(DAY)
    assert (await event.kinds()).count("double_forfeit") == 3


async def test_a_short_season_skips_the_weeks_reminder_until_it_is_extended(world, event):
    await event.start(format="league", deadline="5 days")
    await world.settled(DAY)
    assert not posts(world, "matches left")
    await event.command("extend", time="4 days")
    await world.settled(DAY + 60)
    assert len(posts(world, "matches left")) == 1


async def test_placings_make_the_divisions_and_the_table_says_who_moves(world, event):
    await event.create(6, format="league")
    for at, player in enumerate(event.players):
        said = await event.command("place", player=player, division=1 + at // 3)
    assert "Player5" in said.text and "division 2" in said.text
    await world.settled(3)
    assert "Player5 (division 2)" in event.card.text
    await event.command("start")
    assert "▲" not in (await event.command("standings", event.players[3])).text
    for pair in [(3, 4), (3, 5), (4, 5), (0, 1), (0, 2), (1, 2)]:
        if pair == (1, 2):
            assert "▲ **Player3**" in (await event.command("standings", event.players[3])).text
        await rule(event, *pair)
    [end] = posts(world, "Up to division 1: **Player3**")
    assert "Down to division 2: **Player2**" in end.text
    assert "▼ **Player2**" in (await event.command("standings", event.players[0])).text


async def test_placing_enters_someone_and_can_be_undone(world, event):
    await event.create(format="league")
    await event.command("place", player=world.alice, division=2)
    assert (await event.overview()).entry_of(world.alice.id).placed_in == 2
    await event.command("place", player=world.alice)
    assert (await event.overview()).entry_of(world.alice.id).placed_in is None


async def test_only_an_organiser_places_and_only_in_a_league_before_its_draw(world, event):
    async def refusal(by=None):
        return (await event.command("place", by, player=world.alice, division=1)).text

    await event.create(name="Cup")
    assert "Only a league" in await refusal()
    await event.confirm("cancel")
    await event.start(format="league")
    assert "organis" in await refusal(world.alice) and "begun" in await refusal()
    assert (await event.overview()).entry_of(world.alice.id) is None


async def test_games_lists_fixtures_and_opens_one(world, event):
    await event.start(7, format="league")
    me = event.players[0]
    listed = (await world.command(me, "games")).message
    assert listed.ephemeral and listed.text.count("no time agreed") == 5
    assert f"deadline <t:{int(await season_end(event))}:" in listed.text
    assert "Friday Cup" not in (await world.command(world.alice, "games")).message.text
    assert not world.channel.threads
    await world.done(me.choose(listed, listed.menus[0].options[0].value))
    await world.settled()
    [thread] = world.channel.threads
    assert "Player0" in thread.name
    assert (await event.click(me, listed, listed.buttons[-1])).text.count("no time agreed") == 1


async def test_a_latecomer_pings_only_those_who_had_nothing_left_to_play(world, event):
    await event.start(format="league")
    for loser in (1, 2, 3):
        await rule(event, 0, loser)
    await event.click(world.alice, event.card, "Join")
    await world.settled(5)
    assert posts(world, "matches to play")[-1].pinged == {world.alice.id, event.players[0].id}
    await season_end(event)


async def test_someone_brought_back_has_until_the_end_of_an_extended_season(world, event):
    await event.start(format="league")
    first = await season_end(event)
    await event.confirm("remove", player=event.players[0])
    await event.command("extend", time="14 days")
    assert f"The season ends <t:{int(first + 14 * DAY)}:" in event.news
    await event.command("add", player=event.players[0])
    assert len(await event.open()) == 6 and await season_end(event) == first + 14 * DAY


@pytest.mark.parametrize("pace", ["appointment", "correspondence"])
async def test_a_leagues_card_gives_the_seasons_end_as_the_only_deadline(world, event, pace):
    await event.start(format="league", pace=pace)
    await world.settled(5)
    assert "The season ends" in event.card.text and "8 weeks" not in event.card.text


async def test_a_season_in_person_ends_with_a_list_and_no_forfeit(world, event):
    await event.start(format="league", pace="in_person", deadline="2 days")
    await rule(event, 0, 1)
    for _ in range(4):
        await world.settled(DAY + 60)
    [unreported] = posts(world, "is over, and these matches")
    assert unreported.pinged == {world.admin.id} and unreported.text.count("•") == 5
    assert len(await event.open()) == 5


async def test_a_season_that_nobody_played_has_no_champion_until_it_is_corrected(world, event):
    await event.start(format="league", deadline="2 days")
    for wait in (2 * DAY, 120, DAY, 120):
        await world.settled(wait)
    assert "is over" in event.news and "Player0" not in event.news
    await rule(event, 3, 0)
    assert "Champion: **Player3**" in event.news


async def test_a_season_extended_after_its_end_is_overdue_again_at_its_new_end(world, event):
    await event.start(format="league", deadline="2 days")
    for wait in (2 * DAY, 120):
        await world.settled(wait)
    await event.command("extend", time="3 days")
    for wait in (3 * DAY, 120):
        await world.settled(wait)
    assert len(posts(world, "not played in time")) == 2 and len(await event.open()) == 6
