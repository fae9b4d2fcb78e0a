from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from bot.engine.workers import Engine, Outage
from tests.games import board
from tests.marks import needs_engine

MADRID = ZoneInfo("Europe/Madrid")


async def test_no_shows_forfeit_after_ten_minutes(world, event):
    await event.start(format="knockout")
    (thread, came, _), _ = await event.open()
    await event.ready(thread, came)
    await world.settled(599)
    assert len(await event.open()) == 2
    await world.settled(1)
    assert await event.kinds() == ["forfeit", "double_forfeit", "bye"]
    assert came.name in event.news


async def test_two_no_shows_withdraw_a_player(world, event):
    await event.start(8, format="swiss", length=1)
    absent = event.players[7]
    for _ in range(2):
        for thread, *players in await event.open():
            if absent in players:
                await event.ready(thread, *(each for each in players if each is not absent))
            else:
                await event.play(thread, *players)
        await world.settled(600)
    assert "**Player7** has missed two matches" in event.news
    still_open = await event.open()
    assert still_open and all(absent not in match for match in still_open)


async def test_downtime_is_given_back(world, event):
    await event.start()
    await world.restart(down_for=3600)
    await world.settled(590)
    assert len(await event.open()) == 2


async def test_a_flag_that_falls_before_the_first_play_decides_the_match(world, event):
    await event.start(format="knockout", length=1, rated=False)
    thread, first, second = (await event.open())[0]
    await event.ready(thread, first, second)
    late = world.member((await world.table()).actor)
    assert "no hints" in (await world.command(late, "hint", thread)).message.text
    await world.settled(151)
    row = (await event.sheet("matches.csv"))[0]
    assert row["kind"] == "played" and row["winner"] == (second if late is first else first).name


async def test_check_in_and_a_weekly_repeat_across_a_clock_change(world, event):
    await world.command(world.admin, "admin timezone", zone="madrid")
    await event.create(5, start="2027-03-26 20:00", repeat="weekly", format="knockout", length=1)
    start = datetime(2027, 3, 26, 20, tzinfo=MADRID).timestamp()
    assert f"<t:{int(start)}:F>" in event.card.text
    await world.settled(start - 900 - world.time.now)
    call = world.channel.messages[-1]
    assert call.pinged == {player.id for player in event.players}
    for player in event.players[:4]:
        await event.click(player, call, "Check in")
    await world.settled(900)
    assert "4 players" in event.news and "Not checked in: " in event.news
    await event.play_out()
    following = datetime(2027, 4, 2, 20, tzinfo=MADRID).timestamp()
    assert following - start == 7 * 86400 - 3600
    assert f"<t:{int(following)}:F>" in event.news


async def test_too_few_at_the_start_cancels(world, event):
    await event.create(3, start="in 10 minutes")
    await world.settled(600)
    await world.settled(899)
    assert "needs 4 players" in event.news
    await world.settled(1)
    assert "fewer than 4" in event.news


async def test_an_appointment_is_offered_accepted_reminded_and_missed(world, event):
    await event.start(format="knockout", pace="appointment")
    thread, first, second = (await event.open())[0]
    offered = await event.command("offer", first, times="tomorrow, 8pm or in 2 hours")
    assert offered.text.count("<t:") == 2
    card = event.card_in(thread)
    assert card.pinged == {second.id}
    option = card.menus[0].options[0].value
    assert "your own offer" in (await world.done(first.choose(card, option))).message.text
    await world.done(second.choose(card, option))
    await world.settled()
    assert event.card_in(thread).pinged == {first.id}

    await world.settled(2 * 3600 - 900)
    assert event.card_in(thread).pinged == {first.id, second.id}
    assert sum("SHA-256" in message.text for message in thread.messages) == 1
    await event.ready(thread, first)
    await world.settled(900 + 599)
    assert (await event.kinds())[0] == ""
    await world.settled(1)
    row = (await event.sheet("matches.csv"))[0]
    assert (row["winner"], row["kind"]) == (first.name, "forfeit")


async def test_ready_lapses_away_from_an_appointment(world, event):
    await event.start(pace="appointment")
    thread, first, second = (await event.open())[0]
    await event.ready(thread, first)
    await world.settled(601)
    await event.ready(thread, second)
    assert (await event.overview()).fixtures[0].is_waiting
    await event.ready(thread, first)
    assert (await event.overview()).fixtures[0].match_id


async def test_at_the_deadline_whoever_alone_offered_three_days_wins(world, event):
    await event.start(format="knockout", pace="appointment")
    (_, willing, _), (thread, hasty, _) = await event.open()
    await event.command("offer", willing, times="in 2 days, in 3 days, in 4 days")
    await event.command("offer", hasty, times="in 2 hours, in 3 days, in 4 days")
    await world.settled(days=7)
    assert await event.kinds() == ["forfeit", ""]
    assert event.card_in(thread).pinged == {world.admin.id}
    await world.settled(days=1)
    assert await event.kinds() == ["forfeit", "double_forfeit", "bye"]


async def test_correspondence_begins_at_once_and_its_flag_falls_after_eight_days(world, event):
    await event.start(format="knockout", pace="correspondence")
    thread = (await event.open())[0][0]
    assert thread.messages[-1].attachments
    await world.settled(-1, days=8)
    assert await event.kinds() == ["", ""]
    await world.settled(1)
    assert (await event.kinds())[:2] == ["played", "played"]


@pytest.mark.parametrize("engine", [pytest.param(True, marks=needs_engine), False])
async def test_a_deadline_adjudicates_by_chances_or_else_by_time(world, event, monkeypatch, engine):
    if not engine:
        monkeypatch.setattr(Engine, "outage", Outage.ENGINE_MISSING)
    await event.start(format="knockout", pace="correspondence", length=1, deadline="2 days")
    table = await world.table()
    parent, world.channel = world.channel, world.fake.channels[str(table.place.channel_id)]
    await world.arrange(position=board({6: 1, 5: 1, 4: 1}, {6: 15}))
    world.channel = parent
    await world.settled(days=2)
    # The player to move is far ahead, and has used all the time.
    winner = table.sides[table.match.actor if engine else table.match.actor.other]
    rows = await event.sheet("matches.csv")
    assert (winner.name, "adjudicated") in [(row["winner"], row["kind"]) for row in rows]


async def come_back(world, down_for):
    await world.restart(down_for)
    await world.settled()


async def appointment_in_two_hours(world, event):
    await event.start(format="knockout", pace="appointment")
    thread, first, second = (await event.open())[0]
    await event.command("offer", first, times="in 2 hours")
    card = event.card_in(thread)
    await world.done(second.choose(card, card.menus[0].options[0].value))
    await world.settled()
    return thread, first, second


@pytest.mark.parametrize("up_for", [0, 6600], ids=["before the reminder", "after it"])
async def test_an_appointment_that_passes_in_downtime_forfeits_nobody(world, event, up_for):
    thread, first, second = await appointment_in_two_hours(world, event)
    await world.settled(up_for)
    await come_back(world, down_for=8 * 3600)
    card = event.card_in(thread)
    assert "Nobody has lost" in card.text and card.pinged == {first.id, second.id}
    await world.settled(3600)
    assert await event.kinds() == ["", ""]


async def test_a_pause_before_an_appointment_asks_for_ready_again(world, event):
    thread, first, second = await appointment_in_two_hours(world, event)
    await world.settled(6600)
    await event.ready(thread, first)
    before = event.card_in(thread)
    await event.command("pause")
    assert "paused" in before.text and "forfeits" not in before.text
    await event.command("resume")
    card = event.card_in(thread)
    assert card is not before and card.pinged == {first.id, second.id}


async def test_an_appointment_that_passes_in_a_pause_is_cancelled_there_and_then(world, event):
    thread, first, second = await appointment_in_two_hours(world, event)
    await event.command("pause")
    await world.settled(2 * 3600)
    card = event.card_in(thread)
    assert "Nobody has lost" in card.text and card.pinged == {first.id, second.id}
    await event.command("resume")
    await world.settled(3600)
    assert await event.kinds() == ["", ""]


async def test_cards_show_the_times_that_downtime_has_moved(world, event):
    await event.start()
    await come_back(world, down_for=3600)
    deadline = (await event.overview()).fixtures[0].deadline
    assert f"<t:{int(deadline)}:" in event.card_in((await event.open())[0][0]).text

    await event.create(start="in 10 minutes")
    await come_back(world, down_for=3600)
    assert f"<t:{int((await event.overview()).tournament.starts_at)}:" in event.card.text


async def test_after_an_extension_offers_count_and_the_organiser_is_asked_again(world, event):
    await event.start(format="knockout", pace="appointment")
    await world.settled(days=7)
    await event.command("extend", time="6 days")
    await event.command(
        "offer", (await event.open())[0][1], times="in 2 days, in 3 days, in 4 days"
    )
    await world.settled(days=7)
    assert await event.kinds() == ["forfeit", ""]


async def test_a_country_with_two_zones_is_chosen_from_the_suggestions(world):
    asked = await world.command(world.admin, "admin timezone", zone="España")
    assert "more than one time zone" in asked.message.text
    _, islands, *_ = await world.admin.autocomplete(world.channel, "admin timezone", zone="España")
    for typed in islands.name, islands.value:
        reply = await world.command(world.admin, "admin timezone", zone=typed)
        assert "Atlantic/Canary" in reply.message.text
