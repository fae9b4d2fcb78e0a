"""The gettext catalogues in `locales/`, a folder for each language, keyed by message name."""

import gettext
import re
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files

from babel.messages.pofile import read_po

ENGLISH = "en"

_FOLDER = files("bot.presenter") / "locales"
LANGUAGES = tuple(sorted(folder.name for folder in _FOLDER.iterdir() if folder.is_dir()))


class Family(dict[str, str]):
    """Messages that a value chooses between, such as one for each stake: `STAKE[terms.stake]`.

    A key is written out whole or comes from a Family, so the tests can check every one.
    """

    def __init__(self, prefix: str, values: Iterable[str]) -> None:
        super().__init__({value: prefix + value for value in values})


@dataclass(frozen=True, slots=True)
class Catalogue:
    messages: dict[str, tuple[str, ...]]
    """Each message's plural forms; most have one."""
    plural_form: Callable[[int], int]


@cache
def catalogue(language: str) -> Catalogue:
    messages, plural = {}, "n != 1"
    for subject in (_FOLDER / language).iterdir():
        if not subject.name.endswith(".po"):
            continue
        with subject.open("rb") as file:
            parsed = read_po(file, abort_invalid=True)
        plural = parsed.plural_expr
        for message in parsed:
            key = message.id if isinstance(message.id, str) else message.id[0]
            text = message.string or ""
            forms = (text,) if isinstance(text, str) else tuple(text)
            if key and all(forms):
                # Interned, so that the languages share one copy of each key.
                messages[sys.intern(key)] = forms
    return Catalogue(messages, gettext.c2py(plural))


@lru_cache(maxsize=1024)
def template(language: str, key: str, n: int = 1) -> str:
    """Returns a message's text, in English if the language lacks it."""
    if language not in LANGUAGES or key not in catalogue(language).messages:
        language = ENGLISH
    forms = catalogue(language).messages[key]
    return forms[catalogue(language).plural_form(n) if len(forms) > 1 else 0]


def language_of(locale: str) -> str | None:
    """Returns our language for a locale such as es-419 or gl_ES.UTF-8."""
    names = locale.replace("-", "_"), re.split(r"[-_.]", locale.lower())[0]
    return next((name for name in names if name in LANGUAGES), None)
