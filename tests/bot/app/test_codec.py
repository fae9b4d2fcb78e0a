from typing import get_args

from bot.app.core import codec
from bot.rules.events import Event
from tests.games import random_match


def test_states_and_events_read_back_with_their_types():
    seen = set()
    for seed, forfeiting in enumerate([0, 0, 0, 1]):
        for match, events in random_match(seed, 5, True, forfeiting, resigning=0.03):
            # repr tells a Seat from the integer that equals it.
            assert repr(codec.read_match(codec.write(match))) == repr(match)
            assert codec.read_events([codec.write_events(events)]) == events
            seen |= {type(event) for event in events}
    assert seen == set(get_args(Event))
