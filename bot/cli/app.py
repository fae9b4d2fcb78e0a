"""The subcommands. Each imports what it needs when it runs, so that none pays for another."""

import secrets
import sys
from pathlib import Path
from typing import Annotated

import typer

from bot.app.matches.terms import Terms
from bot.cli.failures import explain
from bot.cli.hosting import servers_app
from bot.cli.options import Json, Language, wording_in
from bot.cli.settings import load_settings
from bot.engine.opponent import Strength
from bot.engine.workers import Engine
from bot.presenter.wording import Wording
from bot.presenter.wording.catalogue import ENGLISH
from bot.rules.errors import Refusal
from bot.rules.match import MAX_LENGTH, Session, Variant
from bot.tournaments.competition import FEWEST_ENTRANTS, MOST_ENTRANTS, Format

app = typer.Typer(
    add_completion=False,
    # A traceback with local variables in it would show the token.
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)


app.add_typer(servers_app.app, name="servers")

RecordFile = Annotated[Path, typer.Argument(help="A match record: .mat, .xg, .bgf or .sgf.")]


@app.callback(invoke_without_command=True)
def default(context: typer.Context, language: Language = ENGLISH) -> None:
    """Backgammon for Discord. With no command: `run`, or with no token a game here."""
    if context.invoked_subcommand:
        context.default_map = {context.invoked_subcommand: {"language": language}}
        return
    if load_settings().token:
        run()
    else:
        from bot.cli.browser import Wishes, is_at_a_desktop, play_in_browser

        wording = wording_in(language)
        if is_at_a_desktop():
            print(wording.say("host.no_token"), wording.say("local.instead"), "", sep="\n")
            play_in_browser(load_settings(), wording, Wishes(_chosen(context, wording)))
            return
        print(wording.say("host.no_token"), wording.say("host.playing_instead"), "", sep="\n")
        if outage := Engine().outage:
            print(explain(Refusal(outage), wording))
        _play(wording, Terms(), None if outage else Strength.BEGINNER, None, insist=False)


@app.command()
def run() -> None:
    """Connect to Discord with DISCORD_TOKEN, and print the invite link."""
    from bot.cli.hosting.serve import serve

    serve(load_settings())


@app.command()
def play(
    context: typer.Context,
    browser: Annotated[
        bool, typer.Option("--browser", help="Play on a page that only this machine can reach.")
    ] = False,
    picture: Annotated[
        Path | None,
        typer.Option(help="Where to save the board. [default: board.png beside the database]"),
    ] = None,
    length: Annotated[
        int | None, typer.Option(min=1, max=MAX_LENGTH, help="Play a match to this many points.")
    ] = None,
    cube: Annotated[
        bool | None, typer.Option(help="Use the doubling cube. [default: only in a match]")
    ] = None,
    session: Annotated[
        Session | None,
        typer.Option(
            case_sensitive=False,
            help="Play game after game. `standard` has the Jacoby rule and beavers.",
        ),
    ] = None,
    variant: Annotated[
        Variant | None, typer.Option(case_sensitive=False, help="Where the checkers start.")
    ] = None,
    position: Annotated[
        str | None, typer.Option(metavar="ID", help="Start at an XGID or a GNU Backgammon ID.")
    ] = None,
    computer: Annotated[
        Strength | None, typer.Option(case_sensitive=False, help="Play the computer at this level.")
    ] = None,
    language: Language = ENGLISH,
) -> None:
    """Play in the terminal or a browser: two people, or --computer. No token is needed."""
    from bot.app.games.local_games import Choice

    wording, asked = wording_in(language), (computer, length, cube, variant, session, position)
    choice = Choice.asked_for(*asked)
    if browser:
        from bot.cli.browser import Wishes, play_in_browser

        if picture:
            raise typer.BadParameter("it is for the terminal game only", param_hint="--picture")
        wishes = Wishes(_chosen(context, wording), *asked)
        play_in_browser(load_settings(), wording, wishes)
        return
    _play(wording, choice.terms, computer, picture, any(each is not None for each in asked))


def _chosen(context: typer.Context, wording: Wording) -> str | None:
    """Returns the language if --language was typed. Otherwise the page follows the browser's."""
    sources = (each.get_parameter_source("language") for each in (context, context.find_root()))
    is_typed = any(source and source.name == "COMMANDLINE" for source in sources)
    return wording.language if is_typed else None


def _play(
    wording: Wording, terms: Terms, computer: Strength | None, picture: Path | None, insist: bool
) -> None:
    from bot.app.hosting.database_file import refuse_unsafe_start
    from bot.cli.keyboard import play_in_terminal

    settings = load_settings()
    refuse_unsafe_start(settings.backups)
    play_in_terminal(settings, wording, terms, computer, picture, insist)


@app.command()
def verify(file: RecordFile, as_json: Json = False, language: Language = ENGLISH) -> None:
    """Replay a match record, checking every play, and the dice if it reveals their secret."""
    from bot.cli import records

    records.verify(file, wording_in(language), as_json)


@app.command()
def review(
    file: RecordFile,
    as_json: Json = False,
    sgf: Annotated[
        Path | None, typer.Option(help="Also write the match with its analysis to this .sgf file.")
    ] = None,
    language: Language = ENGLISH,
) -> None:
    """Have the engine grade a match record: PR, luck and every error."""
    from bot.cli import analysis

    analysis.review(file, wording_in(language), as_json, sgf)


@app.command()
def hint(
    ids: Annotated[
        list[str], typer.Argument(metavar="ID...", help="IDs, or .xgp, .sgf or Snowie files.")
    ],
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")] = False,
    deeper: Annotated[
        bool, typer.Option("--deeper", help="Use the engine's best practical level. It is slow.")
    ] = False,
    language: Language = ENGLISH,
) -> None:
    """Give the best plays or the cube action for each position."""
    from bot.cli import hints

    if not hints.hint(ids, wording_in(language), as_json, deeper):
        raise typer.Exit(1)


@app.command()
def diagram(
    pasted: Annotated[
        list[str], typer.Argument(metavar="ID", help="An ID, or a .xgp, .sgf or Snowie file.")
    ],
    output: Annotated[Path, typer.Option("--output", "-o", help="The PNG file to write.")] = Path(
        "diagram.png"
    ),
    language: Language = ENGLISH,
) -> None:
    """Draw a position, and print both forms of its ID."""
    from bot.cli import analysis

    analysis.diagram(" ".join(pasted), output, wording_in(language))


@app.command()
def tournament(
    demo: Annotated[
        bool, typer.Option("--demo", help="Required: real events are run in Discord.")
    ] = False,
    format: Annotated[
        Format, typer.Option(case_sensitive=False, help="How the players are paired.")
    ] = Format.KNOCKOUT,
    players: Annotated[
        int, typer.Option(min=FEWEST_ENTRANTS, max=MOST_ENTRANTS, help="How many take part.")
    ] = 8,
    out: Annotated[Path, typer.Option(help="The folder to write in.")] = Path("tournament-demo"),
    seed: Annotated[
        int | None, typer.Option(min=0, help="Repeat an event. [default: a new one]")
    ] = None,
    language: Language = ENGLISH,
) -> None:
    """Play an event between computer players, and write its pictures and CSV files."""
    wording = wording_in(language)
    if not demo:
        print(wording.plain("standings.demo_only"), file=sys.stderr)
        raise typer.Exit(2)
    from bot.cli.tournament_demo import run_demo

    run_demo(wording, format, players, secrets.randbelow(10**6) if seed is None else seed, out)


@app.command()
def backup(
    path: Annotated[str, typer.Argument(help="The file to write, or a folder to put it in.")],
) -> None:
    """Copy the database. It is safe while the bot runs."""
    from bot.cli.hosting.backup import back_up

    back_up(load_settings().database, path, Wording())


@app.command()
def restore(
    file: Annotated[Path, typer.Argument(help="The backup. It is not changed.")],
    language: Language = ENGLISH,
) -> None:
    """Go back to a backup, keeping the database that it replaces. Stop the bot first."""
    from bot.cli.hosting.backup import restore

    restore(load_settings(), file, wording_in(language))


@app.command()
def doctor(language: Language = ENGLISH) -> None:
    """Check the token, the database, its backups, the fonts and the engine."""
    from bot.cli.hosting.doctor import check_everything

    if not check_everything(load_settings(), wording_in(language)):
        raise typer.Exit(1)


@app.command()
def health(as_json: Json = False, language: Language = ENGLISH) -> None:
    """Say whether the running bot is connected, can write, and is up to date with its work."""
    from bot.cli.hosting.health import report

    if not report(wording_in(language), as_json):
        raise typer.Exit(1)
