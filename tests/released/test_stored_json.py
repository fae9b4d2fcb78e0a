"""The JSON that released databases hold is read as it was meant."""

from dataclasses import replace

import pytest

from bot.app.core import codec
from bot.engine.grading import Choice, Decision
from bot.engine.reviews import Performance, Review
from bot.rules import Roll, events
from bot.rules.clock import Clock
from bot.rules.events import Ending
from bot.rules.match import Cube, Level, Match, Phase, Resignation, Seat
from bot.rules.position import START, Step

WHITE, BLACK = Seat
STEPS = Step(25, 20, 5, True), Step(1, 0, 1)
ENDINGS = {
    "borne_off": Ending.BORNE_OFF,
    "passed": Ending.PASSED,
    "resigned": Ending.RESIGNED,
    "timed_out": Ending.TIMED_OUT,
    "abandoned": Ending.ABANDONED,
    "left": Ending.LEFT,
    "awarded": Ending.AWARDED,
}
EVENTS = {
    '["GameBegan",{"game":2,"crawford":true}]': events.GameBegan(2, True),
    '["Opened",{"roll":[1,5]}]': events.Opened(Roll(1, 5)),
    '["Rolled",{"seat":1,"roll":[6,2]}]': events.Rolled(BLACK, Roll(6, 2)),
    '["Played",{"seat":0,"roll":[1,5],"steps":[[25,20,5,true],[1,0,1,false]],"forced":true,'
    '"left_on_bar":1}]': events.Played(WHITE, Roll(1, 5), STEPS, True, 1),
    '["Doubled",{"seat":0,"value":4}]': events.Doubled(WHITE, 4),
    '["Took",{"seat":1,"value":4}]': events.Took(BLACK, 4),
    '["ResignationOffered",{"seat":0,"level":2}]': events.ResignationOffered(WHITE, Level.GAMMON),
    '["ResignationDeclined",{"seat":0,"level":1}]': events.ResignationDeclined(WHITE, Level.SINGLE),
    '["MatchEnded",{"winner":1}]': events.MatchEnded(BLACK),
    '["MatchEnded",{"winner":null}]': events.MatchEnded(None),
} | {
    f'["GameWon",{{"seat":1,"level":3,"points":6,"ending":"{word}"}}]': events.GameWon(
        BLACK, Level.BACKGAMMON, 6, ending
    )
    for word, ending in ENDINGS.items()
}

SIDE = "[0,0,0,0,0,0,5,0,3,0,0,0,0,5,0,0,0,0,0,0,0,0,0,0,2,0]"
STATE_JSON = (
    '{"length":5,"has_cube":true,"score":[4,2],"game":3,"crawford":true,"turn":1,'
    f'"position":[{SIDE},{SIDE}],"phase":"move","roll":[1,6],"cube":{{"value":2,"owner":0}},'
    '"resignation":{"seat":0,"level":2},"declined":[1,0],"rolls_drawn":10,"turns_played":7,'
    '"winner":1,"jacoby":false}'
)
STATE = Match(
    *(5, True, (4, 2), 3, True, BLACK, START, Phase.MOVE, Roll(1, 6), Cube(2, WHITE)),
    *(Resignation(WHITE, Level.GAMMON), (1, 0), 10, 7, BLACK),
)
PHASES = {"roll": Phase.ROLL, "move": Phase.MOVE, "doubled": Phase.DOUBLED, "over": Phase.OVER}
CHOICES = {
    "play": Choice.PLAY,
    "no_double": Choice.NO_DOUBLE,
    "double": Choice.DOUBLE,
    "take": Choice.TAKE,
    "pass": Choice.PASS,
}


@pytest.mark.parametrize(("text", "event"), EVENTS.items())
def test_each_event(text, event):
    # repr tells a Seat from the integer that equals it.
    assert repr(codec.read_events([f"[{text}]"])) == repr([event])


@pytest.mark.parametrize("word", PHASES)
def test_a_state_in_each_phase(word):
    text, state = STATE_JSON.replace('"move"', f'"{word}"'), replace(STATE, phase=PHASES[word])
    assert repr(codec.read_match(text)) == repr(state)


def test_a_clock():
    text = '{"free":30,"bank":[360,12.5],"spent":[0.25,0],"reminded":[true,false]}'
    clock = Clock(30, (360, 12.5), (0.25, 0), (True, False))
    assert codec.read_clock(text) == clock


@pytest.mark.parametrize("word", CHOICES)
def test_a_review(word):
    text = (
        '{"depth":"2-ply","players":[{"checker_loss":1.5,"checker_decisions":5,"cube_loss":0.25,'
        '"cube_decisions":1,"luck":-0.5}],"chances":[0.5,1.0],"game_starts":[1],"errors":[{"match":'
        f'{STATE_JSON},"choice":"{word}","loss":0.5,"played":[[25,20,5,true]],'
        '"best":[[1,0,1,false]]}]}'
    )
    error = Decision(STATE, CHOICES[word], 0.5, STEPS[:1], STEPS[1:])
    review = Review("2-ply", (Performance(1.5, 5, 0.25, 1, -0.5),), (0.5, 1.0), (1,), (error,))
    assert repr(codec.read(text, Review)) == repr(review)
