from bot.discord_ui.interactions.taps import HANDLERS
from bot.presenter.tournaments.taps import RemoveEntrant
from tests.bot.discord_ui.tournaments.event import Event


async def test_a_failed_button_leaves_no_user_id_in_the_log(world, monkeypatch, caplog):
    async def broken(*_):
        raise RuntimeError

    event = Event(world)
    event.players = list(world.members)
    await event.start(format="knockout")
    question = await event.command("remove", player=world.bob)
    assert str(world.bob.id) in question.buttons[0].custom_id
    monkeypatch.setitem(HANDLERS, RemoveEntrant, broken)
    world.expects_errors = True
    await world.click(world.admin, question, question.buttons[0])
    assert "event_remove failed" in caplog.text
    assert str(world.bob.id) not in caplog.text
