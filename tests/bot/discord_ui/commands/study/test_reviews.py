"""Stored reviews: browsing them, and what they add to a profile."""

from dataclasses import replace

import pytest

from bot.app.admin import forgetting
from bot.app.core.callers import Caller, Person
from bot.app.study import reviews
from bot.engine.grading import Choice, Grade
from bot.engine.reviews import Batches, summarise
from bot.presenter.cards import room_beside
from bot.presenter.study.review_words import MOST_SHOWN
from bot.presenter.study.reviews import summary_card
from bot.presenter.wording import Wording
from bot.records.record import Remark, RemarkKind
from bot.rules.match import Seat
from data.club import players as conduct
from tests.bot.records.mat.test_reader import SAMPLE
from tests.fake_discord.attachments import Upload
from tests.grades import RACE, graded
from tests.marks import needs_engine

GRADES = [
    *(graded(0, 0.03 + n / 500) for n in range(12)),
    graded(0, 0.2, Choice.TAKE),
    graded(1, 0.3, position=RACE),
    graded(1, 0.01, turn=1),
]


def alice(world):
    return Caller(Person(world.alice.id, "Alice", "alice"), world.guild.id, world.channel.id)


def as_of_old(review):
    players = tuple(replace(each, areas={}) for each in review.players)
    return replace(review, depth="2-ply", players=players, games=(), blunders=())


async def reviewed_win(world, grades=GRADES, old=False, remarks=(), **options):
    """Alice beats Bob, and the match gets a review with these grades."""
    await world.quick_win(world.alice, world.bob, **options)
    table, review = await world.table(), summarise(grades, None)
    subject = reviews.Reviewable(f"match {table.id}", Batches.of([]), None, table, remarks=remarks)
    caller = Caller(alice(world).person, *table.place.where)
    await reviews.save(world.services, caller, subject, as_of_old(review) if old else review)
    return table


async def choose(world, message, option, menu=0):
    return await world.done(world.alice.choose(message, option, menu))


async def test_the_summary_splits_checker_play_from_the_cube(world):
    await reviewed_win(world)
    text = (await world.command(world.carol, "review", match="1")).message.text
    assert "Checker play: PR 20.5 · 12 errors\n-# Cube: PR 100.0 · 1 error (1 blunder)" in text
    assert "Checker play: PR 77.5 · 1 error (1 blunder)\n-# Cube: no decision was graded" in text
    assert "older method" not in text


async def test_a_review_that_graded_nothing_claims_no_clean_play(world):
    await reviewed_win(world, [Grade(Seat.CHALLENGER, 1, 0.5)])
    text = (await world.command(world.alice, "review")).message.text
    assert text.count("no decision was graded") == 4
    assert "0 errors" not in text and "no error" not in text


async def test_a_matchs_luck_is_in_winning_chances_with_one_net_line(world):
    grades = [
        Grade(Seat.CHALLENGER, 1, 0.5, -0.9, [], 0.16),
        Grade(Seat.OPPONENT, 1, 0.5, 0.7, [], -0.05),
    ]
    await reviewed_win(world, grades, length=1)
    text = (await world.command(world.alice, "review")).message.text
    assert "luck +16.0%" in text and "luck −5.0%" in text
    assert text.count("the dice gave **Alice** 21.0% more") == 1


async def test_a_money_games_luck_is_in_equity(world):
    await reviewed_win(world, [Grade(Seat.CHALLENGER, 1, 0.5, -0.9)])
    text = (await world.command(world.alice, "review")).message.text
    assert "luck −0.90" in text and "In all" not in text and "ignored the score" not in text


@needs_engine
async def test_a_stored_matchs_luck_in_equity_is_hidden_until_it_is_reviewed_again(world):
    await reviewed_win(world, [Grade(Seat.CHALLENGER, 1, 0.5, -0.9)], length=1)
    page = (await world.command(world.alice, "review")).message
    assert "luck –" in page.text and "0.90" not in page.text
    exported = (await world.click(world.alice, page, "Export .sgf")).message.attachments[0].data
    assert "luck –" in exported.decode() and b"0.90" not in exported
    page = (await world.click(world.alice, page, "Review again")).messages[-1]
    assert "In all, the dice gave" in page.text and "ignored the score" not in page.text
    exported = (await world.click(world.alice, page, "Export .sgf")).message.attachments[0].data
    assert b"%\nIn all, the dice gave" in exported


@needs_engine
async def test_a_stored_uploads_luck_in_equity_is_hidden_until_it_is_sent_again(world):
    subject = await reviews.of_file(world.services, alice(world), SAMPLE.encode())
    before = summarise([Grade(Seat.CHALLENGER, 1, 0.5, -0.9)], None)
    await reviews.save(world.services, alice(world), subject, before)
    old = await reviews.summary(world.services, alice(world), 1)
    text = summary_card(Wording(), old, old.players[0]).all_text
    assert "send the file" in text and "0.90" not in text
    assert "In all" in await world.refused(world.alice, "review", file=Upload("a", SAMPLE.encode()))


async def test_a_review_opens_on_the_readers_own_worst_error(world):
    await reviewed_win(world)
    for member, heading in ((world.alice, "Error 1 of 13"), (world.bob, "Error 1 of 1*")):
        page = (await world.command(member, "review")).message
        assert heading in page.text and f"{member.name}: all errors".lower() in page.text.lower()
        await world.click(member, page, "Summary")
        assert "Checker play: PR 20.5" in page.text


async def test_errors_are_browsed_by_player_and_kind(world):
    await reviewed_win(world)
    page = (await world.command(world.alice, "review")).message
    assert [option.label for option in page.menus[0].options][3:] == [
        "⚪ Alice: all errors (13)",
        "⚪ Alice: checker play (12)",
        "⚪ Alice: cube (1)",
        "⚫ Bob: all errors (1)",
        "⚫ Bob: checker play (1)",
    ]
    await choose(world, page, "⚪ Alice: checker play (12)")
    for _ in range(11):
        await world.click(world.alice, page, "Next")
    assert ("Error 12 of 12" in page.text, "cost 0.030" in page.text) == (True, True)
    assert page.button("Next").disabled
    await choose(world, page, "Both players: cube (1)")
    assert "**Alice** took and should have passed" in page.text
    assert ":D:" in (await world.click(world.alice, page, "Position ID")).message.text
    await world.click(world.alice, page, "Summary")
    await world.click(world.alice, page, "See the 14 errors")
    assert ("Error 1 of 14" in page.text, "**Bob** played" in page.text) == (True, True)


async def test_a_review_leads_to_its_replay(world):
    await reviewed_win(world, [graded(1, 0.1, turn=1)])
    page = (await world.command(world.alice, "review")).message
    assert "13/7" in (await world.click(world.alice, page, "Replay")).message.text
    await world.click(world.alice, page, "See the error")
    assert "8/5" in (await world.click(world.alice, page, "See in the game")).message.text


async def test_a_review_is_loaded_as_it_was_saved(world):
    await reviewed_win(world)
    assert (await reviews.load(world.services, alice(world), 1)).review == summarise(GRADES, None)


@pytest.mark.parametrize("language", ["en", "es", "gl"])
async def test_remarks_are_kept_and_fit_on_the_summary(world, language):
    remark = Remark(RemarkKind.GAME_CUT_SHORT, 100, 12345, 100)
    await reviewed_win(world, remarks=(remark,) * 50)
    reviewed = await reviews.summary(world.services, alice(world), 1)
    players = reviews.players_named(["_" * 32] * 2)
    card = summary_card(Wording(language), replace(reviewed, players=players), players[0])
    assert card.all_text.count("12345") == MOST_SHOWN
    assert room_beside(card.all_text) >= 0


async def test_any_match_is_reviewed_by_number_or_from_the_history(world):
    first = await reviewed_win(world)
    await reviewed_win(world, [graded(0, 0)])
    choices = await world.carol.autocomplete(world.channel, "review", match="ali")
    assert len(choices) == 2
    assert "12 errors" in await world.refused(world.carol, "review", match=f"#{first.id}")
    assert "no error" in await world.refused(world.alice, "review")
    assert "type its number" in await world.refused(world.alice, "review", match="last")
    history = (await world.command(world.alice, "history")).message
    record, review, replay = [
        (await choose(world, history, menu.options[-1].value, menu)).message
        for menu in history.menus
    ]
    assert record.attachments[0].filename.endswith(".mat")
    assert ("Error 1 of 13" in review.text, "13/7" in replay.text) == (True, True)


async def test_a_profile_shows_where_pr_is_lost_and_its_graph(world):
    await reviewed_win(world, [graded(0, 0.01, turn=0), graded(0, 0.03, Choice.DOUBLE)])
    await reviewed_win(world, [graded(0, 0.08)], old=True)
    profile = (await world.command(world.alice, "profile")).message
    assert "Average PR 20.0, over 2" in profile.text
    assert "Opening: PR 5.0 · 25% of the loss\n-# Cube: PR 15.0 · 75% of the loss" in profile.text
    assert "1 review is too old" in profile.text
    graph = (await world.click(world.bob, profile, "PR over time")).message
    assert graph.ephemeral
    assert "from 10.0 to 20.0" in graph.attachments[0].description
    await forgetting.forget(world.services, alice(world), everywhere=True)
    assert "PR" not in (await world.click(world.bob, profile, "PR over time")).message.text


async def test_assisted_and_voided_matches_are_left_out_of_areas_and_the_graph(world):
    for loss in (0.01, 0.03):
        await reviewed_win(world, [graded(0, loss, position=RACE)], rated=False)
    helped = await reviewed_win(world, rated=False)
    async with world.db.transaction() as db:
        await conduct.note_help(db, helped.id, helped.sides[0].id)
    voided = await reviewed_win(world, rated=False)
    await world.command(world.admin, "admin void", match=str(voided.id))
    profile = (await world.command(world.alice, "profile")).message
    assert "over 2 reviewed matches\n-# Race: PR 10.0 · 100% of the loss" in profile.text
    assert "from 5.0 to 10.0" in profile.attachments[0].description


@needs_engine
async def test_an_old_review_of_an_upload_is_redone_by_sending_it_again(world):
    subject = await reviews.of_file(world.services, alice(world), SAMPLE.encode())
    await reviews.save(world.services, alice(world), subject, as_of_old(summarise(GRADES, None)))
    old = await reviews.summary(world.services, alice(world), 1)
    assert "send the file" in summary_card(Wording(), old, old.players[0]).all_text
    page = (await world.command(world.alice, "review", file=Upload("a", SAMPLE.encode()))).message
    assert ("older method" in page.text, page.buttons[0].custom_id) == (False, "error:1:1")
    await forgetting.forget(world.services, alice(world), everywhere=True)
    assert await world.db.reader.run("SELECT 1 FROM review_decisions") == []
