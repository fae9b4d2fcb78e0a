from bot.presenter.groups.chouettes.taps import JoinChouette, LeaveChouette
from tests.bot.web.visiting import text_of
from tests.games import scripted


async def current(browser):
    """Asks for the whole state again, past any that are on their way."""
    state = await browser.open(browser.table["id"])
    while not state["whole"]:
        state = await browser.next("table")
    return state


def notes(state):
    return "\n".join(map(text_of, state["notes"]))


async def group(world, command, members, **options):
    world.use_dice(scripted(61, 31, 21))
    lobby = (await world.command(members[0], command, **options)).message
    for member in members[1:]:
        await world.click(member, lobby, "Join")
    await world.click(members[0], lobby, "Start")


async def test_a_ballot_is_cast_on_a_page_and_shown_to_its_voter_alone(world, site):
    await group(world, "team", [world.alice, world.bob, world.carol], versus=True)
    alice, carol = await site.visit(world.alice), await site.visit(world.carol)
    assert alice.table["commit"] == "Vote"
    assert await alice.act("typed", text="13/7 8/7") == {"type": "done", "id": 1}
    assert text_of((await current(alice))["status"]) == "Your vote: 13/7 8/7"
    assert "Voted (1 of 2): Alice" in notes(await current(carol))
    assert "13/7" not in str(carol.received)

    await carol.act("typed", text="13/7 8/7")
    await world.settled()
    assert (await world.table()).match.turns_played == 1


async def test_a_chouette_is_played_on_pages_and_leads_to_its_next_game(world, site):
    await group(world, "chouette", [world.alice, world.bob, world.carol])
    box, captain, crew = [await site.visit(m) for m in (world.alice, world.bob, world.carol)]
    first = box.table["id"]
    forged = await box.act("tap", tap=f"play_anyway:{first}:1:n6i1")
    assert forged["cause"] == "unknown_control"
    await box.act("typed", text="13/7 8/7")
    await current(captain)
    await captain.press("Roll")
    assert (await current(crew))["commit"] == "Suggest"
    await crew.act("typed", text="8/5 6/5")
    assert "8/5 6/5" in notes(await current(captain))
    await captain.press("💡 8/5 6/5 · Carol")

    await current(box)
    question = (await box.press("Resign"))["card"]
    await box.press(question["buttons"][-2]["label"], question)
    for browser in (captain, crew):
        if "Accept" in str((await current(browser))["controls"]):
            await browser.press("Accept")
    for browser in (captain, crew):
        between = await current(browser)
        assert between["controls"][0]["label"] == "Next game"
        assert not between["position"]["banner"]
        await browser.press("Next game")
    assert (await current(box))["log"][-1]["said"] == "The team wins"
    assert (await current(box))["next"] == (await world.table()).id != first


async def test_a_rematch_is_offered_in_the_channel_and_on_the_other_page(world, site):
    await world.under_way()
    await world.command(world.bob, "resign", level="backgammon")
    alice, bob = await site.visit(world.alice), await site.visit(world.bob)
    await alice.press("Rematch")
    assert "Alice asks for a rematch" in notes(await bob.next("table"))
    await world.settled()
    challenge = world.board
    assert challenge.button("Accept")

    following = (await bob.press("Rematch"))["go"]["table"]
    while "next" not in alice.table:
        await alice.next("table")
    assert alice.table["next"] == following
    assert (await world.table()).seed.mix == str(challenge.id)


async def test_a_chouettes_tap_changes_nothing_at_a_team_game(world, site):
    await group(world, "team", [world.alice, world.bob], versus=True)
    alice = await site.visit(world.alice)
    before = await world.db.reader.first("SELECT id, state FROM group_tables")
    for tap in (JoinChouette(before["id"]), LeaveChouette(before["id"])):
        refused = await alice.act("tap", tap=str(tap))
        assert await world.db.reader.first("SELECT id, state FROM group_tables") == before
        assert refused["cause"] == "unknown_control"
