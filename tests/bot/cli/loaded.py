"""The command line with its modules and catalogues loaded, to be forked: see `tests/forking.py`."""

import os
import sys

import bot.app.startup
import bot.cli.analysis
import bot.cli.app
import bot.cli.keyboard
import bot.cli.records
from bot.presenter.wording.catalogue import LANGUAGES, catalogue

for language in LANGUAGES:
    catalogue(language)


def be_the_command(arguments, environment, streams):
    """`streams` are the files of its input, its output and its errors."""
    os.environ.clear()
    os.environ.update(environment)
    for number, path in enumerate(streams):
        os.dup2(os.open(path, os.O_RDWR), number)
    sys.stdin = os.fdopen(0, encoding="utf-8")
    sys.argv = ["backgammon-bot", *arguments]
    bot.cli.main()
