import re
from pathlib import Path
from string import Formatter

import pytest

import bot
from bot.app.errors import Reason
from bot.app.terms import Stake
from bot.engine.review_queue import Crowding
from bot.engine.workers import Outage
from bot.presenter.catalogue import ENGLISH, LANGUAGES, catalogue
from bot.presenter.lessons import TOPICS
from bot.presenter.voice import Voice
from bot.records.errors import Flaw, Impossible
from bot.rules.errors import Fault
from data.errors import Trouble

MESSAGES = catalogue(ENGLISH).messages
SOURCE = "".join(path.read_text("utf-8") for path in Path(bot.__file__).parent.rglob("*.py"))
CAUSES = [*Fault, *Reason, *Flaw, *Impossible, *Outage, *Crowding]
TRANSLATIONS = [language for language in LANGUAGES if language != ENGLISH]


def placeholders(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}


def test_the_languages():
    assert {"en", "es", "gl"} <= set(LANGUAGES)


def test_every_message_that_the_code_names_exists():
    families = "|".join({key.split(".")[0] for key in MESSAGES})
    named = set(re.findall(rf'["\']((?:{families})\.(?!png\b|db\b)[a-z_]+)["\']', SOURCE))
    named |= {f"refusal.{cause}" for cause in CAUSES}
    named |= {f"storage.{trouble}" for trouble in Trouble}
    named |= {f"stake.{stake}" for stake in Stake}
    named |= {f"{family}.{topic}" for family in ("lesson", "choice") for topic in TOPICS}
    assert len(named) > 150
    assert named - set(MESSAGES) == set()


def test_no_message_is_left_over():
    built = tuple(re.findall(r"""f["']([a-z]+\.[a-z_]*)\{""", SOURCE))
    assert [key for key in MESSAGES if key not in SOURCE and not key.startswith(built)] == []
    causes = {f"refusal.{cause}" for cause in CAUSES}
    assert {key for key in MESSAGES if key.startswith("refusal.")} == causes


@pytest.mark.parametrize("language", TRANSLATIONS)
def test_a_translation_has_every_message_with_the_same_placeholders(language):
    translated = catalogue(language).messages
    assert set(translated) == set(MESSAGES)
    for key, forms in MESSAGES.items():
        assert (len(translated[key]) > 1) == (len(forms) > 1), key
        assert placeholders(translated[key][-1]) == placeholders(forms[-1]), key
        for form in translated[key]:
            # A singular may spell its number out.
            assert placeholders(form) - {"n"} == placeholders(forms[-1]) - {"n"}, key
            assert form.count("**") % 2 == form.count("`") % 2 == 0, key


@pytest.mark.parametrize("language", LANGUAGES)
def test_messages_fit_discords_limits(language):
    limits = {"button": 70, "menu": 100, "command": 100, "option": 100, "choice": 100}
    for key, forms in catalogue(language).messages.items():
        assert max(map(len, forms)) <= limits.get(key.split(".")[0], 1900), key


def test_plurals():
    assert [Voice().say("board.pips", n=n) for n in (0, 1, 2)] == ["0 pips", "1 pip", "2 pips"]
