import pytest

from bot.app.core.callers import Caller, Person
from bot.app.matches import acting
from bot.app.matches.delivery import showing
from bot.presenter.groups.chouettes.taps import JoinChouette, LeaveChouette
from bot.rules.actions import Move
from tests.bot.web.visiting import text_of
from tests.faults.audit import board_in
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


def overtake_the_next_read(world, monkeypatch):
    """Has Alice play between the reading of the table and the reading of its chouette."""
    read, alice = showing.of, world.alice
    caller = Caller(Person(alice.id, alice.name, alice.username), world.guild.id, world.channel.id)

    async def after_a_move(services, *arguments, **options):
        monkeypatch.setattr(showing, "of", read)
        await acting.act_as_typed(services, caller, Move("13/7 8/7"))
        return await read(services, *arguments, **options)

    monkeypatch.setattr(showing, "of", after_a_move)


@pytest.mark.parametrize("asking", ["board", "More"])
async def test_a_move_puts_no_new_buttons_under_a_chouettes_old_board(world, monkeypatch, asking):
    await group(world, "chouette", [world.alice, world.bob, world.carol])
    await world.settled()
    overtake_the_next_read(world, monkeypatch)
    if asking == "board":
        await world.command(world.bob, "board")
        await world.settled()
        boards = set(filter(None, map(board_in, world.fake.requests)))
        assert sorted((step, "to play 6 and 1" in alt) for _, step, alt in boards) == [
            (1, True),
            (2, False),
        ]
    else:
        more = (await world.click(world.bob, world.board, "More")).message
        assert "to play 6 and 1" not in more.attachments[0].description


async def test_a_move_gives_no_new_moment_to_a_pages_old_chouette(world, site, monkeypatch):
    await group(world, "chouette", [world.alice, world.bob, world.carol])
    await world.settled()
    captain = await site.visit(world.bob)
    before = captain.table
    overtake_the_next_read(world, monkeypatch)
    after = await captain.open(before["id"])
    assert after["moment"] != before["moment"] and after["position"] != before["position"]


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
