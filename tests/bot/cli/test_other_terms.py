"""Sessions, Nackgammon and set positions in the terminal."""

import re

import pytest

from bot.presenter.page_wording import action_named
from bot.presenter.wording import Wording
from bot.presenter.wording.catalogue import LANGUAGES
from bot.rules.actions import Beaver, EndSession, NextGame
from bot.rules.match import Session, Variant
from bot.terminal.session import read_terms
from tests.bot.cli.process import run
from tests.marks import needs_engine

BEFORE_ROLLING = "XGID=-BBB------------------bbb-:0:0:1:00:0:0:0:0:10"


def test_a_session_is_resumed_between_games_and_ends_with_its_record():
    flags = ["--session", "standard", "--position", BEFORE_ROLLING]
    first = run("play", *flags, typed="double\nbeaver\nresign\naccept\n").stdout
    assert "4 points" in first
    assert "/next" in first
    second = run("play", typed="Next game\nresign\naccept\nend\n").stdout
    assert "saved game" in second
    record = re.search(r"The record is in (.*)", second)[1]
    assert '"games": 2' in run("verify", record, "--json").stdout


@needs_engine
def test_a_session_against_the_computer_waits_between_games():
    flags = ["--session", "plain", "--computer", "beginner"]
    said = run("play", *flags, typed="resign backgammon\nend\n").stdout
    assert "wins the session" in said
    assert "Game 2" not in said


def test_terms_that_cannot_go_together_are_refused_in_a_sentence():
    done = run("play", "--session", "plain", "--length", "5")
    assert done.returncode == 1
    assert "session" in done.stderr
    assert "Traceback" not in done.stderr


def test_a_challenge_takes_the_same_terms():
    terms = read_terms("Session:plain variant:nackgammon", None)
    assert (terms.session, terms.variant, terms.cube) == (Session.PLAIN, Variant.NACKGAMMON, True)
    assert read_terms(f"position:{BEFORE_ROLLING}", None).start.position.mover[:4] == (9, 2, 2, 2)


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_sessions_buttons_can_be_typed(language):
    wording = Wording(language)
    buttons = {
        "button.ask_beaver": Beaver(),
        "button.next_game": NextGame(),
        "button.end": EndSession(),
    }
    for key, action in buttons.items():
        assert action_named(wording, wording.say(key)) == action
