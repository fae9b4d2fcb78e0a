"""Whatever an organiser and the players do, in any order, an event stays whole and ends."""

import random
from collections import Counter

import pytest

from bot.tournaments.competition import Format, Kind
from tests.bot.tournaments.test_formats import check_standings

from .test_latecomers import newcomer


async def rule(event, winner, loser, kind="adjudicated"):
    await event.confirm("result", winner=winner, loser=loser, kind=kind)


def contested(overview):
    return {each.id: each.pairing for each in overview.fixtures if each.kind is Kind.ADJUDICATED}


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("format", Format)
async def test_latecomers_leavers_returns_corrections_and_edits(world, event, format, seed):
    chance = random.Random(f"{format} {seed}")
    await event.create(5, format=chance.choice(["swiss", "knockout"]), pace="appointment")
    await event.command("edit", format=format.value)
    await event.command("start")
    steps = ["late", "leave", "return", "correct", "edit", "no-show", "return", "play", "play"]
    for step in ["late", "play", *chance.sample(steps, len(steps))]:
        before, matches = await event.overview(), await event.open()
        if not matches:
            break
        pair = chance.sample(chance.choice(matches)[1:], 2)
        if step == "late":
            await event.command("add", player=newcomer(world, event, f"Late{len(event.players)}"))
        elif step == "leave":
            await event.confirm("remove", player=pair[0])
        elif step == "return":
            for player in event.players:
                await event.command("add", player=player)
        elif step == "edit":
            await event.command("edit", name="Renamed", length=5)
        elif step == "correct" and contested(before):
            match = chance.choice(list(contested(before).values()))
            sides = (world.member(before.parties[each]) for each in (match.second, match.first))
            await rule(event, *sides)
        else:
            await rule(event, *pair, "forfeit" if step == "no-show" else "adjudicated")
        after = await event.overview()
        assert step == "correct" or contested(before).items() <= contested(after).items()
        playing = Counter(e for each in after.fixtures if each.is_open for e in each.entrant_ids)
        assert format is Format.LEAGUE or set(playing.values()) <= {1}
        assert not any(playing[each.id] for each in after.entries if each.withdrawn)
    while matches := await event.open():
        await rule(event, *matches[0][1:])
    done = await event.overview()
    assert (done.tournament.status, done.tournament.options.format) == ("finished", format)
    check_standings(done.competition)
