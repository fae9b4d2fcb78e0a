"""Matches to a score, and what is kept of them."""

import hashlib
import re

import pytest

from bot.records.reading import read_record
from bot.rules.match import Cube, Seat


async def concede(world, loser, level="single"):
    winner = world.bob if loser is world.alice else world.alice
    await world.command(loser, "resign", level=level)
    if (await world.table()).match.resignation:
        await world.click(winner, world.board, "Accept")


async def test_a_five_point_match_through_the_crawford_game(world):
    challenge = await world.begin(length=5)
    assert "5-point match · with the doubling cube · rated · three days" in challenge.text
    await concede(world, world.bob, "gammon")
    await concede(world, world.alice)
    await concede(world, world.bob, "gammon")

    interlude = world.channel.messages[-2].text
    assert "resigned a gammon" in interlude
    assert "⚪ **Alice** 4, ⚫ **Bob** 1" in interlude
    assert "Crawford" not in world.channel.messages[-2].attachments[0].description
    assert "**Game 4** is the Crawford game" in world.board.text
    assert "5-point match · Crawford" in world.board.attachments[0].description
    for _ in range(6):
        await world.type_turn()
    assert "Crawford game" in await world.refused(world.bob, "double")
    await concede(world, world.alice)

    assert "match · Crawford" in world.channel.messages[-2].attachments[0].description
    assert "post-Crawford" in world.board.attachments[0].description
    assert "nothing to double for" in await world.refused(world.alice, "double")
    await world.restart()
    await world.type_to_the_end(doubling=1)
    match = (await world.table()).match
    assert "1522 (+22)" in world.board.text
    assert "1478 (−22)" in world.board.text
    ratings = await world.db.reader.run("SELECT rating_after FROM results ORDER BY won")
    assert [row[0] for row in ratings] == pytest.approx([1477.6393, 1522.3607])
    assert len(world.pictures) == match.game
    text = re.sub(rb".*Dice.*", b"", world.board.attachments[1].data)
    assert read_record(text).end.score == match.score


async def test_the_record_reveals_the_secret_that_the_challenge_committed_to(world):
    world.use_dice(None)
    challenge = await world.begin(length=1)
    for _ in range(4):
        await world.type_turn()
    await concede(world, world.alice)
    record = world.board.attachments[1]
    assert record.filename == "match-1.mat"
    secret = re.search(rb'; \[DiceSecret "(\w+)"\]', record.data)[1].decode()
    assert hashlib.sha256(bytes.fromhex(secret)).hexdigest() in challenge.text
    assert f'; [DiceMix "{challenge.id}"]'.encode() in record.data
    assert read_record(record.data).commitment in challenge.text


async def test_position_carries_the_score_length_and_crawford_state(world):
    await world.begin(52, length=3)
    await world.arrange(score=(2, 0), crawford=True, turn=Seat.CHALLENGER)
    assert ":sIFqACAAAAAE" in await world.refused(world.bob, "position")


async def test_an_unrated_game_is_in_the_history_but_not_on_the_leaderboard(world):
    await world.quick_win(world.alice, world.bob, rated=False)
    assert "Nobody" in (await world.command(world.bob, "leaderboard")).message.text
    assert "lost 0–3 to **Alice**" in await world.refused(world.bob, "history")


async def test_profile(world):
    assert "has not played" in await world.refused(world.alice, "profile")
    await world.quick_win(world.bob, world.alice)
    await world.quick_win(world.alice, world.bob)
    await world.quick_win(world.alice, world.carol)
    profile = (await world.command(world.bob, "profile", player=world.alice)).message
    for fact in [
        "### Rating 1510? · ranked 1 of 3",
        "2 opponents",
        "2 won, 1 lost",
        "6 points",
        "2 gammons or backgammons won",
        "Streak: 2 wins",
        "Head to head, **Bob** has won 1 and lost 1",
    ]:
        assert fact in profile.text
    assert "from 1500 to 1510. Its lowest was 1490" in profile.attachments[0].description


async def test_history_is_paged_and_hands_out_records(world):
    for _ in range(11):
        await world.quick_win(world.alice, world.bob)
    history = (await world.command(world.carol, "history", player=world.alice)).message
    assert history.text.splitlines()[1].startswith("`#11` ")
    await world.click(world.carol, history, "Next")
    assert history.text.splitlines()[1].endswith("won 3–0 against **Bob** · +10")
    download = await world.done(world.carol.choose(history, history.menus[0].options[0].value))
    assert download.message.attachments[0].filename == "match-1.mat"


async def test_the_leaderboard_by_month_points_and_wins(world):
    async def names(**options):
        text = (await world.command(world.admin, "leaderboard", **options)).message.text
        return re.findall(r"` \*\*(\w+)", text)

    for _ in range(2):
        await world.quick_win(world.alice, world.bob)
    world.time.advance(days=31)
    await world.under_way((world.carol, world.bob), length=9)
    await world.arrange(score=(8, 0))
    await world.command(world.bob, "resign")
    assert await names() == ["Carol", "Alice", "Bob"]
    assert await names(sort="wins") == ["Alice", "Carol", "Bob"]
    assert await names(sort="points") == ["Carol", "Alice", "Bob"]
    assert await names(period="month") == ["Carol", "Bob"]


async def test_a_final_score_counts_no_points_beyond_the_length(world):
    await world.under_way(length=2)
    await world.arrange(cube=Cube(4, Seat.OPPONENT))
    await world.command(world.bob, "resign", level="backgammon")
    assert (await world.table()).match.score == (4, 0)
    assert "wins the match, 2–0" in world.board.text
    assert "2–0" in (await world.command(world.alice, "history")).message.text
    (choice,) = await world.admin.autocomplete(world.channel, "admin void", match="bob")
    assert choice.name == "#1 Alice 2–0 Bob"
