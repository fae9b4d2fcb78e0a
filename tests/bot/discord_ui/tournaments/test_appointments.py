"""Neither player can fix, move or cancel an appointment alone."""

import pytest

from bot.app.core.callers import Caller, Person
from bot.app.tournaments.errors import EventCause
from bot.app.tournaments.fixtures.appointments import accept
from bot.app.tournaments.organising import schedule
from bot.app.tournaments.organising.organiser import Organiser
from bot.rules.errors import Refusal

HOUR, DAY = 3600, 86400


class Pair:
    """The two players of a match by appointment. Times are in hours from its opening."""

    def __init__(self, world, event, thread, first, second):
        self.world, self.event, self.thread = world, event, thread
        self.first, self.second, self.opened = first, second, int(world.time.now)

    @property
    def card(self):
        return self.event.card_in(self.thread)

    def at(self, hours):
        return self.opened + hours * HOUR

    def caller(self, player):
        return Caller(Person(player.id, player.name, ""), self.world.guild.id, self.thread.id)

    async def offer(self, player, *hours):
        times = ", ".join(f"<t:{self.at(each)}>" for each in hours)
        return await self.event.command("offer", player, times=times)

    async def choose(self, player, hours, menu=0):
        options = self.card.menus[menu].options
        (value,) = [each.value for each in options if each.value.endswith(str(self.at(hours)))]
        reply = await self.world.done(player.choose(self.card, value, menu=menu))
        await self.world.settled()
        return reply.message

    async def withdraw(self, player, hours):
        return await self.choose(player, hours, menu=1)

    async def agree(self, hours, *others):
        await self.offer(self.first, hours, *others)
        await self.choose(self.second, hours)

    async def press(self, player, button):
        return await self.event.click(player, self.card, button)

    async def fixture(self):
        return (await self.event.overview()).fixtures[0]

    async def agreed(self):
        at = (await self.fixture()).agreed_at
        return at and (at - self.opened) / HOUR


@pytest.fixture
async def pair(world, event):
    await event.start(format="knockout", pace="appointment")
    return Pair(world, event, *(await event.open())[0])


async def test_agreeing_clears_the_other_offers(world, pair):
    await pair.offer(pair.second, 72)
    await pair.agree(48, 24)
    assert not pair.card.menus
    fixture_id = (await pair.fixture()).id
    for player, hours in (pair.second, 24), (pair.first, 72):
        with pytest.raises(Refusal) as caught:
            await accept(world.services, pair.caller(player), fixture_id, pair.at(hours))
        assert caught.value.cause is EventCause.OFFER_GONE
    assert await pair.agreed() == 48


async def test_a_change_takes_a_new_offer_and_its_acceptance(pair):
    await pair.agree(48, 24)
    await pair.offer(pair.first, 24)
    assert await pair.agreed() == 48 and "agreed time stands" in pair.card.text
    assert "your own offer" in (await pair.choose(pair.first, 24)).text
    await pair.choose(pair.second, 24)
    assert await pair.agreed() == 24


async def test_at_short_notice_the_maker_must_confirm(world, pair):
    await pair.offer(pair.first, 13)
    await world.settled(HOUR + 1)
    assert "once your opponent confirms" in (await pair.choose(pair.second, 13)).text
    assert pair.card.pinged == {pair.first.id}
    await pair.press(pair.second, "Confirm")
    assert await pair.agreed() is None
    await pair.press(pair.first, "Confirm")
    assert await pair.agreed() == 13 and pair.card.pinged == {pair.second.id}


@pytest.mark.parametrize("offered_again", [False, True])
async def test_a_maker_cannot_confirm_an_old_acceptance_alone(world, pair, offered_again):
    await pair.offer(pair.first, 13)
    await world.settled(2 * HOUR)
    await pair.choose(pair.second, 13)
    await world.settled(11 * HOUR - 720)
    if offered_again:
        await pair.offer(pair.first, 13)
    else:
        assert "once your opponent confirms" in (await pair.press(pair.first, "Confirm")).text
    assert pair.card.pinged == {pair.second.id}
    await pair.choose(pair.first, 13)
    assert await pair.agreed() is None
    await pair.choose(pair.second, 13)
    assert await pair.agreed() == 13


async def test_accepting_again_does_not_make_an_old_offer_fresh(world, pair):
    await pair.offer(pair.first, 5, 6)
    await world.settled(2 * HOUR)
    for hours in (5, 5, 6, 5):
        await pair.choose(pair.second, hours)
    await pair.withdraw(pair.second, 5)
    await pair.choose(pair.second, 5)
    assert await pair.agreed() is None


async def test_an_unconfirmed_time_forfeits_nobody(world, event, pair):
    await pair.offer(pair.first, 24)
    await world.settled(DAY - 720)
    await pair.offer(pair.second, 24)
    await pair.choose(pair.second, 24)
    await pair.press(pair.second, "Ready")
    await world.settled(1320)
    assert await pair.agreed() is None and await event.kinds() == ["", ""]


async def test_a_late_player_cannot_escape_by_an_old_offer_of_a_change(world, event, pair):
    await pair.agree(24)
    await pair.offer(pair.first, 72)
    await world.settled(DAY - 900)
    await pair.press(pair.first, "Ready")
    await world.settled(900 + 540)
    await pair.choose(pair.second, 72)
    await world.settled(60)
    assert (await event.kinds())[0] == "forfeit"


async def test_an_offer_or_an_unconfirmed_acceptance_can_be_withdrawn(world, pair):
    await pair.offer(pair.first, 5)
    await world.settled(2 * HOUR)
    assert "only they can" in (await pair.withdraw(pair.second, 5)).text
    await pair.choose(pair.second, 5)
    await pair.withdraw(pair.second, 5)
    assert "Confirm" not in [button.label for button in pair.card.buttons]
    await pair.choose(pair.second, 5)
    await pair.withdraw(pair.first, 5)
    assert not pair.card.menus and pair.card.pinged == {pair.second.id}


async def test_it_takes_both_to_cancel_and_cleared_offers_still_count(world, event, pair):
    await pair.agree(48, 72, 96)
    for _ in range(2):
        await pair.press(pair.second, "Cancel appointment")
    assert await pair.agreed() == 48 and pair.card.pinged == {pair.first.id}
    await pair.press(pair.first, "Cancel appointment")
    assert await pair.agreed() is None and pair.card.pinged == {pair.first.id, pair.second.id}
    await world.settled(days=7)
    assert (await event.sheet("matches.csv"))[0]["winner"] == pair.first.name


async def test_a_withdrawn_offer_does_not_count(world, event, pair):
    await pair.offer(pair.first, 48, 72, 96)
    await pair.withdraw(pair.first, 96)
    await world.settled(days=7)
    assert await event.kinds() == ["", ""]


async def test_coming_to_the_appointment_takes_back_a_request_to_cancel(world, pair):
    await pair.agree(24)
    await pair.press(pair.first, "Cancel appointment")
    await world.settled(DAY)
    await pair.press(pair.first, "Ready")
    await pair.press(pair.second, "Cancel appointment")
    assert await pair.agreed() == 24


async def test_an_organiser_cancels_it_after_a_question(world, event, pair):
    await pair.agree(24)
    onlooker = next(each for each in event.players if each not in (pair.first, pair.second))
    assert "for organisers" in (await pair.press(onlooker, "Cancel appointment")).text
    question = await pair.press(world.admin, "Cancel appointment")
    assert question.ephemeral and await pair.agreed() == 24
    await event.click(world.admin, question, "Confirm")
    assert await pair.agreed() is None and pair.card.pinged == {pair.first.id, pair.second.id}
    assert "cancelled the appointment" in event.news


async def test_an_extension_cancels_only_what_falls_inside_it(event, pair):
    await pair.agree(48)
    await pair.offer(pair.first, 60, 96)
    await event.command("extend", time="1 day")
    assert await pair.agreed() == 48
    await event.command("extend", time="3 days", player=pair.first)
    assert await pair.agreed() is None and pair.card.pinged == {pair.first.id, pair.second.id}
    assert len(pair.card.menus[0].options) == 1


async def test_an_organiser_who_is_late_cannot_pause_or_extend_their_way_out(world, event, pair):
    await pair.agree(24)
    await world.settled(DAY)
    late = Organiser(pair.caller(pair.second), is_manager=False)
    for attempt in (
        schedule.pause(world.services, late, event.id),
        schedule.extend(world.services, late, event.id, HOUR, None),
    ):
        with pytest.raises(Refusal) as caught:
            await attempt
        assert caught.value.cause is EventCause.OWN_MATCH


async def test_no_time_inside_a_holiday_is_offered_and_no_offer_pings_its_taker(world, pair):
    await world.command(pair.second, "holiday", days=2)
    for player in (pair.first, pair.second):
        await pair.offer(player, 47, 72)
        assert not pair.card.menus
    await pair.offer(pair.first, 72)
    assert pair.card.menus and not pair.card.pinged
    await pair.choose(pair.second, 72)
    assert await pair.agreed() == 72 and pair.card.pinged == {pair.first.id}
