"""Beavers in a pasted ID's buttons, and in the review and replay of a file."""

from dataclasses import replace

from bot.app.study import reviews
from bot.presenter.study.reviews import caveats
from bot.presenter.wording import Wording
from tests.bot.discord_ui.commands.study.test_flawed_files import game, pages
from tests.bot.discord_ui.commands.study.test_reviews import alice
from tests.fake_discord.attachments import Upload
from tests.marks import needs_engine

pytestmark = needs_engine

DOUBLED_AT_ONCE = "XGID=-b----E-C---eE---c-e----B-:0:0:1:D:0:0:{}:0:10"
BEAVERED = game(4, "42: 8/4 6/4", "Doubles => 2", "Beavers => 4", "Takes")


async def test_analyse_remembers_whether_the_id_allows_beavers(world):
    for rules, answer in ((3, "**Beaver:**"), (1, "**Take.**")):
        shown = await world.command(world.alice, "diagram", id=DOUBLED_AT_ONCE.format(rules))
        assert answer in (await world.click(world.alice, shown.message, "Analyse")).message.text


async def test_a_replay_blames_the_double_and_not_the_beaver(world):
    (*_, double, beaver, _), _ = await pages(world, BEAVERED, review=True)
    assert "deserved a beaver" in double
    assert "**Ben** beavered" in beaver and "✓" in beaver


async def test_a_review_from_before_beavers_says_so_until_the_file_is_sent_again(world):
    async def is_called_old():
        reviewed = await reviews.summary(world.services, alice(world), 1)
        return "before I understood beavers" in caveats(Wording(), reviewed)

    file = Upload("game.mat", BEAVERED.encode())
    await world.command(world.alice, "review", file=file)
    subject = await reviews.of_file(world.services, alice(world), BEAVERED.encode())
    review = (await reviews.load(world.services, alice(world), 1)).review
    await reviews.save(world.services, alice(world), subject, replace(review, revision=0))
    assert await is_called_old()
    await world.command(world.alice, "review", file=file)
    assert not await is_called_old()
