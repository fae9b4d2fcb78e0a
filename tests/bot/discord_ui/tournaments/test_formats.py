import asyncio
import hashlib
import hmac
import io
import re
import zipfile
from unittest.mock import patch

import pytest

from bot.records.reading import read_record
from bot.tournaments.draw import draw


@pytest.mark.parametrize(
    ("format", "players", "matches"),
    [("knockout", 5, 4), ("consolation", 6, 8), ("swiss", 4, 6), ("lives", 4, 6), ("league", 4, 6)],
)
async def test_each_format_runs_to_a_podium(world, event, format, players, matches):
    await event.start(players, format=format, length=1)
    await event.play_out()

    card, started, *_, podium = world.channel.messages
    assert "Finished" in card.text and "has begun" in started.text
    assert "Player0" in podium.text and podium.attachments
    assert len(world.channel.threads) == matches
    assert all(thread.archived and len(thread.member_ids) == 2 for thread in world.channel.threads)
    assert (await event.kinds()).count("played") == matches
    best = (await event.sheet("standings.csv"))[0]
    assert (best["place"], best["player"], best["losses"]) == ("1", "Player0", "0")
    profile = await world.command(world.alice, "profile", player=event.players[0])
    assert "**1 title:** Friday Cup" in profile.message.text


async def test_a_match_that_is_played_out_is_rated_and_exported(world, event):
    world.use_dice(None)
    await event.start(format="knockout", length=1, final_length=5, name='The "Big" @everyone')
    (thread, first, second), other = await event.open()
    assert event.card_in(thread).pinged == {first.id, second.id}
    await event.ready(thread, first, second)
    assert 'The "Big"' in (await world.command(first, "games")).message.text
    assert "🏆" in (await world.command(world.alice, "watch")).message.text
    parent, world.channel = world.channel, thread
    await world.type_to_the_end()
    assert world.board.buttons[0].label == "Review"
    assert "1500" not in world.board.text and "+" in world.board.text
    world.channel = parent
    await event.play(*other)

    [(final, _, _)] = await event.open()
    assert "Final" in final.name and "5-point match" in event.card_in(final).text
    files = (await event.command("export")).attachments
    with zipfile.ZipFile(io.BytesIO(files[2].data)) as records:
        assert [read_record(records.read(name)).end.length for name in records.namelist()] == [1, 1]


async def test_two_results_at_once_open_the_next_match_once(world, event):
    await event.start(format="knockout", length=1)
    matches = await event.open()
    for match in matches:
        await event.ready(*match)
    await asyncio.gather(*(event.concede(thread, loser) for thread, _, loser in matches))
    assert len(await event.open()) == 1 and len(world.channel.threads) == 3


async def test_a_league_keeps_its_divisions(world, event):
    async def divisions():
        return {row["player"]: row["division"] for row in await event.sheet("standings.csv")}

    await event.start(10, format="league", pace="correspondence", length=1)
    before = await divisions()
    await event.play_out()
    top, bottom = (sorted(name for name in before if before[name] == each) for each in "12")
    await event.start(10, format="league", length=1)
    after = await divisions()
    assert sorted(name for name in after if after[name] == "1") == sorted(top[:-2] + bottom[:2])


async def test_a_league_takes_no_divisions_from_another_channel(world, event):
    await event.start(4, format="league", pace="correspondence", length=1)
    await event.play_out()
    world.channel = world.guild.channel("hall")
    with patch("bot.app.tournaments.advancing.draw", wraps=draw) as drawing:
        await event.start(4, format="league", length=1)
    *_, earned_divisions, _ = drawing.call_args.args
    assert earned_divisions == {}


async def test_a_swiss_takes_a_late_entry(world, event):
    await event.start(8, format="swiss", length=1)
    await world.settled(3)
    assert "next round" in (await event.click(world.alice, event.card, "Join")).text
    for match in await event.open():
        await event.play(*match)
    row = next(row for row in await event.sheet("standings.csv") if row["player"] == "Alice")
    assert row["losses"] == "1"


async def test_standings_mark_the_reader_and_my_match_links_to_the_thread(world, event):
    await event.start()
    await world.settled(3)
    thread, first, second = (await event.open())[0]
    mine = await event.click(first, event.card, "My match")
    assert str(thread.id) in mine.text and second.name in mine.text
    standings = await event.command("standings", first)
    assert standings.ephemeral and standings.attachments and "← you" in standings.text


async def test_my_match_says_when_a_player_is_out(world, event):
    await event.start(format="knockout", length=1)
    match = (await event.open())[0]
    await event.play(*match)
    await world.settled(3)
    won, lost = sorted(match[1:], key=event.players.index)
    assert "I will ping you" in (await event.click(won, event.card, "My match")).text
    assert "no more matches" in (await event.click(lost, event.card, "My match")).text


async def test_the_draw_can_be_checked_from_what_is_shown(world, event):
    await event.create(9, seeding="lots")
    committed = event.card.text
    await event.click(event.players[1], event.card, "Leave")
    await event.command("start")
    await world.settled(3)
    shown = (await event.click(world.alice, event.card, "The draw")).text
    assert "Under way" in event.card.text
    secret = bytes.fromhex(re.search("[0-9a-f]{64}", shown)[0])
    assert hashlib.sha256(secret).hexdigest() in committed
    rows = re.findall(r"`(\d+)\.` \*\*(\w+)\*\* · seed (\d+)", shown)
    assert [name for _, name, _ in rows] == [f"Player{n}" for n in (0, *range(2, 9))]
    rows.sort(key=lambda row: hmac.digest(secret, f"seed:{row[0]}".encode(), "sha256"))
    assert [int(seed) for _, _, seed in rows] == list(range(1, 9))
