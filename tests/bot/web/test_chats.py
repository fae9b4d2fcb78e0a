from bot.app.core.places import Shards


async def test_a_sign_in_to_a_chat_shows_that_chat_alone(world, site):
    await world.under_way()
    in_server = (await world.table()).id
    world.alice.install()
    world.bob.install()
    world.channel = world.fake.chat(world.alice, world.bob, world.carol)
    await world.under_way()
    table = await world.table()
    assert Shards(4, (0,)).have(table.server.id) and not Shards(4, (1, 2, 3)).have(table.server.id)
    told = (await world.command(world.alice, "open")).message
    browser = await site.browser()
    assert await browser.sign_in(told.buttons[0].url) == 204
    await browser.connect()
    assert (await browser.open(table.id))["type"] == "table"
    assert (await browser.open(in_server))["type"] == "refused"
    stranger = await site.browser()
    await stranger.sign_in(site.link(world.carol, channel=world.guild.channel()))
    await stranger.connect()
    assert (await stranger.open(table.id))["type"] == "refused"
