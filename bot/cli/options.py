"""Options that many subcommands take."""

from dataclasses import dataclass
from typing import Annotated

import typer

from bot.presenter.wording import Wording
from bot.presenter.wording.catalogue import ENGLISH, LANGUAGES, language_of


@dataclass(slots=True)
class Asked:
    """The parser's `obj`, from which its caller learns the language to explain a failure in."""

    language: str = ENGLISH


def _note_language(context: typer.Context, language: str) -> str:
    context.ensure_object(Asked).language = language_of(language) or ENGLISH
    return language


Language = Annotated[
    str, typer.Option(help=f"One of {', '.join(LANGUAGES)}.", callback=_note_language)
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def wording_in(language: str) -> Wording:
    if (known := language_of(language)) is None:
        raise typer.BadParameter(f"choose one of {', '.join(LANGUAGES)}", param_hint="--language")
    return Wording(known, on_discord=False)
