"""Whole chouettes of seeded requests, legal or not, checked after every one."""

from collections import Counter
from random import Random

from bot.groups.chouette.game import BOX, FEWEST_PLAYERS, MOST_PLAYERS, TEAM, Game
from bot.groups.chouette.moves import ChouetteCause, Follow, Happening, WithdrawDouble
from bot.groups.chouette.referee import Referee
from bot.records.mat.writer import write_mat
from bot.records.reading import read_record
from bot.rules import events, legal_plays
from bot.rules import referee as checkers
from bot.rules.actions import Cancel, Forfeit, Move, Resign
from bot.rules.dice import seeded_dice
from bot.rules.errors import Refusal
from bot.rules.match import CUBE_LIMIT, Level, Match, Phase
from tests.bot.groups.chouette.table import ACCEPT, DECLINE, DOUBLE, PASS, ROLL, TAKE, move_of

PEOPLE = range(1, 11)
SECRET = bytes(32)
HARMLESS = [ROLL, DOUBLE, TAKE, DECLINE, Follow(True), Follow(False), WithdrawDouble(), Cancel()]
HARMLESS += [Move("24/1"), Move("nonsense")]
COSTLY = [PASS, ACCEPT, *map(Resign, Level), Resign(Level.SINGLE), Forfeit(events.Ending.CONCEDED)]


def timers(game, match):
    """Those that the application runs, each with what it does on running out."""
    running = {}
    if (seat := game.on_the_clock(match)) is not None:
        running["clock"] = lambda referee: referee.forfeit(game.mover(seat), Happening.OUT_OF_TIME)
    if set(game.awaited(match)) - {game.box, game.captain}:
        running["answers"] = Referee.answers_lapse
    if game.crew_may_look and match.phase is Phase.ROLL and match.turn is TEAM:
        running["look"] = Referee.crew_have_looked
    return running


def sound_action(random, game, match, player, risk):
    """One that an awaited player must be allowed."""
    if game.unanswered:
        is_box = player == game.box
        stake = next(
            s for s in game.unanswered if (s.asked is BOX if is_box else s.player == player)
        )
        gives_up = random.random() < 2 * risk
        return (
            (ACCEPT if gives_up else DECLINE) if stake.resignation else PASS if gives_up else TAKE
        )
    return move_of(random.choice(legal_plays(match.position, match.roll))) if match.roll else ROLL


def one_change(random, referee, risk, seen):
    """Returns who asked for what, or two Nones for a timer or a departure."""
    game, match, chance = referee.game, referee.match, random.random()
    awaited, running = game.awaited(match), timers(game, match)
    assert running
    if chance < risk / 8:
        referee.forfeit(random.choice(PEOPLE), Happening.LEFT)
    elif chance < risk / 4 and "clock" in running:
        running["clock"](referee)
    elif chance < risk and "answers" in running:
        running["answers"](referee)
    elif chance < 0.2 and "look" in running:
        running["look"](referee)
    elif chance > 0.6 and awaited:
        player = random.choice(awaited)
        referee.act(player, action := sound_action(random, game, match, player, risk))
        return player, action
    else:
        player = random.choice(random.choice([PEOPLE, game.players, awaited or game.players]))
        action = random.choice(COSTLY if random.random() < risk else [*HARMLESS, DOUBLE, DOUBLE])
        only = random.sample(PEOPLE, random.choice([0, 0, 5]))
        try:
            referee.act(player, action, only)
        except Refusal as refusal:
            assert referee == Referee(game, match, referee.dice)
            seen[refusal.cause] += 1
        else:
            return player, action
    return None, None


def check_the_cubes(before, referee, player, action, asked):
    """`asked` holds the opponents whose own requests to double still stand."""
    after, match = referee.game, referee.match
    for old, new in zip(before.stakes, after.stakes, strict=True):
        assert old.points is None or new == old
        if new.doubled_by is not None and old.doubled_by is None:
            assert old.owner in (None, new.doubled_by) and old.value < CUBE_LIMIT
            assert match.turn is new.doubled_by and match.roll is None
            if new.doubled_by is BOX:
                assert (player, action) == (before.box, DOUBLE)
            else:
                assert new.player in asked or (new.follows and after.captain in asked)
        if (new.value, new.owner) != (old.value, old.owner):
            assert action == TAKE and (new.value, new.owner) == (
                2 * old.value,
                old.doubled_by.other,
            )
            leader = before.captain if old.follows else None
            assert player in ((before.box,) if new.owner is BOX else (old.player, leader))
        if new.points is not None:
            assert abs(new.points) / new.value in ((1,) if new.owner is None else (1, 2, 3))
    asked -= {stake.player for stake in after.stakes if stake.doubled_by is not None}


def check_the_step(before, match_before, referee):
    def waits(game, match):
        questions = {(s.player, s.asked) for s in game.unanswered}
        turn = None if questions else (match.turns_played, match.phase, game.captain)
        return {*game.awaited(match), *timers(game, match), *questions, turn, str(game.over)}

    if waits(referee.game, referee.match) - waits(before, match_before):
        assert referee.game.step > before.step
    assert referee.game.step >= before.step


def play_a_game(random, game, seen):
    mix, risk, asked = str(random.random()), random.choice([0.002, 0.05, 0.1, 0.2]), set()
    dice = seeded_dice(SECRET, mix)
    match, log = checkers.begin(Match(0, False), dice)
    for _ in range(5000):
        referee = Referee(game, match, dice)
        player, action = one_change(random, referee, risk, seen)
        if action == DOUBLE:
            asked.add(player)
        elif action == WithdrawDouble():
            asked.discard(player)
        check_the_cubes(game, referee, player, action, asked)
        check_the_step(game, match, referee)
        seen.update(report.what for report in referee.reports)
        game, match = referee.game, referee.match
        log += referee.events
        assert game.over == match.over
        if game.over:
            break

    assert events.replay(Match(0, False), log) == match and game.over
    record = read_record(write_mat(Match(), log, ["Box", "Team"], SECRET, mix, {}))
    assert (record.end.score, record.end.position) == (match.score, match.position)
    assert record.commitment
    seen.update([log[-2].ending, *(stake.value for stake in game.stakes)])
    return game


def test_random_chouettes_keep_the_rules():
    seen = Counter()
    for seed in range(25):
        random, step = Random(seed), 0
        order = tuple(random.sample(PEOPLE, random.randint(FEWEST_PLAYERS, MOST_PLAYERS)))
        for _ in range(4):
            own_cubes = tuple(random.sample(PEOPLE, 4))
            game = play_a_game(random, Game.between(order, own_cubes, step + 1), seen)
            assert sum(game.points.values()) == 0 and set(game.points) == set(order)

            staying = [each for each in order if random.random() > 0.15]
            joining = [each for each in PEOPLE if each not in order and random.random() < 0.2]
            joining = joining[: MOST_PLAYERS - len(staying)]
            loser = order[1] if game.points[order[1]] < 0 else order[0]
            ruled = (*sorted(staying, key=lambda each: each == loser), *joining)
            order, step = game.next_order([*staying, *joining]), game.step
            assert order == ruled
            if len(order) < FEWEST_PLAYERS:
                break
    assert {*Happening, *ChouetteCause, events.Ending.BORNE_OFF, CUBE_LIMIT} - set(seen) == set()
