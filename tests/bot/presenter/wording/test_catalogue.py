import ast
import re
from importlib import import_module
from pathlib import Path
from string import Formatter

import pytest

import bot
from bot.app.core.errors import Cause
from bot.app.times.errors import BadTime
from bot.engine.review_queue import QueueLimit
from bot.engine.workers import Outage
from bot.presenter.wording import Family, Wording
from bot.presenter.wording.catalogue import ENGLISH, LANGUAGES, catalogue
from bot.records.errors import PositionCause, RecordCause
from bot.rules.errors import RuleCause

MESSAGES = catalogue(ENGLISH).messages
PATHS = sorted(Path(bot.__file__).parent.rglob("*.py"))
SCRIPTS = sorted(Path(bot.__file__).parent.rglob("*.js"))
SOURCE = "".join(path.read_text("utf-8") for path in PATHS + SCRIPTS)
PREFIXES = "|".join({key.split(".")[0] for key in MESSAGES})
TRANSLATIONS = [language for language in LANGUAGES if language != ENGLISH]


def placeholders(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}


def test_the_languages():
    assert {"en", "es", "gl"} <= set(LANGUAGES)


def keys_in_families():
    root = Path(bot.__file__).parents[1]
    names = [".".join(path.relative_to(root).with_suffix("").parts) for path in PATHS]
    modules = [import_module(name.removesuffix(".__init__")) for name in names]
    values = [value for module in modules for value in vars(module).values()]
    return {key for family in values if isinstance(family, Family) for key in family.values()}


def test_the_messages_are_exactly_those_that_the_code_can_ask_for():
    written = re.findall(
        rf'["\']((?:{PREFIXES})\.(?!png\b|db\b|csv\b|zip\b)[a-z_]*[a-z])["\']', SOURCE
    )
    assert set(written) | keys_in_families() == set(MESSAGES)


def test_no_key_is_built_out_of_sight():
    for path in PATHS:
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.JoinedStr):
                assert not re.match(rf"f.({PREFIXES})\.\w*{{", ast.unparse(node)), path
            if isinstance(node, ast.Call) and re.search(
                r"wording.*\.(say|plain)$", ast.unparse(node.func)
            ):
                assert not isinstance(node.args[0], ast.JoinedStr | ast.BinOp), path


def test_a_script_asks_only_for_messages_that_the_page_is_sent_and_builds_no_key():
    for path in SCRIPTS:
        for key in re.findall(r"\bsay\(\s*([^,)]*)", path.read_text("utf-8")):
            assert re.fullmatch(r'"page\.[a-z_]+"|\w+', key), (path, key)


def test_every_cause_of_a_refusal_has_a_message():
    causes = [*RuleCause, *Cause, *RecordCause, *PositionCause, *BadTime, *Outage, *QueueLimit]
    assert {f"refusal.{cause}" for cause in causes} <= set(MESSAGES)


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
    assert [Wording().say("board.pips", n=n) for n in (0, 1, 2)] == ["0 pips", "1 pip", "2 pips"]
