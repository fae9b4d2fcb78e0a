"""The `servers` subcommands and their options."""

from pathlib import Path
from typing import Annotated

import typer

from bot.cli.options import Json, Language, wording_in
from bot.cli.settings import load_settings
from bot.presenter.wording.catalogue import ENGLISH

app = typer.Typer(
    help="List a database's servers, or move or copy them to another.",
    rich_markup_mode=None,
    no_args_is_help=True,
)

Source = Annotated[
    Path | None, typer.Option("--from", help="The database to read. [default: BACKGAMMON_DB]")
]
Count = Annotated[int | None, typer.Option("--of", min=1, max=9999, help="The number of shards.")]


@app.callback()
def pass_on_language(context: typer.Context) -> None:
    context.default_map = {str(context.invoked_subcommand): context.default_map}


def _expanded(path: Path) -> Path:
    try:
        return path.expanduser()
    except RuntimeError as error:
        raise typer.BadParameter(f"there is no such home folder as in {path}") from error


@app.command("list")
def list_servers(
    source: Source = None, count: Count = None, as_json: Json = False, language: Language = ENGLISH
) -> None:
    """Show each server with its shard, players and matches. It is safe while the bot runs."""
    from bot.cli.hosting import servers

    settings = load_settings()
    database = _expanded(source or settings.database)
    servers.show(database, count or settings.shard_count, as_json, wording_in(language))


@app.command("copy", help="Copy servers into another database, and leave the first unchanged.")
@app.command("move", help="Move servers into another database. If it is cut short, run it again.")
def transfer(
    context: typer.Context,
    target: Annotated[Path, typer.Option("--to", help="A database, new or with other servers.")],
    source: Source = None,
    server: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="A server. It may be repeated.")
    ] = None,
    shards: Annotated[
        str | None, typer.Option(help="The servers of these shards, such as 0,1 or 4-7.")
    ] = None,
    count: Count = None,
    every: Annotated[bool, typer.Option("--all", help="Every Discord server.")] = False,
    renumber: Annotated[
        bool, typer.Option("--renumber", help="Give new numbers where the old are taken.")
    ] = False,
    other_bot: Annotated[
        bool, typer.Option("--other-bot", help="A bot with another token will serve them.")
    ] = False,
    language: Language = ENGLISH,
) -> None:
    from bot.app.hosting.server_moves import Plan
    from bot.cli.hosting import servers

    settings = load_settings()
    plan = Plan(
        _expanded(source or settings.database),
        _expanded(target),
        servers.chosen(server or (), shards, count, every),
        keep_source=context.info_name == "copy",
        may_renumber=renumber,
        for_other_bot=other_bot,
        backups=settings.backups.path,
    )
    servers.carry_out(plan, wording_in(language))
