"""`/report`, and events at real boards."""

from pathlib import Path

import discord
import pytest

from bot.app.admin import downtime, forgetting
from bot.app.core.callers import Caller, Person
from bot.app.core.places import Shards
from bot.records.reading import read_record
from tests.fake_discord.attachments import Upload
from tests.fake_discord.permissions import INVITED
from tests.marks import needs_engine

RECORD = (Path(__file__).parents[3] / "cases/quirks/win-as-match-length.mat").read_bytes()
"""Bo, on the right, beats Ann in a match to 3."""
FILE = Upload("a.mat", RECORD)


async def report(world, by=None, **options):
    """Unless the options say otherwise, Alice says that she beat Bob."""
    options = {"opponent": world.bob, "winner": world.alice, "length": 3} | options
    answer = (await world.command(by or world.alice, "report", **options)).messages[-1]
    # If reading a file is slow, the answer is put off, and a public card follows as a post.
    return world.channel.messages[-1] if answer.deleted else answer


async def confirmed(world, **options):
    card = await report(world, **options)
    await world.click(world.bob, card, "Confirm")
    await world.settled(3)
    return card


async def results(world):
    return await world.db.reader.run("SELECT won, points, stake FROM results ORDER BY won")


async def history(world):
    return (await world.command(world.alice, "history")).message


async def test_a_report_counts_once_the_other_player_confirms(world):
    card = await report(world, score="1 – 3", date="yesterday")
    assert "**Alice** beat **Bob** 3–1" in card.text
    assert "must confirm" in (await world.click(world.alice, card, "Confirm")).message.text
    assert (await world.click(world.carol, card, "Confirm")).message.ephemeral
    assert await results(world) == []
    await world.restart()
    button = card.button("Confirm")
    for _ in range(2):
        await world.click(world.bob, card, button)
    await world.settled(3)
    assert await results(world) == [(0, 1, "rating"), (1, 3, "rating")]
    assert "confirmed by **Bob**" in card.text and "now rated" in card.text
    assert world.channel.messages == [card] and world.pings == [world.bob.id]
    past = await history(world)
    assert "won 3–1" in past.text and "played elsewhere" in past.text and not past.menus
    assert (await world.table()).timer.touched_at < world.services.now() - 12 * 3600
    for name in ("review", "replay"):
        assert "without a record" in await world.refused(world.alice, name)
    assert (await world.command(world.alice, "board")).message.ephemeral


async def test_it_is_rated_like_a_match_played_here_and_can_be_voided(world):
    await world.quick_win(world.carol, world.admin, length=3)
    card = await confirmed(world)
    sql = "SELECT rating_after FROM results WHERE won ORDER BY id"
    played, reported = await world.db.reader.column(sql)
    assert played == reported > 1500
    assert "won against **Bob**" in (await history(world)).text
    await confirmed(world)
    await world.command(world.admin, "admin void", match="2")
    await world.settled(3)
    assert await world.db.reader.column(sql) == [played, None, played]
    assert "voided" in card.text


@pytest.mark.parametrize(("who", "told"), [("bob", "declined"), ("alice", "withdrawn")])
async def test_either_player_can_decline(world, who, told):
    card = await report(world)
    await world.click(getattr(world, who), card, "Decline")
    assert told in card.text and not card.buttons and await results(world) == []


async def test_it_lapses_after_seven_days_and_downtime_is_given_back(world):
    card = await report(world)
    async with world.db.transaction() as db:
        await downtime.give_back(db, Shards(1, (0,)), 86400, world.services.now())
    await world.settled(days=7.5)
    assert card.buttons
    await world.settled(days=1)
    assert "not confirmed in 7 days" in card.text and not card.buttons


async def test_ten_a_day_but_no_limit_on_an_organiser_who_is_named(world):
    for _ in range(10):
        assert not (await report(world)).ephemeral
    assert "10 reports a day" in (await report(world)).text
    for _ in range(11):
        card = await report(world, world.admin)
    assert "Recorded by the organiser **Dana**" in card.text and len(await results(world)) == 22
    assert (await report(world, world.admin, winner=world.admin)).button("Confirm")
    await world.settled(days=1)
    assert not (await report(world)).ephemeral


async def test_what_cannot_be_reported(world):
    set_up = b"3 point match\nGame 1\nA : 0  B : 0\n; Set Pos=-A----------------------a-/2\n"
    for options, told in (
        ({"opponent": world.alice}, "two people"),
        ({"winner": world.carol}, "Only an organiser"),
        ({"score": "2-1"}, "cannot end"),
        ({"score": "@everyone"}, "cannot read"),
        ({"date": "2099-01-01"}, "not today"),
        ({"file": Upload("a.mat", RECORD[: RECORD.index(b" Game 2")])}, "not a whole match"),
        ({"file": Upload("a.mat", set_up + b"1) 21: 1/0    Losses 4 points")}, "not a whole match"),
        ({"file": FILE, "length": 5}, "match to 3"),
        ({"file": FILE, "score": "3-2"}, "not the score"),
        ({"file": Upload("a.mat", RECORD.replace(b"Ann", b"Alice"))}, "“Bo” wins"),
        ({"file": Upload("a", b'; [EventDate "2020.01.05"]\n' + RECORD), "date": "today"}, "dated"),
    ):
        reply = await report(world, **options)
        assert reply.ephemeral and told in reply.text
    await report(world)
    assert "already reported" in (await report(world, world.bob, opponent=world.alice)).text


@needs_engine
async def test_a_record_can_be_replayed_reviewed_and_downloaded(world):
    card = await confirmed(world, file=FILE, score="3:0")
    assert await results(world) == [(0, 0, "rating"), (1, 3, "rating")]
    assert (await world.click(world.carol, card, "Replay")).message.attachments
    past = await history(world)
    sent = (await world.done(world.alice.choose(past, past.menus[0].options[0].label))).message
    assert "played elsewhere" in sent.text and "verify" not in sent.text
    [file] = sent.attachments
    record = read_record(file.data)
    assert record.names == ("Bob", "Alice") and record.events == read_record(RECORD).events
    await world.click(world.alice, card, "Review")
    await world.eventually(lambda: not world.services.reviews.watched, within=60)
    assert await world.db.reader.column("SELECT decisions > 0 FROM results") == [1, 1]


async def test_a_score_that_was_not_reported_is_not_made_up(world):
    await confirmed(world)
    await confirmed(world, score="3-1")
    choices = await world.admin.autocomplete(world.channel, "admin void", match="")
    assert sorted(each.name for each in choices) == ["#1 Alice – Bob", "#2 Alice 3–1 Bob"]


async def test_an_event_shows_and_exports_no_score_that_was_not_reported(world, event):
    await event.start(4, format="knockout", pace="in_person")
    _, winner, loser = (await event.open())[0]
    question = await report(world, winner, opponent=loser, winner=winner)
    await event.click(winner, question, question.buttons[0])
    card = next(each for each in world.channel.messages if "has reported" in each.text)
    await event.click(loser, card, "Confirm")
    await world.settled(5)
    [row] = [each for each in await event.sheet("matches.csv") if each["kind"]]
    assert (row["winner"], row["score"]) == (winner.name, "")
    shown = [card, event.card, await event.command("standings")]
    shown += [await event.click(loser, event.card, "My match")]
    shown += [(await world.command(loser, "history")).message]
    assert not [each.text for each in shown if "–0" in each.text or "0–" in each.text]


async def test_forgetting_withdraws_an_open_report(world):
    card = await report(world, file=FILE)
    caller = Caller(Person(world.bob.id, "Bob", "bob"), world.guild.id, world.channel.id)
    await forgetting.forget(world.services, caller, everywhere=False)
    await world.settled(3)
    assert "withdrawn" in card.text and "Bob" not in card.text
    assert await world.db.reader.value("SELECT count(*) FROM log") == 0


async def test_a_forgotten_organiser_leaves_a_report_that_still_counts(world):
    card = await report(world, world.admin)
    caller = Caller(Person(world.admin.id, "Dana", "dana"), world.guild.id, world.channel.id)
    await forgetting.forget(world.services, caller, everywhere=False)
    assert await results(world) == [(0, 0, "rating"), (1, 3, "rating")]
    await world.command(world.admin, "admin void", match="1")
    await world.settled(3)
    assert "organiser **Former player**" in card.text


async def test_a_record_from_a_private_channel_is_not_offered_outside_it(world):
    elsewhere, club = world.guild.channel(), world.guild.role("Club")
    await confirmed(world, file=FILE)
    await world.channel.restrict_to(club)
    past = (await world.command(world.carol, "history", elsewhere, player=world.alice)).message
    assert "🔒" in past.text and not past.menus


async def settle(world, event, by, winner, loser, **options):
    question = await report(world, by, opponent=loser, winner=winner, **options)
    assert question.ephemeral
    await event.click(by, question, "Yes: Friday Cup")
    return [each for each in world.channel.messages if "Played elsewhere" in each.text][-1]


@pytest.mark.parametrize("rated", [True, False])
async def test_an_evening_in_person(world, event, rated):
    await event.start(4, format="knockout", pace="in_person", rated=rated)
    await world.settled(days=30)
    (thread, a, b), (_, c, d) = await event.open()
    assert thread is None and f"**{a.name}** – **{b.name}**" in event.card.text
    assert "/report" in (await event.click(a, event.card, "My match")).text
    assert "length 3" in (await report(world, a, opponent=b, winner=b, length=5)).text

    card = await settle(world, event, b, b, a, score="3-2")
    await event.click(a, card, "Confirm")
    late = await settle(world, event, d, d, c)
    await settle(world, event, world.admin, c, d)
    await event.click(c, late, "Confirm")
    assert "does not count" in late.text
    await settle(world, event, world.admin, b, c, file=FILE)

    overview = await event.overview()
    assert [(f.first_points, f.second_points) for f in overview.fixtures[:2]] == [(2, 3), (0, 0)]
    assert [overview.parties[e.id].name for e in overview.entries if e.champion] == [b.name]
    assert [stake for *_, stake in await results(world)] == ["rating" if rated else "nothing"] * 6
    assert await event.kinds() == ["played"] * 3


async def test_a_ruling_moves_no_rating_and_a_void_reopens_the_fixture(world, event):
    await event.start(4, format="knockout", pace="in_person")
    (_, a, b), (_, c, d) = await event.open()
    await event.confirm("result", winner=c, loser=d)
    assert await results(world) == []
    await settle(world, event, world.admin, a, b)
    await world.command(world.admin, "admin void", match="1")
    await world.settled(3)
    assert await event.open() == [(None, a, b)]


async def test_a_league_in_person_forfeits_nobody(world, event):
    await event.start(4, format="league", pace="in_person")
    for _ in range(3):
        await world.settled(days=40)
    assert [thread for thread, *_ in await event.open()] == [None] * 6


async def test_games_tells_a_league_in_person_how_to_play_and_of_no_deadline(world, event):
    await event.start(4, format="league", pace="in_person")
    told = (await world.command(event.players[0], "games")).message.text
    assert "real board, then `/report`" in told and "season ends" in told and "deadline" not in told


async def test_games_does_not_give_one_players_extra_time_as_the_seasons_end(world, event):
    await event.start(4, format="league", pace="in_person")
    await event.command("extend", time="2 days", player=event.players[0])
    extended = (await event.overview()).tournament.season_ends_at + 2 * 86400
    told = (await world.command(event.players[0], "games")).message.text
    assert f"deadline <t:{int(extended)}:" in told and "season ends" not in told


async def test_a_report_need_not_settle_a_fixture_but_can_at_any_pace(world, event):
    await event.start(4, format="knockout", pace="appointment")
    (thread, a, b), _ = await event.open()
    question = await report(world, world.admin, opponent=b, winner=a)
    await event.click(world.admin, question, "It was a separate match")
    assert len(await event.open()) == 2 and len(await results(world)) == 2
    await settle(world, event, world.admin, a, b)
    assert f"**{a.name}** won." in event.card_in(thread).text


async def test_an_event_in_person_needs_no_threads_and_takes_no_deadline(world, event):
    no_threads = INVITED & ~discord.Permissions(create_public_threads=True).value
    options = {"channel": world.guild.channel(permissions=no_threads), "pace": "in_person"}
    assert not (await event.command("create", name="Cup", **options)).ephemeral
    refused = await event.command("create", name="Cup", deadline="1 hour", **options)
    assert "no deadlines" in refused.text


async def test_the_card_of_a_large_field_stays_within_a_message(world, event):
    await event.start(64, format="knockout", pace="in_person")
    await world.settled(600)
    assert "for the other pairings" in event.card.text


async def test_joining_an_event_in_person_promises_no_ping(world, event):
    await event.create(2, pace="in_person")
    joined = (await world.click(world.admin, event.card, "Join")).message.text
    assert "My match" in joined and "ping" not in joined
