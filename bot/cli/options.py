"""Options that many subcommands take."""

from typing import Annotated

import typer

from bot.presenter.wording import Wording
from bot.presenter.wording.catalogue import LANGUAGES, language_of

Language = Annotated[str, typer.Option(help=f"One of {', '.join(LANGUAGES)}.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def wording_in(language: str) -> Wording:
    if (known := language_of(language)) is None:
        raise typer.BadParameter(f"choose one of {', '.join(LANGUAGES)}", param_hint="--language")
    return Wording(known, on_discord=False)
