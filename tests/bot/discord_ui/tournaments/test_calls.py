"""Who is pinged in an event, how often, and which threads are opened."""

from collections import Counter

import pytest

from bot.app.tournaments.fixtures import delivery
from bot.app.tournaments.fixtures.deadlines import GATHER_LOSSES
from data.errors import StorageError, Trouble


class Pings:
    """Counts pings since it was last asked, including those of messages that were deleted."""

    def __init__(self, world):
        self.world, self.seen, self.text = world, {}, ""
        self.new()

    def new(self):
        channels = [self.world.channel, *self.world.channel.threads]
        fresh = [m for each in channels for m in each.messages if m.id not in self.seen]
        self.seen.update((message.id, message) for message in fresh)
        self.text = "\n".join(message.text for message in fresh if message.pinged)
        return Counter(user_id for message in fresh for user_id in message.pinged)


def once(*members):
    return Counter(member.id for member in members)


@pytest.mark.parametrize("first_to_press", [0, 1])
async def test_opening_a_match_pings_each_player_once(world, event, first_to_press):
    pings = Pings(world)
    await event.start(format="knockout")
    assert pings.new() == once(*event.players)
    thread, *players = (await event.open())[0]
    await event.ready(thread, players[first_to_press])
    await world.settled(30)
    await event.ready(thread, players[1 - first_to_press])
    await world.settled(19)
    assert not pings.new()
    # Whoever leaves the first turn untouched is called while their free seconds last.
    await world.settled(1)
    assert pings.new() == once(world.member((await world.table()).actor))


async def test_whoever_was_ready_long_ago_is_called_to_the_first_turn(world, event):
    await event.start(format="knockout")
    pings, matches = Pings(world), await event.open()
    for seat, (thread, *players) in enumerate(matches):
        await event.ready(thread, players[seat])
    await world.settled(200)
    for seat, (thread, *players) in enumerate(matches):
        await event.ready(thread, players[1 - seat])
    # The dice are the same at both tables, so at one of them the early player moves first.
    seat = (await world.table()).match.actor
    assert pings.new() == once(matches[seat][1 + seat])


async def test_a_correspondence_match_pings_each_player_once(world, event):
    pings = Pings(world)
    await event.start(format="knockout", pace="correspondence")
    await world.settled(3600)
    assert pings.new() == once(*event.players)


async def test_the_absent_are_called_once_more_and_told_of_their_forfeit(world, event):
    await event.start(format="knockout")
    (thread, came, late), (_, *neither) = await event.open()
    await event.ready(thread, came)
    pings = Pings(world)
    await world.settled(299)
    assert not pings.new()
    await world.settled(1)
    assert pings.new() == once(late, *neither) and "last call" in pings.text
    await world.restart(0)
    await world.settled(299)
    assert not pings.new()
    await world.settled(1)
    assert pings.new() == once(late, *neither)
    assert "forfeited" in pings.text and "/tournament add" in pings.text


async def test_a_call_that_was_posted_but_not_noted_becomes_the_card_of_the_match_begun_on_it(
    world, event, monkeypatch
):
    async def full_disk(*_):
        raise StorageError(Trouble.FULL, world.path)

    await event.start(format="knockout")
    thread, came, late = (await event.open())[0]
    await event.ready(thread, came)
    world.expects_errors = True
    with monkeypatch.context() as patch:
        patch.setattr(delivery, "shown", full_disk)
        world.time.advance(300)
        await world.eventually(lambda: "last call" in event.card_in(thread).text)
        call = event.card_in(thread)
        await world.done(late.click(call, "Ready"))
    await world.settled(5)
    assert [message for message in thread.messages if "SHA-256" in message.text] == [call]
    assert [button.label for button in call.buttons] == ["Standings"]
    assert await world.db.reader.column("SELECT mix FROM matches") == [str(call.id)]


async def test_someone_late_for_an_appointment_is_called_five_minutes_after_it(world, event):
    await event.start(format="knockout", pace="appointment")
    thread, first, second = (await event.open())[0]
    await event.command("offer", first, times="in 2 hours")
    card = event.card_in(thread)
    await world.done(second.choose(card, card.menus[0].options[0].value))
    await world.settled()
    await world.settled(7200 - 900)
    await event.ready(thread, first)
    pings = Pings(world)
    await world.settled(900 + 299)
    assert not pings.new()
    for told in ("last call", "forfeited"):
        await world.settled(1 if told == "last call" else 300)
        assert pings.new() == once(second) and told in pings.text


async def test_a_league_opens_with_one_ping_each_and_threads_on_demand(world, event):
    pings = Pings(world)
    await event.start(12, format="league")
    assert pings.new() == once(*event.players) and not world.channel.threads
    deadlines = {each.deadline for each in (await event.overview()).fixtures}
    assert deadlines == {world.time.now + 56 * 86400}
    await world.settled(days=3)

    (_, first, second), (_, third, fourth), *_ = await event.open()
    mine = await event.click(first, world.channel.messages[-1], "My match")
    assert len(mine.menus[0].options) == 5 and second.name in mine.text
    for _ in range(2):
        await event.want(first, second, mine)
    assert pings.new() == once(first, second) and len(world.channel.threads) == 1
    await event.command("offer", third, times="in 2 days", opponent=fourth)
    assert pings.new() == once(third, fourth) and "offers" in pings.text
    assert len(world.channel.threads) == 2
    assert {each.deadline for each in (await event.overview()).fixtures} == deadlines


async def test_a_correspondence_league_starts_no_clock_until_a_match_is_wanted(world, event):
    await event.start(format="league", pace="correspondence")
    await world.settled(days=20)
    assert await event.kinds() == [""] * 6
    pings, (_, first, second) = Pings(world), (await event.open())[0]
    thread = await event.want(first, second)
    await world.settled(3600)
    assert thread.messages[-1].attachments and pings.new() == once(first, second)


@pytest.mark.parametrize("pace", ["appointment", "correspondence"])
async def test_matches_that_were_never_opened_run_out_with_the_season(world, event, pace):
    await event.start(format="league", pace=pace)
    await event.command("extend", time="2 days")
    await world.settled(days=57)
    await world.settled(days=1)
    await world.settled(120)
    assert await event.kinds() == [""] * 6 and "not played in time" in event.news
    pings = Pings(world)
    await world.settled(days=1)
    await world.settled(GATHER_LOSSES)
    assert await event.kinds() == ["double_forfeit"] * 6 and not world.channel.threads
    assert pings.new() == once(*event.players) and "/tournament result" in pings.text


async def test_a_removal_from_a_league_pings_everyone_concerned_once(world, event):
    await event.start(format="league")
    pings = Pings(world)
    await event.confirm("remove", player=event.players[0])
    assert pings.new() == once(*event.players) and "/tournament add" in pings.text


@pytest.mark.parametrize("format", ["knockout", "league"])
async def test_cancelling_pings_each_player_once(world, event, format):
    await event.start(format=format)
    thread, first, second = (await event.open())[0]
    await event.ready(thread or await event.want(first, second), first, second)
    await world.settled(130)
    pings = Pings(world)
    await event.confirm("cancel")
    assert pings.new() == once(*event.players) and "called off" in pings.text


async def test_a_ruling_pings_its_loser_once_though_they_were_playing(world, event):
    await event.start(format="knockout", pace="correspondence")
    pings, (_, winner, loser) = Pings(world), (await event.open())[0]
    await event.confirm("result", winner=winner, loser=loser)
    assert pings.new() == once(winner, loser) and "/tournament result" in pings.text


async def test_a_correction_tells_those_whose_later_match_is_called_off(world, event):
    await event.start(format="knockout", length=1)
    matches = await event.open()
    for match in matches:
        await event.play(*match)
    won, lost = sorted(matches[0][1:], key=event.players.index)
    other = min(matches[1][1:], key=event.players.index)
    pings = Pings(world)
    await event.confirm("result", winner=lost, loser=won)
    # The other finalist hears that one final is off, and is called to the new one.
    assert pings.new() == once(won, lost, other, other) and "called off" in pings.text


async def test_a_replacement_tells_whoever_lost_their_place(world, event):
    await event.start(format="league")
    pings = Pings(world)
    await event.confirm("replace", player=event.players[0], substitute=world.alice)
    assert pings.new() == once(world.alice, *event.players) and not world.channel.threads


async def test_a_second_call_that_cannot_be_posted_forfeits_nobody(world, event):
    world.expects_retries = True
    await event.start(format="knockout")
    where, allowed = (await event.overview()).tournament.where, world.channel.permissions
    world.channel.permissions = 0
    await world.eventually(lambda: not world.client.poster.may_post(where))
    await world.settled(300)
    await world.settled(3600)
    world.channel.permissions = allowed
    await world.eventually(lambda: world.client.poster.may_post(where))
    await world.ticked()
    await world.settled(1)
    assert ["last call" in event.card_in(each).text for each, *_ in await event.open()] == [
        True
    ] * 2


async def test_a_match_that_a_manager_awards_tells_its_loser(world, event):
    await event.start(format="knockout")
    thread, winner, loser = (await event.open())[0]
    await event.ready(thread, winner, loser)
    pings = Pings(world)
    await world.command(
        world.admin, "admin end", match=str((await world.table()).id), winner=winner
    )
    await world.settled()
    assert pings.new() == once(loser) and "/tournament result" in pings.text
