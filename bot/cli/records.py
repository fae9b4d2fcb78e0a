"""Reads the matches and positions that subcommands are given, and runs `verify`."""

import json
import os
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from bot.cli.failures import HostError, explain
from bot.presenter.wording import Wording
from bot.presenter.wording.markup import escape
from bot.records.errors import BadRecord, Location
from bot.records.ids.gnubg_id import write_gnubg_id
from bot.records.ids.pasted_ids import read_id
from bot.records.reading import MAX_FILE_BYTES, read_position, read_record
from bot.records.record import Record
from bot.rules import events
from bot.rules.match import Match, Variant

_FILE_ENDINGS = (".xgp", ".xg", ".sgf", ".bgf", ".mat", ".txt")


def content_of(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise HostError("host.unreadable_file", path=path, cause=error.strerror) from error


def load_position(argument: str) -> Match:
    """Returns the position in the file that an argument names, or else in the argument itself."""
    # Unlike Path.exists, this does not raise for a paste that is too long to be a file's name.
    if os.path.exists(argument) or argument.lower().endswith(_FILE_ENDINGS):  # noqa: PTH110
        return read_position(content_of(Path(argument)))
    return read_id(argument)


def load_record(
    content: bytes, wording: Wording, as_json: bool, check: Callable[[bytes], object] | None = None
) -> Record:
    """Reads a record or exits with the reason, which `as_json` also prints as JSON.

    A record that is held to a review's limits by `check` is read leniently, as an upload is.
    """
    try:
        if check:
            check(content)
        return read_record(content, lenient=check is not None)
    except BadRecord as flaw:
        message = explain(flaw, wording)
        if as_json:
            print(json.dumps({"error": message, **_located(flaw.line)}))
        raise SystemExit(message) from flaw


def _located(line: int | Location) -> dict[str, int | None]:
    if isinstance(line, Location):
        return {"line": None, "game": line.game or None, "move": line.move or None}
    return {"line": line}


def _set_position(record: Record) -> str | None:
    """Returns the ID of the position at which the record begins, if it was set up."""
    opening = record.events[:2]
    if not isinstance(opening[-1], events.SetUp):
        return None
    return write_gnubg_id(events.replay(replace(record.start, jacoby=record.jacoby), opening))


def verify(path: Path, wording: Wording, as_json: bool) -> None:
    record = load_record(content_of(path), wording, as_json)
    length, score = record.end.length, record.end.score
    variant, position = record.start.variant, _set_position(record)
    if as_json:
        summary: dict[str, object] = {"length": length, "games": record.games, "score": score}
        if variant is not Variant.BACKGAMMON:
            summary["variant"] = variant
        if position:
            summary["position"] = position
        if later := record.later_commitments:
            summary["later_dice"] = [
                {"from_roll": roll, "sha256": hashed} for roll, hashed in later
            ]
        print(json.dumps(summary | {"players": record.names, "dice_sha256": record.commitment}))
        return
    first, second = (f"{escape(name)} {n}" for name, n in zip(record.names, score, strict=True))
    kind = wording.say("terms.match", n=length) if length else wording.say("verify.money")
    print(wording.plain("verify.summary", kind=kind, n=record.games, first=first, second=second))
    if variant is Variant.NACKGAMMON:
        print(wording.plain("verify.nackgammon"))
    if position:
        print(wording.plain("verify.position", position=position))
    if max(score) < length:
        print(wording.plain("verify.unfinished"))
    if record.commitment:
        print(wording.plain("verify.dice", commitment=record.commitment))
        for roll, hashed in record.later_commitments:
            print(wording.plain("verify.later_dice", roll=str(roll), commitment=hashed))
    else:
        print(wording.plain("verify.no_secret"))
