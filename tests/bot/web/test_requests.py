from tests.bot.web.visiting import text_of


async def test_a_play_on_a_page_reaches_the_other_page_and_the_channel(world, site):
    await world.begin(61, 31)
    alice, bob = await site.visit(world.alice), await site.visit(world.bob)
    assert (alice.table["position"]["bottom"], bob.table["position"]["bottom"]) == (
        "white",
        "black",
    )
    assert [13, 7, 6, 0] in [edge[:4] for edge in (await alice.next("graph"))["nodes"][0]]

    assert (await alice.act("play", steps=[[13, 6], [8, 1]]))["type"] == "done"
    state = await bob.next("table")
    assert [entry["said"] for entry in state["log"]] == ["⚪ Alice 6-1: 13/7 8/7"]
    assert text_of(state["status"]) == "Your turn: play 3-1."
    await world.eventually(lambda: "13/7 8/7" in world.board.text)


async def test_a_play_that_is_sent_twice_is_made_once(world, site):
    await world.begin(61, 31)
    alice = await site.visit(world.alice)
    await alice.act("typed", text="13/7 8/7")
    assert (await alice.act("typed", text="13/7 8/7"))["cause"] == "old_board"
    assert (await world.table()).match.turns_played == 1


async def test_a_double_is_confirmed_and_taken(world, site):
    await world.begin(61, 31, cube=True)
    await world.command(world.alice, "move", play="13/7 8/7")
    bob = await site.visit(world.bob)
    question = (await bob.press("Double"))["card"]
    await bob.press(question["buttons"][0]["label"], question)
    alice = await site.visit(world.alice)
    await alice.press("Take")
    assert (await alice.next("table"))["position"]["cube"]["value"] == 2


async def test_the_games_are_grouped(world, site):
    await world.begin(61)
    for member, group in ((world.alice, "waiting"), (world.bob, "own"), (world.carol, "others")):
        answer = await (await site.visit(member)).ask("games")
        assert [game["group"] for game in answer["games"]] == [group]
