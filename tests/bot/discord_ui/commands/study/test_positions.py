"""Deeper, Share, and Analyse on a message."""

import asyncio
import re

import pytest

from bot.app.study import deeper
from bot.engine.workers import Engine
from bot.records.ids.pasted_ids import read_id
from tests import cases
from tests.bot.records.ids.test_ids import GNUBG, OGID, XGID
from tests.bot.records.mat.test_reader import SAMPLE
from tests.fake_discord.attachments import Upload
from tests.marks import needs_engine

pytestmark = needs_engine

IN_FILES = "XGID=-a-B--E-B--AcC--ac-e--b-B-:1:1:1:52:2:3:0:7:10"
RACE = "XGID=--BBBBB------------bbbbb--:0:0:1:21:0:0:0:0:10"


async def analysed(world, text, *uploads):
    posted = world.bob.post(world.channel, text, *uploads)
    return (await world.done(world.alice.message_command(posted, "Analyse"))).messages[-1]


@pytest.fixture
def held(world, monkeypatch):
    """Deeper searches wait until this is set."""
    release, review = asyncio.Event(), Engine.review

    async def held_review(*arguments):
        await release.wait()
        return await review(*arguments)

    monkeypatch.setattr(Engine, "review", held_review)
    yield release
    release.set()


async def test_an_id_is_found_wherever_a_message_has_it(world):
    essay = "I would run, but the score matters here. " * 95
    for text, *uploads in (
        (essay + XGID,),
        (f"What now? `{OGID}`", Upload("board.png", b"\x89PNG\0")),
        ("", Upload("message.txt", f"{essay * 3}\n{GNUBG}".encode("utf-16"))),
        ("", Upload("notes.txt", b"hello"), Upload("position", XGID.encode())),
    ):
        answer = await analysed(world, text, *uploads)
        assert answer.ephemeral and "The best plays for 5-2" in answer.text
        assert "to play 5 and 2" in answer.attachments[0].description
    posted = world.bob.post(world.channel, "From another bot")
    posted.embeds = [{"type": "rich", "fields": [{"name": "ID", "value": XGID}]}]
    assert "5-2" in (await world.done(world.alice.message_command(posted, "Analyse"))).message.text


async def test_a_message_with_nothing_to_analyse_says_what_would_do(world):
    for text, *uploads in (
        ("BackgammonKing won!",),
        ("", Upload("board.png", b"\x89PNG\0")),
        ("", Upload("message.txt", b"a long story")),
    ):
        assert "no position ID or match file" in (await analysed(world, text, *uploads)).text
    assert "cut short" in (await analysed(world, XGID[:-9])).text


async def test_a_match_file_in_a_message_is_reviewed_even_with_an_id_in_it(world):
    page = await analysed(world, "Last night", Upload("match.txt", f"; {XGID}\n{SAMPLE}".encode()))
    assert page.ephemeral and "PR" in page.text and "Ann" in page.text


def position_file(name):
    return Upload(name, (cases.HERE / "positions" / name).read_bytes())


async def answers_about(world, file):
    """Returns what `/hint`, `/review` and Analyse each say about a file."""
    asked = [await world.command(world.alice, name, file=file) for name in ("hint", "review")]
    posted = world.bob.post(world.channel, "", file)
    asked.append(await world.done(world.alice.message_command(posted, "Analyse")))
    return [each.messages[-1] for each in asked]


@pytest.mark.parametrize("name", ["play-position.xgp", "position.sgf", "position-snowie.txt"])
async def test_a_position_file_is_taken_as_its_id_is(world, name):
    by_id = (await world.command(world.alice, "hint", id=IN_FILES)).messages[-1]
    assert "The best plays for 5-2" in by_id.text
    for answer in await answers_about(world, position_file(name)):
        assert answer.ephemeral and answer.text == by_id.text
    drawn = (await world.command(world.alice, "diagram", file=position_file(name))).messages[-1]
    assert not drawn.ephemeral and IN_FILES in drawn.text


async def test_a_position_file_from_a_rated_game_is_held_back(world):
    await world.begin(21)
    await world.arrange(position=read_id(IN_FILES).position, turns_played=40)
    for answer in await answers_about(world, position_file("play-position.xgp")):
        assert "for a rating" in answer.text and not answer.attachments


async def test_a_file_of_the_wrong_kind_says_where_it_belongs(world):
    match, position = Upload("a.mat", SAMPLE.encode()), position_file("cube-position.xgp")
    for command, options, words in (
        ("diagram", {"file": match}, "holds a match"),
        ("hint", {"file": match}, "holds a match"),
        ("replay", {"file": position}, "holds one position"),
        ("diagram", {}, "found no position"),
    ):
        assert words in await world.refused(world.alice, command, **options)


async def test_a_cube_decision_is_drawn_and_its_optional_rules_are_named(world):
    pasted = RACE.replace(":21:0:0:0:", ":00:0:0:3:")
    answer = await analysed(world, pasted)
    diagram = (await world.command(world.alice, "diagram", id=pasted)).message
    for message in (answer, diagram):
        assert "Jacoby rule applies" in message.text and "Beavers are allowed" in message.text
        assert message.attachments[0].filename == "board.png"


async def test_deeper_shows_progress_holds_up_no_hint_and_is_one_at_a_time(world, held):
    first = await analysed(world, RACE)
    assert re.search(r"bgsage, \*\*[23]-ply", first.text)
    tapped = await world.alice.click(first, "Deeper", wait=False)
    await world.eventually(lambda: tapped.messages and "Looking" in tapped.message.text)
    progress = tapped.messages[-1]
    assert progress.ephemeral and "Looking deeper, at 4-ply" in progress.text
    again = await world.alice.click(first, "Deeper")
    other = await world.alice.message_command(world.bob.post(world.channel, XGID), "Analyse")
    await world.eventually(lambda: "already looking" in again.message.text)
    await world.eventually(lambda: "best plays" in other.message.text)
    held.set()
    await world.eventually(lambda: "bgsage, **4-ply" in progress.text, within=60)
    assert progress.edits > 1 and "best plays" in first.text
    assert [button.label for button in progress.buttons] == ["Share"]


async def test_deeper_is_refused_when_too_many_run_or_are_asked_for(world, monkeypatch):
    monkeypatch.setattr(deeper, "MAX_SEARCHES", 0)
    first = await analysed(world, RACE)
    for _ in range(6):
        assert "Too many deeper" in (await world.click(world.alice, first, "Deeper")).message.text
    assert "Too many deeper" not in (await world.click(world.alice, first, "Deeper")).message.text


async def test_a_position_that_goes_live_gets_no_deeper_answer(world, held, monkeypatch):
    first = await analysed(world, RACE)
    await world.begin(21)
    tapped = await world.alice.click(first, "Deeper", wait=False)
    await world.eventually(lambda: tapped.messages and "Looking" in tapped.message.text)
    with monkeypatch.context() as patch:
        # The search is still in hand, so there is no waiting for the bot to be idle.
        patch.setattr(world, "drained", lambda: asyncio.sleep(0))
        await world.arrange(position=read_id(RACE).position, turns_played=40)
    held.set()
    await world.eventually(lambda: "Looking" not in tapped.message.text, within=60)
    assert "for a rating" in tapped.message.text
    assert "for a rating" in (await world.click(world.alice, first, "Deeper")).message.text
    assert "for a rating" in (await analysed(world, RACE)).text


async def test_share_posts_the_question_and_keeps_the_answer_private(world):
    answer = await analysed(world, XGID)
    await world.restart()
    await world.click(world.alice, answer, "Share")
    shared = world.board
    assert not shared.ephemeral and not world.pings
    assert shared.text.startswith("**Alice** shared a position.") and XGID in shared.text
    assert "24/22" in answer.text and "24/22" not in shared.text
    plain = (await world.command(world.alice, "diagram", id=XGID)).message
    assert shared.attachments[0].data == plain.attachments[0].data
    assert "best plays" in (await world.click(world.bob, shared, "Analyse")).message.text
    for _ in range(4):
        await world.click(world.alice, answer, "Share")
    assert (await world.click(world.alice, answer, "Share")).message.ephemeral
