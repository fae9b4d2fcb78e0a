"""The gettext catalogues in `locales/`, one for each language, keyed by message name."""

import gettext
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files

from babel.messages.pofile import read_po

ENGLISH = "en"

_FOLDER = files("bot.presenter") / "locales"
LANGUAGES = tuple(sorted(f.name[:-3] for f in _FOLDER.iterdir() if f.name.endswith(".po")))


@dataclass(frozen=True, slots=True)
class Catalogue:
    messages: dict[str, tuple[str, ...]]
    """Each message's plural forms; most have one."""
    plural_form: Callable[[int], int]


@cache
def catalogue(language: str) -> Catalogue:
    with (_FOLDER / f"{language}.po").open("rb") as file:
        parsed = read_po(file, abort_invalid=True)
    messages = {}
    for message in parsed:
        key = message.id if isinstance(message.id, str) else message.id[0]
        text = message.string or ""
        forms = (text,) if isinstance(text, str) else tuple(text)
        if key and all(forms):
            messages[key] = forms
    return Catalogue(messages, gettext.c2py(parsed.plural_expr))


@lru_cache(maxsize=1024)
def template(language: str, key: str, n: int = 1) -> str:
    """A message that the language lacks comes in English."""
    if language not in LANGUAGES or key not in catalogue(language).messages:
        language = ENGLISH
    forms = catalogue(language).messages[key]
    return forms[catalogue(language).plural_form(n) if len(forms) > 1 else 0]


def language_of(locale: str) -> str | None:
    """Our language for a locale such as es-419 or gl_ES.UTF-8."""
    names = locale.replace("-", "_"), re.split(r"[-_.]", locale.lower())[0]
    return next((name for name in names if name in LANGUAGES), None)
