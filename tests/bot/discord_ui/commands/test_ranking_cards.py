"""The leaderboard's and the review's cards."""

import asyncio
from threading import Event

import pytest

from bot.app.core.parties import Player
from bot.app.core.rate_limits import Allowance
from bot.app.ranking.leaderboard import Leaderboard, Measure, Ranked
from bot.presenter.cards import room_beside
from bot.presenter.ranking.leaderboards import leaderboard_card
from bot.presenter.wording import Wording
from bot.presenter.wording.catalogue import LANGUAGES
from data.club.standings import Standing
from render import pictures
from render.charts.ranked_table import RankedTable
from tests.marks import needs_engine


async def test_only_a_private_leaderboard_says_you_and_its_pages_are_rationed(world):
    for number in range(10):
        await world.quick_win(world.guild.member(f"Winner {number}"), world.alice)
    public = (await world.command(world.alice, "leaderboard")).message
    assert "`11.` **Alice**" in public.text and "←" not in public.text
    assert "1. Winner 0, 1510?" in public.attachments[0].description
    private = (await world.click(world.alice, public, "Next")).message
    [pointed] = [line for line in private.text.splitlines() if line.endswith("← you")]
    assert private.ephemeral and "Alice" in pointed
    for _ in range(Allowance.DIAGRAMS.value[1]):
        last = (await world.click(world.alice, public, "Next")).message
    assert "40" in last.text and not last.attachments


async def test_boards_do_not_wait_for_leaderboards(world, monkeypatch):
    await world.quick_win(world.alice, world.bob)
    await world.under_way()
    kind, drawing, released = pictures.KINDS[RankedTable], Event(), Event()

    def slowly(table):
        drawing.set()
        released.wait(20)
        return kind.draw(table)

    monkeypatch.setitem(pictures.KINDS, RankedTable, kind._replace(draw=slowly))
    asking = asyncio.gather(*(world.carol.command(world.channel, "leaderboard") for _ in range(4)))
    try:
        await world.eventually(drawing.is_set)
        board = await world.alice.command(world.channel, "board")
        assert board.message.attachments[0].filename == "board.png"
    finally:
        released.set()
        await world.done(asking)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", ["*" * 32, "🎲" * 32])
def test_a_crowded_leaderboard_fits_where_there_can_be_no_embed(language, name):
    standing = Standing(1, 1500, 399, 999, 9999, 9999, 99999)
    players = [Player(id=n, user_id=n, name=name, username="user") for n in range(11)]
    *rows, own = (Ranked(99_000 + player.id, player, standing) for player in players)
    board = Leaderboard(12, "", Measure.WINS, rows, own, 9900, 9999)
    card = leaderboard_card(Wording(language), board, private=True)
    assert room_beside(card.all_text) >= 0
    assert [row.cells for row in card.picture.rows] == [("9999–9999", "1500?", "99999")] * 11
    assert card.picture.marked == 10


@needs_engine
async def test_an_errors_ids_are_behind_a_button(world):
    await world.under_way()
    await world.command(world.alice, "move", play="6/4 4/3")
    await world.command(world.alice, "resign", level="backgammon")
    page = (await world.command(world.alice, "review")).message
    assert "which cost" in page.text and "XGID" not in page.text
    ids = (await world.click(world.alice, page, "Position ID")).message
    assert ids.ephemeral and "`XGID=" in ids.text and "/diagram" in ids.text

    # A button sent earlier gives nothing away once its position is live in a rated game.
    await world.under_way()
    refusal = (await world.click(world.alice, page, "Position ID")).message
    assert refusal.text == Wording().say("refusal.position_live")
