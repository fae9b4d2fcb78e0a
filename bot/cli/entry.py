"""Where the program starts: it runs the bot, or hands its arguments to the subcommands."""

import io
import re
import sys

from bot.cli.failures import HostError, explain
from bot.cli.settings import load_settings
from bot.presenter.wording import Wording
from bot.rules.errors import Refusal
from data.errors import StorageError

FAILURES = (HostError, StorageError, Refusal)


def main() -> None:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    arguments = sys.argv[1:]
    try:
        # The bot takes no options, and would keep the parser's libraries in memory for months.
        if arguments == ["run"] or (not arguments and load_settings().token):
            from bot.cli.hosting.serve import serve

            serve(load_settings())
        else:
            _run_subcommand(arguments)
    except FAILURES as error:
        sys.exit(explain(error, Wording(on_discord=False)))


def _run_subcommand(arguments: list[str]) -> None:
    from bot.cli.app import app
    from bot.cli.options import Asked, wording_in

    # An XGID with no label begins with a hyphen, and would be taken for an option.
    labelled = [re.sub(r"^(?=-[-a-zA-Z]{5,}:[-0-9])", "XGID=", each) for each in arguments]
    asked = Asked()
    try:
        app(labelled, prog_name="backgammon-bot", obj=asked)
    except FAILURES as error:
        sys.exit(explain(error, wording_in(asked.language)))
