"""A player writes their own rated game into a file, to get the engine's advice on it."""

import random
from dataclasses import replace

import pytest

from bot.app.core import codec
from bot.app.core.errors import Cause
from bot.app.study import guard, replays, reviews
from bot.app.study.error_lists import EVERY_ERROR
from bot.engine.grading import Choice, Decision, Grade, turns_of
from bot.engine.reviews import summarise
from bot.records.mat.writer import write_mat
from bot.records.reading import read_record
from bot.rules import Position, referee
from bot.rules.dice import seeded_dice
from bot.rules.errors import Refusal
from bot.rules.match import Match
from data.play import log
from tests.bot.discord_ui.commands.study.test_reviews import alice
from tests.fake_discord.attachments import Upload
from tests.games import random_action, random_match, secret_for
from tests.long_records import session

FILE = session(400)
TURNS = turns_of(Match(), read_record(FILE).events)


def disguised(match, checkers):
    """Returns the match with so many of the opponent's checkers borne off."""
    opponent = list(match.position.opponent)
    for _ in range(checkers):
        opponent[opponent.index(max(opponent[1:]), 1)] -= 1
        opponent[0] += 1
    return replace(match, position=Position(match.position.mover, tuple(opponent)))


@pytest.fixture
def playing(monkeypatch):
    """The rated games that the caller has open."""
    games = []

    async def own_matches(services, caller):
        return games

    monkeypatch.setattr(guard, "_own_matches", own_matches)
    return games


async def written_down(world, **terms):
    """Plays twelve turns, and returns a record of them in which the game goes on to its end."""
    await world.begin(cube=False, **terms)
    for _ in range(12):
        await world.type_turn()
    table = await world.table()
    match, dice, rng = table.match, seeded_dice(secret_for(1), ""), random.Random(1)
    events = codec.read_events(await log.read(world.db.reader, table.id, 0, table.seq))
    while not match.over:
        action = random_action(match, rng, resigning=0)
        match, more = referee.apply(match, match.actor, action, dice)
        events += more
    return write_mat(Match(), events, ("Ann", "Ben"), secret_for(1), "", {})


async def test_a_players_own_rated_game_is_refused(world):
    with pytest.raises(Refusal, match="position_live"):
        await reviews.of_file(world.services, alice(world), await written_down(world))


async def test_a_file_of_an_unrated_game_counts_as_help_in_it_and_another_does_not(world):
    own = await written_down(world, rated=False)
    for content, helped in ((FILE, 0), (own, 1)):
        await reviews.of_file(world.services, alice(world), content)
        assert await world.db.reader.value("SELECT count(*) FROM assisted") == helped


@pytest.mark.parametrize("command", ["review", "replay"])
@pytest.mark.parametrize(("turn", "checkers"), [(7, 2), (12, 2), (20, 4)])
async def test_a_disguised_turn_anywhere_refuses_the_file(world, playing, command, turn, checkers):
    playing.append(disguised(TURNS[turn].rolled, checkers))
    told = await world.refused(world.alice, command, file=Upload("a.mat", FILE))
    assert "played for a rating" in told


@pytest.mark.parametrize("turn", range(6))
async def test_a_young_game_refuses_no_finished_record(world, playing, turn):
    playing.append(TURNS[turn].rolled)
    assert (await reviews.of_file(world.services, alice(world), FILE)).turns.total == len(TURNS)


@pytest.mark.parametrize("turn", [3, 20])
async def test_a_stored_files_advice_waits_for_a_game_that_resembles_it(world, playing, turn):
    services, caller, match = world.services, alice(world), TURNS[turn].rolled
    error = Decision(match, Choice.PLAY, 0.2, TURNS[turn].steps, TURNS[turn].steps)
    subject = await reviews.of_file(services, caller, FILE)
    await reviews.save(services, caller, subject, summarise([Grade(0, 1, 0.5, 0, [error])], None))
    reviewed = await reviews.summary(services, caller, 1)
    replay = await replays.load(services, caller, await replays.of_review(services, caller, 1))

    async def held_back():
        page = await reviews.error_page(services, caller, reviewed, EVERY_ERROR, 1)
        stop = await replays.stop_at(services, caller, replay, replay.errors[0])
        export = await replays.export(services, caller, 1)
        return page.held_back, stop.held_back, list(export.held_back)

    assert await held_back() == (None, None, [])
    playing.append(disguised(match, 4))
    assert await held_back() == (Cause.POSITION_LIVE, Cause.POSITION_LIVE, [match.position])


def test_the_quick_comparison_counts_the_checkers_that_stand_elsewhere():
    positions, rng = [match.position for match, _ in random_match(1)], random.Random(1)
    for _ in range(200):
        first, second = rng.sample(positions, 2)
        pairs = zip((*first.mover, *first.opponent), (*second.mover, *second.opponent), strict=True)
        moved = sum(max(here - there, 0) for here, there in pairs)
        assert guard._checkers_apart(guard._bits(first), guard._bits(second)) == moved
