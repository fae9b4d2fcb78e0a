import asyncio
from dataclasses import replace

import pytest

from bot.app.admin import forgetting, moderation
from bot.app.core import settings
from bot.app.core.places import Shards
from bot.app.hosting import server_moves
from bot.app.jobs.runner import Runner
from bot.app.ranking import importing, recounting
from bot.app.ranking.leaderboard import LeaderboardView, leaderboard
from bot.app.startup import JOBS, open_services
from bot.rules.errors import Refusal
from data.club import starts
from data.storage import files
from tests.bot.app.people import SERVER, caller, win
from tests.games import Time

OTHER = 2 * SERVER
ID = 123456789012345678
ANA, BEN, CAT = map(caller, (1, 2, 3))


async def bring(services, rows, server=SERVER):
    content = f"username,rating,experience\n{rows}".encode()
    _, ticket = await importing.preview(services, caller(9, server), content)
    return await importing.confirm(services, caller(9, server), ticket)


async def table(services, server=SERVER):
    rows = (await leaderboard(services, caller(9, server), LeaderboardView())).rows
    return {r.player.user_id: (round(r.standing.rating, 2), r.standing.experience) for r in rows}


async def run_jobs(services):
    await Runner(services, JOBS).run_due(Shards(1, (0,)))


async def test_the_season_is_recounted_as_if_the_latest_import_had_come_first(
    services, monkeypatch
):
    monkeypatch.setattr(recounting, "STEP", 1)
    sheet = "player1,1800,400\nplayer2,1400\nplayer3,1600,50"
    await bring(services, sheet, OTHER)
    for pair in ((1, 2), (2, 1), (3, 1)):
        await win(services, *(caller(n, OTHER) for n in pair))
    await win(services, ANA, BEN)
    await bring(services, "player1,900")
    await win(services, BEN, ANA)
    await asyncio.gather(bring(services, sheet), win(services, CAT, ANA))
    assert await table(services) == await table(services, OTHER)


async def test_a_start_is_listed_at_once_and_outlasts_a_voided_match(services):
    await settings.change_own(services, ANA, quick=True)
    await bring(services, "player1,1700,400\nplayer2,1700")
    assert await table(services) == {1: (1700, 400)}
    match = await win(services, ANA, BEN)
    assert await table(services) == {1: (1702, 401), 2: (1690, 1)}
    await moderation.void_result(services, ANA, match.id)
    assert await table(services) == {1: (1700, 400), 2: (1700, 0)}


async def test_a_rating_waits_90_days_in_its_own_server(services):
    await bring(services, f"{ID},1600\nplayer1,1700")
    services.now.advance(89 * 86400)
    await run_jobs(services)
    for each in (caller(ID), caller(1, OTHER)):
        await settings.refresh_name(services, each)
    services.now.advance(86400)
    await run_jobs(services)
    await settings.refresh_name(services, ANA)
    assert (await table(services), await table(services, OTHER)) == ({ID: (1600, 0)}, {})


async def test_a_player_who_is_met_under_a_new_username_is_recounted(services):
    await win(services, ANA, BEN)
    await bring(services, "ana,1700,400\nplayer2,1700")
    await settings.refresh_name(services, replace(ANA, person=replace(ANA.person, username="ana")))
    await run_jobs(services)
    assert await table(services) == {1: (1702, 401), 2: (1690, 1)}


async def test_a_row_must_name_one_person_and_a_person_have_one_row(services):
    await settings.change_own(services, caller(ID), quick=True)
    with pytest.raises(Refusal, match="person_twice"):
        await bring(services, f"{ID},1600\nplayer{ID},1700")
    heir = replace(ANA, person=replace(ANA.person, username=f"player{ID}"))
    await settings.change_own(services, heir, quick=True)
    with pytest.raises(Refusal, match="shared_username"):
        await bring(services, f"player{ID},1700")


@pytest.mark.parametrize("carry", [True, False])
async def test_a_new_season_carries_the_ratings_over_or_starts_again(services, carry):
    await bring(services, "player3,1600")
    await win(services, ANA, BEN)
    await forgetting.forget(services, BEN, everywhere=False)
    _, ticket = await importing.preview(services, ANA, b"username,rating\nplayer1,900")
    await moderation.start_season(services, ANA, 2, carry)
    with pytest.raises(Refusal, match="lapsed"):
        await importing.confirm(services, ANA, ticket)
    await settings.refresh_name(services, CAT)
    assert await table(services) == ({1: (1510, 1), 3: (1600, 0)} if carry else {})


async def test_a_forgotten_players_start_still_counts_for_their_opponent(services):
    await bring(services, "player1,1700\nplayer2,1700")
    await win(services, ANA, BEN)
    await forgetting.forget(services, BEN, everywhere=False)
    await bring(services, "player3,1600")
    assert await table(services) == {1: (1710, 1)}


async def test_forget_reaches_waiting_ratings_even_in_a_restored_backup(tmp_path):
    path, backup = tmp_path / "club.db", tmp_path / "backup.db"
    async with open_services(path, Time()) as services:
        for server in (SERVER, OTHER):
            await bring(services, f"{ID},1600\nplayer1,1700\nplayer2,1800", server)
        files.back_up(path, backup)
        assert await forgetting.known_elsewhere(services, ANA)
        await forgetting.forget(services, ANA, everywhere=True)
        await settings.refresh_name(services, BEN)
        await forgetting.forget(services, BEN, everywhere=False)
        await forgetting.forget(services, caller(ID), everywhere=False)
        left = {(OTHER, ID, None), (OTHER, None, "player2")}
        assert set(await starts.all_waiting(services.db.reader)) == left
    backup.replace(path)
    async with open_services(path, Time()) as services:
        assert set(await starts.all_waiting(services.db.reader)) == left


async def test_forget_reaches_waiting_ratings_in_a_server_copied_out_of_a_backup(tmp_path):
    path, backup, copy = (tmp_path / name for name in ("club.db", "backup.db", "new/copy.db"))
    async with open_services(path, time := Time()) as services:
        await bring(services, f"{ID},1600\nplayer1,1700\nplayer2,1800")
        files.back_up(path, backup)
        for who in (ANA, caller(ID)):
            await forgetting.forget(services, who, everywhere=False)
    copy.parent.mkdir()
    plan = server_moves.Plan(
        backup, copy, frozenset([SERVER]), keep_source=True, backups=services.ledger.folder
    )
    await asyncio.to_thread(server_moves.carry_out, plan, time.now)
    async with open_services(copy, time) as services:
        assert await starts.all_waiting(services.db.reader) == [(SERVER, None, "player2")]


async def test_a_void_reaches_the_seasons_into_which_its_ratings_were_carried(services):
    manager = caller(9)
    await win(services, ANA, BEN)
    before = await table(services)
    await win(services, ANA, CAT)
    await moderation.start_season(services, manager, 2, carry=True)
    await moderation.start_season(services, manager, 3, carry=True)
    await moderation.void_result(services, manager, 2)
    assert await table(services) == before | {CAT.user_id: (1500, 0)}
