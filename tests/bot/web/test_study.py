import asyncio
import re

import pytest

from bot.app.core.rate_limits import Allowance, RateLimits
from bot.app.study import reviews
from bot.presenter.matches.taps import Hint
from bot.rules.errors import Refusal
from bot.web import study
from tests.bot.discord_ui.commands.study.test_study import no_engine
from tests.bot.web.visiting import text_of
from tests.games import scripted
from tests.marks import needs_engine


async def blundered(world):
    """Returns a finished match: a good play, Bob's blunder, Alice's, his bad double, her pass."""
    await world.begin(61, 31, 42, cube=True)
    for member, play in (
        (world.alice, "13/7 8/7"),
        (world.bob, "8/7 8/5"),
        (world.alice, "6/2 6/4"),
    ):
        if (await world.table()).match.roll is None:
            await world.command(member, "roll")
        await world.command(member, "move", play=play)
    await world.command(world.bob, "double")
    await world.command(world.alice, "pass")
    table = await world.table()
    assert table.match.over
    return table.id


async def outcome(browser, match_id):
    """Asks for a review until it ends, as a page does, and within the socket's rate."""
    while True:
        if "progress" not in (answer := await browser.ask("review", table=match_id)):
            return answer
        await asyncio.sleep(0.12)


async def reviewed(browser, match_id):
    assert (await outcome(browser, match_id))["type"] == "done"
    return (await browser.ask("outline", table=match_id))["outline"]["review"]


def spend_all(world, allowance):
    for _ in range(allowance.value[1] + 1):
        world.services[RateLimits].spend(allowance, world.alice.id)


def steps_of(arrows):
    return sorted((arrow["from"], arrow["to"], arrow["advised"]) for arrow in arrows)


async def test_a_replay_needs_no_engine_and_keeps_the_readers_side_at_the_bottom(
    world, site, monkeypatch
):
    no_engine(monkeypatch)
    monkeypatch.setattr(study, "STOPS_AT_ONCE", 4)
    match_id = await blundered(world)
    bob = await site.visit(world.bob)
    outline = (await bob.ask("outline", table=match_id))["outline"]
    assert (outline["games"], outline["review"]) == ([1] * 5, None)
    stops = (await bob.ask("stops", table=match_id, at=2))["stops"]
    assert [stop["position"]["bottom"] for stop in stops] == ["black"] * 4
    assert text_of(stops[0]["happened"]) == "⚪ Alice played 6-1: 13/7 8/7"
    assert stops[1]["standing"] == "⚫ 167 pips · ⚪ 160 pips"
    assert steps_of(stops[0]["position"]["arrows"]) == [(8, 7, False), (13, 7, False)]
    for at, given in ((4, [4]), (2**52, [])):
        stops = (await bob.ask("stops", table=match_id, at=at))["stops"]
        assert [stop["at"] for stop in stops] == given
    assert (await outcome(bob, match_id))["cause"] == "engine_missing"


@needs_engine
async def test_a_review_has_the_chats_figures_and_opens_on_the_readers_worst_error(world, site):
    match_id = await blundered(world)
    alice, bob, carol = [await site.visit(each) for each in (world.alice, world.bob, world.carol)]
    review = await reviewed(alice, match_id)
    marks = {each["at"]: (each["colour"], each["blunder"]) for each in review["errors"]}
    assert [marks.get(at) for at in range(5)] == [None, *[("black", True), ("white", True)] * 2]
    assert review["opening"] == 4
    assert [(await reviewed(each, match_id))["opening"] for each in (bob, carol)] == [1, 0]
    assert (len(review["chances"]), review["chances"][0], review["chances"][-1]) == (5, 0.5, 0)
    assert review["chances"][1] > 0.5
    summary = (await world.command(world.carol, "review", match=str(match_id))).message.text
    for player in review["players"]:
        assert f"**{player['name']}**: PR **{player['pr']}** · luck {player['luck']}" in summary

    stops = (await alice.ask("stops", table=match_id, at=0))["stops"]
    costs = [re.search(r"cost (\d\.\d+)", text_of(stop["verdict"])) for stop in stops]
    assert float(costs[1][1]) > float(costs[3][1])
    assert float(costs[4][1]) > float(costs[2][1])
    best, *_, made = stops[1]["plays"]
    assert steps_of(best["arrows"]) == [(6, 5, True), (8, 5, True)]
    assert steps_of(made["arrows"]) == [(8, 5, False), (8, 7, False)]
    assert ("← played" in text_of(made["line"]), "wins" in best["chances"]) == (True, True)
    assert all(each in text_of(stops[3]["cube"]) for each in ("No double", ", take", ", pass"))


@needs_engine
async def test_a_review_runs_once_and_holds_up_nothing(world, site, monkeypatch):
    match_id, may_end, saved = await blundered(world), asyncio.Event(), []

    async def slowly(*arguments, save=reviews.save):
        saved.append(arguments)
        await may_end.wait()
        await save(*arguments)

    monkeypatch.setattr(reviews, "save", slowly)
    alice = await site.visit(world.alice)
    await alice.ask("review", table=match_id)
    await world.eventually(lambda: saved, within=120)
    again = await site.visit(world.alice)
    for _ in range(Allowance.REVIEWS.value[1] + 1):
        assert (await again.ask("review", table=match_id))["progress"] == {"done": 4, "total": 4}
    assert (await again.ask("stops", table=match_id, at=0))["stops"]
    assert "review under way" in await world.refused(world.alice, "review")
    may_end.set()
    assert await reviewed(await site.visit(world.alice), match_id)
    assert len(saved) == 1


@needs_engine
async def test_an_error_in_a_live_position_is_held_back(world, site):
    await world.begin(61)
    await world.command(world.alice, "move", play="24/23 8/2")
    await world.command(world.alice, "resign", level="backgammon")
    alice = await site.visit(world.alice)
    match_id = alice.table["id"]
    await reviewed(alice, match_id)
    assert "13/7" in str(await alice.ask("stops", table=match_id, at=0))
    await world.begin(61)
    stop = (await alice.ask("stops", table=match_id, at=0))["stops"][0]
    assert "played for a rating" in text_of(stop["verdict"])
    assert "13/7" not in str(stop)
    assert steps_of(stop["position"]["arrows"]) == [(8, 2, False), (24, 23, False)]


async def test_only_a_finished_match_in_sight_is_studied(world, site):
    await world.begin(61)
    alice = await site.visit(world.alice)
    match_id = alice.table["id"]
    for kind in ("outline", "stops"):
        assert (await alice.ask(kind, table=match_id, at=0))["cause"] == "still_playing"
    for kind in ("outline", "stops", "review"):
        for absent in (0, match_id + 1):
            assert (await alice.ask(kind, table=absent, at=0))["cause"] == "signed_out"


@pytest.mark.parametrize(
    ("allowance", "kind"),
    [
        (Allowance.STEPS, "outline"),
        (Allowance.STEPS, "stops"),
        (Allowance.REVIEWS, "review"),
        (Allowance.DIAGRAMS, "tap"),
    ],
)
async def test_the_limits_are_the_chats(world, site, allowance, kind):
    await world.begin(61, rated=False)
    alice = await site.visit(world.alice)
    with pytest.raises(Refusal):
        spend_all(world, allowance)
    hint = next(each["tap"] for each in alice.table["options"] if each["label"] == "Hint")
    answer = await alice.act(kind, table=alice.table["id"], at=0, tap=hint)
    assert answer["cause"] == "too_often"


@needs_engine
async def test_a_hint_draws_the_best_play_and_the_channel_is_told(world, site):
    await world.begin(31, rated=False)
    card = (await (await site.visit(world.alice)).press("Hint"))["card"]
    assert "Play 8/5 6/5." in text_of(card["text"])
    assert steps_of(card["position"]["arrows"]) == [(6, 5, True), (8, 5, True)]
    await world.settled()
    assert world.board.text == "-# **Alice** took a hint."


async def test_a_rated_game_has_no_hint(world, site):
    await world.begin(31)
    alice, ref = await site.visit(world.alice), (await world.table()).ref
    assert "Hint" not in [each["label"] for each in alice.table["options"]]
    assert (await alice.act("tap", tap=str(Hint(ref))))["cause"] == "no_hints"


@needs_engine
async def test_the_coach_warns_and_the_play_can_be_made_anyway(world, site):
    world.use_dice(scripted(31, 42, 65))
    await world.command(world.alice, "practice")
    alice = await site.visit(world.alice)
    warning = (await alice.act("play", steps=[[8, 3], [8, 1]]))["card"]
    assert "Stronger: 8/5 6/5" in text_of(warning["text"])
    assert warning["buttons"][0]["tap"].startswith("try_again:")
    assert (await world.table()).match.turns_played == 0
    assert (await alice.press(warning["buttons"][1]["label"], warning))["type"] == "done"
    assert "8/5 8/7" in (await alice.next("table"))["log"][0]["said"]
