from bot.app.tournaments import finding


async def events(world):
    return await world.services.db.reader.run("SELECT name, status FROM tournaments ORDER BY id")


async def test_a_mistake_in_a_weekly_event_is_mended_for_those_to_come(world, event):
    await event.create(name="Fryday Cup", start="in 2 days", repeat="weekly")
    question = await event.command("edit", name="Friday Cup", start="in 1 day", rated=False)
    await world.settled(3)
    news = world.channel.messages[-1]
    assert "changed **Friday Cup**" in news.text and "`rated`: no" in news.text
    assert all(f"<@{player.id}>" in news.text for player in event.players)
    assert "Friday Cup" in event.card.text
    await event.click(world.admin, question, "Also those to come")
    assert "events that follow" in event.news
    await event.click(world.admin, await event.command("cancel"), "Only this one")
    assert await events(world) == [("Friday Cup", "cancelled"), ("Friday Cup", "open")]
    await world.settled(60)
    await event.click(world.admin, await event.command("cancel"), "Also those to come")
    assert await events(world) == [("Friday Cup", "cancelled")] * 2


async def test_the_repeat_can_be_cleared(world, event):
    await event.create(start="in 2 days", repeat="weekly")
    assert "can take away" in (await event.command("edit", clear="name")).text
    assert "Done" in (await event.command("edit", clear="Repeat")).text
    await world.settled(3)
    assert "`repeat`: not set" in event.news and "every week" not in event.card.text


async def test_a_new_length_is_for_the_matches_that_have_not_opened(world, event):
    await event.start(format="knockout")
    assert "too late to change `limit`" in (await event.command("edit", limit=8)).text
    await event.command("edit", length=5, deadline="5 minutes")
    assert "keep their length" in event.news
    await event.play_out()
    assert await world.services.db.reader.column(
        "SELECT json_extract(state, '$.length') FROM matches ORDER BY id"
    ) == [3, 3, 5]


async def test_the_variant_is_fixed_by_the_draw_and_played_in_every_match(world, event):
    await event.start(format="knockout", variant="nackgammon")
    assert "Nackgammon" in event.card.text
    assert "too late to change" in (await event.command("edit", variant="backgammon")).text
    await event.play_out()
    sql = "SELECT DISTINCT json_extract(state, '$.variant') FROM matches"
    assert await world.services.db.reader.column(sql) == ["nackgammon"]


async def test_a_change_of_variant_is_announced(world, event):
    await event.create(start="in 2 days")
    await event.command("edit", variant="nackgammon")
    await world.settled(3)
    assert "`variant`: Nackgammon" in event.news and "Nackgammon" in event.card.text


async def test_only_an_organiser_edits(world, event):
    await event.create()
    await event.command("edit", event.players[0], name="Mine")
    assert (await finding.overview(world.services, 1, None)).tournament.name == "Friday Cup"
