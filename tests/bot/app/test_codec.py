from itertools import chain
from typing import get_args

from bot.app.core import codec
from bot.rules import actions, referee
from bot.rules.events import Event
from bot.rules.match import Level, Match, Phase, Seat, Session
from tests.games import random_match, scripted


def session_from_a_double():
    """Yields the match and its new events, as `random_match` does."""
    terms = {"has_cube": True, "session": Session.STANDARD, "jacoby": True, "beavers": True}
    dice = scripted()
    match, events = referee.begin(Match(phase=Phase.DOUBLED, from_position=True, **terms), dice)
    yield match, events
    answers = actions.Beaver(), actions.Resign(Level.BACKGAMMON), actions.NextGame()
    for action in (*answers, actions.EndSession()):
        match, events = referee.apply(match, Seat.OPPONENT, action, dice)
        yield match, events


def test_states_and_events_read_back_with_their_types():
    seen = set()
    matches = [random_match(seed, 5, True, seed == 3, resigning=0.03) for seed in range(4)]
    for match, events in chain(*matches, session_from_a_double()):
        # repr tells a Seat from the integer that equals it.
        assert repr(codec.read_match(codec.write(match))) == repr(match)
        assert repr(codec.read_events([codec.write_events(events)])) == repr(events)
        seen |= {type(event) for event in events}
    assert seen == set(get_args(Event))
