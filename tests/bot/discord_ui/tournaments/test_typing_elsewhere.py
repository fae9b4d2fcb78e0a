async def test_a_command_in_the_events_channel_links_to_the_match_in_its_thread(world, event):
    await event.start()
    thread, first, second = (await event.open())[0]
    await event.ready(thread, first, second)
    assert "It is played here" in event.card_in(thread).text
    for name, options in (("move", {"play": "13/7"}), ("board", {})):
        assert f"/{thread.id}/{thread.messages[-1].id}" in await world.refused(
            first, name, **options
        )

    await event.concede(thread, first)
    assert "no game" in await world.refused(first, "board")
