import pytest

from bot.presenter.refusals import refusal_card
from bot.presenter.wording import Wording
from bot.rules import Position, Roll, parse_play
from bot.rules.errors import Refusal
from tests import cases

# What each case's `about` asks the reply to say.
WORDS = {
    "say that entering with the 5 lets both dice be played": "entering with the 5",
    "each route hits another blot: offer both": "`13/7*/5` and `13/11*/5`",
    "say that 7 and 11 are both blocked": "Points 7 and 11 are blocked",
    "say that the 1 is still to play": "still have a 1",
    "say that 12 is blocked": "Point 12 is blocked",
    "say that there is no 5": "there is no 5",
    "say that there is no checker of yours on 14": "no checker on 14",
    "numbered from the other side: suggest 13/7 8/7": "Did you mean `13/7 8/7`",
    "say that all checkers must be home": "all your checkers are home",
    "say that there are only two dice": "only 2 moves",
    "say that the bar comes first": "on the bar must come in first",
    "say that a 4 cannot bear off from 3 while higher checkers remain": "4 cannot bear off from 3",
    "say that the larger die must be played": "the larger, the 6",
    "say that another play uses both dice": "there is a way: for example `24/20 8/2`",
    "show an example that fits the roll": "with 6-1, one legal play is `24/18 24/23`",
}


@pytest.mark.parametrize("case", [c for c in cases.load("typed-plays.jsonl") if "error" in c])
def test_the_reply_names_the_cause(case):
    with pytest.raises(Refusal) as refusal:
        parse_play(Position.from_id(case["position"]), Roll(*case["dice"]), case["text"])
    assert WORDS[case["about"]] in refusal_card(Wording(), refusal.value).text
