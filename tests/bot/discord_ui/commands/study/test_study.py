import asyncio
import importlib.util
import re
from types import SimpleNamespace

import pytest

from bot.app.admin import forgetting
from bot.app.core.callers import Caller, Person
from bot.app.matches import computer
from bot.discord_ui.commands.study import reviews as review_commands
from bot.engine import review_queue
from bot.records.mat.syntax import MAX_BYTES
from tests.bot.app.people import add_progress_note
from tests.bot.cli.process import finish, launch
from tests.bot.engine import jobs
from tests.bot.records.ids.test_ids import XGID
from tests.bot.records.mat.test_reader import SAMPLE
from tests.fake_discord import permissions
from tests.fake_discord.attachments import Upload
from tests.fake_discord.server import FakeDiscord
from tests.games import SHORT_GAME, scripted
from tests.long_records import session
from tests.marks import needs_engine


def no_engine(monkeypatch):
    real = importlib.util.find_spec
    monkeypatch.setattr(
        importlib.util,
        "find_spec",
        lambda name, *rest: None if name == "bgsage" else real(name, *rest),
    )


@needs_engine
async def test_a_practice_game_by_tapping_and_then_its_review(world, monkeypatch):
    world.use_dice(scripted(*SHORT_GAME))
    monkeypatch.setattr(computer, "secrets", SimpleNamespace(randbits=lambda _: 1))
    await world.command(world.alice, "practice", level="advanced", cube=True)
    while not (await world.table()).match.over:
        assert "numbered for White" in world.board.attachments[0].description
        await world.tap_turn()
    result = world.board
    assert "**Computer (advanced)**" in result.text
    assert "Nobody" in (await world.command(world.alice, "leaderboard")).message.text

    page = (await world.click(world.alice, result, "Review")).messages[-1]
    assert page.ephemeral
    assert page.edits
    await world.click(world.alice, page, "Summary")
    mine, its = map(float, re.findall(r"PR \*\*([\d.]+)", page.text))
    assert mine > 30 > its
    assert ("2/3-ply" in page.text, page.attachments[0].filename) == (True, "chart.png")
    await world.restart()
    await world.click(world.alice, page, page.buttons[0])
    await world.click(world.alice, page, "Next")
    assert re.search(r"Error 2 of \d+", page.text)
    assert "`XGID=" in (await world.click(world.alice, page, "Position ID")).message.text
    assert page.attachments[0].filename == "board.png"

    again = await world.command(world.alice, "review")
    assert ("Error 1 of" in again.message.text, again.message.edits) == (True, 0)
    assert f"Average PR {mine}" in (await world.command(world.alice, "profile")).message.text
    await world.click(world.alice, result, "Rematch")
    assert (await world.table()).sides[1].strength == "advanced"


@needs_engine
async def test_challenging_the_bot_starts_a_game_in_which_it_may_move_first(world):
    world.use_dice(scripted(16, 42))
    for member in (world.alice, world.bob):
        await world.command(member, "challenge", opponent=world.guild.bot_member)
        assert "** 6-1: `" in world.board.text
        assert f"⚪ **{member.name}** " in world.board.text


@needs_engine
async def test_a_restart_resumes_the_computers_turn(world, monkeypatch):
    world.use_dice(scripted(61, 31, 42))
    await world.command(world.alice, "practice", level="expert")
    with monkeypatch.context() as patch:
        patch.setattr(computer, "take_turns", lambda services, table: asyncio.sleep(0, table))
        await world.command(world.alice, "move", play="13/7 8/7")
    assert "is thinking" in world.board.text
    await world.restart(down_for=5)
    await world.eventually(lambda: "3-1: `8/5 6/5`" in world.board.text, within=30)


@needs_engine
@pytest.mark.parametrize("may_post", [True, False])
async def test_hints_are_private_and_a_human_opponent_is_told(world, may_post):
    await world.begin(31, rated=False)
    if not may_post:
        world.channel.permissions &= ~permissions.SEND_MESSAGES
    assert "not your turn" in await world.refused(world.bob, "hint")
    hint = (await world.command(world.alice, "hint")).message
    await world.settled()
    told = world.board
    assert hint.ephemeral
    assert re.search(r"`1.` `8/5 6/5` \+0.1\d\d · 5\d\.\d% · 1\d%", hint.text)
    assert "White to play 3 and 1" in hint.attachments[0].description
    assert (told.text, told.ephemeral) == ("-# **Alice** took a hint.", False)


@needs_engine
async def test_a_rated_position_gets_no_analysis_however_it_is_asked_for(world):
    await world.begin(61, 31, 42)
    await world.command(world.alice, "move", play="13/7 8/7")
    before = await world.refused(world.bob, "position")
    await world.command(world.bob, "move", play="8/5 6/5")
    assert "no hints" in await world.refused(world.bob, "hint")
    gnubg, xgid = re.findall(r"`(.*?)`", await world.refused(world.bob, "position"))
    diagrams = []
    for member, pasted in (
        (world.bob, gnubg),
        (world.carol, xgid),
        (world.carol, gnubg[:14]),
        (world.bob, before),
    ):
        diagrams.append((await world.command(member, "diagram", id=pasted)).message)
        answer = await world.click(member, diagrams[-1], "Analyse")
        assert "played for a rating" in answer.message.text
    so_far = Upload(
        "a.mat", b"0 point match\nGame 1\nA : 0  B : 0\n1) 61: 13/7 8/7   31: 8/5 6/5\n2) 42: 24/18"
    )
    assert "played for a rating" in await world.refused(world.carol, "review", file=so_far)

    await world.command(world.bob, "resign", level="backgammon")
    assert "`8/4 6/4`" in (await world.click(world.bob, diagrams[0], "Analyse")).message.text


@needs_engine
async def test_other_peoples_openings_hold_back_no_hint(world):
    await world.begin(length=7)
    for _ in range(10):
        await world.type_turn(doubling=0)
    await world.command(world.alice, "resign", level="backgammon")
    world.use_dice(scripted(31))
    await world.command(world.carol, "practice")
    assert "best plays" in await world.refused(world.carol, "hint")


@needs_engine
async def test_an_error_in_a_live_position_is_held_back_and_not_denied(world):
    await world.begin(61)
    await world.command(world.alice, "move", play="24/23 8/2")
    await world.command(world.alice, "resign", level="backgammon")
    await world.begin(61)
    page = (await world.command(world.alice, "review")).message
    assert ("played for a rating" in page.text, "13/7" in page.text) == (True, False)


@needs_engine
@pytest.mark.parametrize(
    ("dice", "words"), [("00", "Do not double yet"), ("D", "**Take.**"), ("52", "best plays")]
)
async def test_analysing_a_diagram(world, dice, words):
    diagram = (await world.command(world.alice, "diagram", id=XGID.replace("52", dice))).message
    assert not diagram.ephemeral
    assert words in (await world.click(world.bob, diagram, "Analyse")).message.text


@needs_engine
async def test_reviewing_files(world):
    async def review(content):
        reply = await world.command(world.alice, "review", file=Upload("m.mat", content))
        return reply.message.text

    assert "no finished match" in await world.refused(world.alice, "review")
    assert "limit is 1 MB" in await review(b" " * (MAX_BYTES + 1))
    assert "more than 5000 turns" in (await review(session(15_000))).replace(",", "")
    assert "(line 6): the play of" in await review(SAMPLE.replace("8/7", "8/6").encode())
    assert "more than 25 points" in await review(SAMPLE.replace("7 point", "27 point").encode())
    assert "**@\u200beveryone**: PR" in await review(SAMPLE.replace("Ann", "@everyone").encode())
    world.time.advance(days=7)

    async def purged():
        return not await world.db.reader.run("SELECT 1 FROM reviews")

    await world.eventually(purged)


@pytest.fixture
def endless_reviews(monkeypatch):
    """A review keeps its workers until they are ended, however fast the machine is."""
    monkeypatch.setattr(review_queue, "grade_batch", jobs.never_end)


@needs_engine
async def test_people_and_the_computer_are_answered_while_a_review_runs(
    world, monkeypatch, endless_reviews
):
    monkeypatch.setattr(review_queue, "MAX_REVIEWS", 1)
    await world.begin(*SHORT_GAME)
    await world.type_to_the_end()
    world.use_dice(scripted(61, 31, 42))
    await world.command(world.carol, "practice")
    await world.begin(61, 31, 42)

    progress = await (await world.alice.command(world.channel, "review")).shown()
    for member in (world.alice, world.carol):
        await (await member.command(world.channel, "move", play="13/7 8/7")).shown()
    await world.eventually(lambda: "⚫ **Computer" in world.board.text)
    second = await world.alice.command(world.channel, "review")
    third = await world.carol.command(world.channel, "review", file=Upload("a", session(1000)))
    assert "a review under way" in (await second.shown()).text
    assert "Too many reviews" in (await third.shown(30)).text
    assert "Reviewing…" in progress.text


async def test_without_the_engine_people_still_play_and_its_commands_say_why(world, monkeypatch):
    no_engine(monkeypatch)
    assert "not installed" in await world.refused(world.carol, "practice")
    await world.begin(rated=False)
    await world.type_turn()
    assert "not installed" in await world.refused(world.member((await world.table()).actor), "hint")
    await world.command(world.bob, "resign", level="backgammon")
    assert "not installed" in await world.refused(world.bob, "review")
    assert (await world.command(world.bob, "diagram", id=XGID)).message.attachments


@needs_engine
async def test_a_stop_tells_whoever_is_waiting_for_a_review(world, endless_reviews):
    await world.quick_win(world.alice, world.bob)
    progress = await (await world.alice.command(world.channel, "review")).shown()
    await world.restart()
    assert "restarting" in progress.text


@needs_engine
async def test_a_review_cut_off_by_a_kill_says_so_after_the_restart(tmp_path):
    async with FakeDiscord() as fake:
        guild = fake.guild()
        settings = {"DISCORD_TOKEN": fake.token, "BACKGAMMON_DB": str(tmp_path / "games.db")}
        member = guild.member("Ana", locale="es-ES")
        process = await launch(fake.url, "run", **settings)
        try:
            await fake.ready(timeout=60)
            reply = await member.command(guild.channel(), "review", file=Upload("a", session(1000)))
            await fake.until(lambda: any(m.edits > 2 for m in reply.messages), 60)
            process.kill()
            await finish(process)
            assert "▱" in reply.message.text
            process = await launch(fake.url, "run", **settings)
            await fake.until(lambda: "se interrumpió" in reply.message.text, 30)
        finally:
            process.terminate()
            await finish(process)
    assert fake.violations == []


@needs_engine
async def test_someone_forgotten_during_their_review_is_not_stored_again(world):
    reply = await world.alice.command(world.channel, "review", file=Upload("a", SAMPLE.encode()))
    await world.eventually(lambda: world.db.reader.run("SELECT 1 FROM outbox"), within=60)
    caller = Caller(Person(world.alice.id, "", ""), world.guild.id, world.channel.id)
    await forgetting.forget(world.services, caller, everywhere=True)
    assert await world.db.reader.run("SELECT 1 FROM outbox") == []
    await world.drained()
    assert "no longer stored" in reply.message.text
    assert await caller.player(world.db.reader) is None
    assert await world.db.reader.run("SELECT 1 FROM reviews") == []


@needs_engine
async def test_a_review_that_outlasts_its_message_says_how_to_see_it(world, monkeypatch):
    monkeypatch.setattr(review_commands, "WATCH_SECONDS", 0)
    file = Upload("a", SAMPLE.encode())
    assert "ask for the same review later" in await world.refused(world.alice, "review", file=file)
    assert "**Ann**: PR" in await world.refused(world.alice, "review", file=file)


@needs_engine
async def test_a_note_left_for_too_long_is_dropped_without_a_request(world):
    async with world.db.transaction() as db:
        await add_progress_note(db, world.guild.id, None, 1, "expired", world.time())

    async def dropped():
        return not await world.db.reader.run("SELECT 1 FROM outbox")

    await world.eventually(dropped)
    assert not any("expired" in str(request) for request in world.fake.requests)
