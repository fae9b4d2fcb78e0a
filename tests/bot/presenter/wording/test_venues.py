import pytest

from bot.presenter.wording import Wording
from bot.presenter.wording.catalogue import LANGUAGES
from bot.presenter.wording.venues import Venue


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_sentence_is_left_out_if_its_reader_lacks_the_command(language):
    in_chat = Wording(language, venue=Venue.CHAT).say("settings.note")
    assert "`/board`" in in_chat and "/admin" not in in_chat
    taught = Wording(language, has_commands=False).say("prompt.how_to_move")
    assert taught.endswith("**.") and Wording(language).say("prompt.how_to_move") != taught


def test_what_a_person_wrote_is_never_left_out():
    name = "A. `/b`"
    assert name in Wording(has_commands=False).say("refusal.not_your_challenge", player=name)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("cause", ["roll_first", "answer_double", "resign_higher"])
def test_a_player_who_only_taps_is_still_told_what_to_do(language, cause):
    told = Wording(language, has_commands=False).say(f"refusal.{cause}", other="Bob")
    assert "`/" not in told and told.count(".") == 2
