from bot.app.ranking.leaderboard import LEAST_DECISIONS
from tests.bot.discord_ui.commands.study.test_reviews import reviewed_win
from tests.grades import graded

ENOUGH = [graded(0, 0.018), graded(1, 0.008)] * LEAST_DECISIONS


async def ranking(world, **options):
    return (await world.command(world.carol, "leaderboard", sort="pr", **options)).message.text


async def test_the_lowest_pr_leads_once_it_rests_on_enough_decisions(world):
    await reviewed_win(world, ENOUGH[2:])
    assert "Nobody has made 100 decisions" in await ranking(world)
    await reviewed_win(world, ENOUGH[:2])
    for period in ("season", "month"):
        text = await ranking(world, period=period)
        assert "`1.` **Bob** PR 4.0\n-# 100 decisions\n`2.` **Alice** PR 9.0" in text
    await world.settled(days=40)
    assert "Nobody" in await ranking(world, period="month")


async def test_players_who_show_the_same_pr_share_a_rank(world):
    await reviewed_win(world, [graded(0, 0.01), graded(1, 0.01001)] * LEAST_DECISIONS)
    assert (await ranking(world)).count("`1.`") == 2


async def test_unrated_and_voided_matches_and_forgotten_players_are_left_out(world):
    await reviewed_win(world, ENOUGH)
    await reviewed_win(world, [graded(0, 1)], rated=False)
    voided = await reviewed_win(world, [graded(0, 1)])
    await world.command(world.admin, "admin void", match=str(voided.id))
    question = (await world.command(world.bob, "forget")).message
    await world.click(world.bob, question, question.buttons[0])
    await world.settled()
    text = await ranking(world)
    assert "`1.` **Alice** PR 9.0" in text and "`2.`" not in text


async def test_a_history_has_the_pr_only_of_matches_in_sight(world):
    hall, world.channel = world.channel, world.guild.channel("private")
    await world.channel.restrict_to(world.alice, world.bob)
    await reviewed_win(world, ENOUGH[:2])
    for reader, is_shown in ((world.bob, True), (world.carol, False)):
        history = await world.command(reader, "history", hall, player=world.alice)
        assert ("PR 9.0" in history.message.text) is is_shown
