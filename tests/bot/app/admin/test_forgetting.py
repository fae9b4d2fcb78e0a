"""`/forget` is no way round a rule, and its hash goes when the rule ends."""

import pytest

from bot.app.admin import downtime
from bot.app.admin.forgetting import forget
from bot.app.core.errors import Cause
from bot.app.core.places import Shards
from bot.app.groups.group import GroupCause
from bot.app.groups.teams import joining as teams
from bot.app.groups.teams.options import TeamOptions
from bot.app.puzzles import answering, daily, preparing
from bot.app.startup import open_services
from bot.app.tournaments import creating, entering
from bot.app.tournaments.errors import EventCause
from bot.app.tournaments.options import Options
from bot.app.tournaments.organising import entrants, schedule
from bot.app.tournaments.organising.organiser import Organiser
from bot.groups.votes import VotePace
from bot.rules.errors import Refusal
from bot.tournaments.competition import Format
from tests.bot.app.people import SERVER, begin, caller, win
from tests.bot.discord_ui.puzzles import stock
from tests.games import Time

ANA, BEN, CAT, DEV, EVA = map(caller, range(1, 6))


async def refusal(call):
    with pytest.raises(Refusal) as caught:
        await call
    return caught.value.cause


async def hashes_after(services, days):
    services.now.advance(days=days)
    await downtime.keep_time(services, Shards(1, (0,)), {})
    return await services.db.reader.value("SELECT count(*) FROM traces")


async def test_the_unrated_day_outlasts_a_restart(new_database):
    time = Time()
    async with open_services(new_database, time) as services:
        await win(services, ANA, BEN)
        await forget(services, BEN, everywhere=False)
    async with open_services(new_database, time) as services:
        assert await hashes_after(services, days=0.9) == 1
        assert not (await win(services, ANA, BEN)).terms.rated
        assert (await win(services, ANA, CAT)).terms.rated
        assert await hashes_after(services, days=0.2) == 0
        assert (await begin(services, ANA, BEN)).terms.rated


async def test_todays_puzzle_is_not_answered_again(services):
    await preparing.keep(services, SERVER, stock.play_puzzle())
    puzzle = await daily.today(services, SERVER)
    await answering.answer(services, ANA, puzzle, stock.POOR)
    await forget(services, ANA, everywhere=False)
    again = answering.answer(services, ANA, puzzle, stock.BEST)
    assert await refusal(again) is Cause.PUZZLE_ANSWERED
    assert await ANA.player(services.db.reader) is None
    assert (await answering.answer(services, BEN, puzzle, stock.BEST)).is_new
    assert await hashes_after(services, days=2) == 0


async def test_an_event_is_not_entered_again_after_a_removal(services):
    by = Organiser(caller(9), True)
    event = await creating.create(services, by.caller, "Cup", Options(format=Format.SWISS))
    for player in (ANA, BEN, CAT, DEV, EVA):
        await entering.join(services, player, event)
    await schedule.start(services, by, event, sure=True)
    await entrants.remove(services, by, event, ANA.person, sure=True)
    await forget(services, ANA, everywhere=False)
    assert await hashes_after(services, days=2) == 1
    assert await refusal(entering.join(services, ANA, event)) is EventCause.HAS_WITHDRAWN
    taking_over = entrants.replace(services, by, event, BEN.person, ANA.person, sure=True)
    assert await refusal(taking_over) is EventCause.HAS_WITHDRAWN
    await entering.join(services, caller(6), event)
    await schedule.cancel(services, by, event, sure=True)
    assert await hashes_after(services, days=0) == 0


async def test_a_team_player_comes_back_only_to_their_own_side(services):
    game = (await teams.open_game(services, ANA, TeamOptions(None, 0, VotePace.SLOW))).group.id
    side = await teams.join(services, BEN, game, None)
    for player in (CAT, DEV):
        await teams.join(services, player, game, side)
    await teams.start(services, ANA, game, 3000)
    await forget(services, BEN, everywhere=False)
    assert await hashes_after(services, days=2) == 1
    assert await refusal(teams.join(services, BEN, game, side.other)) is GroupCause.FIRST_SIDE
    # The other side is the smaller, where a newcomer would be put.
    assert await teams.join(services, BEN, game, None) is side
    for player in (ANA, BEN, CAT, DEV):
        await teams.leave(services, player, game)
    assert await hashes_after(services, days=0) == 0
