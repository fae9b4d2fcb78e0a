from dataclasses import replace

from bot.app.matches import clocks
from bot.app.tournaments.organising import schedule
from bot.app.tournaments.organising.organiser import Organiser
from bot.rules.clock import DAY
from tests.bot.app.people import caller


async def test_a_pause_and_an_extension_hold_a_clock_and_overlap_only_once(world, event):
    await event.start(format="knockout", pace="correspondence")
    services, began, table = world.services, world.time(), await world.table()
    by = Organiser(
        replace(caller(99, table.server.id), channel_id=int(world.channel.id)), is_manager=True
    )
    await schedule.pause(services, by, 1)
    await world.settled(days=9)
    assert "event is paused" in world.fake.channels[str(table.place.channel_id)].messages[-1].text
    await schedule.extend(services, by, 1, 14 * DAY, caller(table.actor.user_id).person)
    await world.settled(days=2)
    await schedule.resume(services, by, 1)
    await world.settled(days=10)
    assert clocks.deadline(await world.table(), world.time()) == began + (9 + 14 + 8) * DAY


async def test_a_holiday_cancels_an_appointment_inside_it_and_tells_both(world, event):
    await event.start(format="knockout", pace="appointment")
    thread, first, second = (await event.open())[0]
    await event.command("offer", first, times="in 2 days")
    card = event.card_in(thread)
    await world.done(second.choose(card, card.menus[0].options[0].value))
    await world.command(second, "holiday", days=1)
    assert (await event.overview()).fixtures[0].agreed_at
    await world.command(second, "holiday", days=2)
    await world.settled()
    assert not (await event.overview()).fixtures[0].agreed_at
    assert event.card_in(thread).pinged == {first.id, second.id}
