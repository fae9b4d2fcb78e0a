"""The subcommands that analyse or draw."""

import asyncio
import json
from dataclasses import asdict
from pathlib import Path

from rich.console import Console
from rich.progress import Progress

from bot.app.study import digests, reviews
from bot.app.study.digests import Digest
from bot.cli.failures import write_file
from bot.cli.hints import hint
from bot.cli.records import content_of, load_position, load_record
from bot.engine.review_queue import ReviewQueue
from bot.engine.reviews import Review
from bot.engine.workers import Engine
from bot.presenter.positions.text_boards import ids_text
from bot.presenter.study.diagrams import diagram_scene
from bot.presenter.study.exports import analysed_sgf
from bot.presenter.study.review_errors import error_lines
from bot.presenter.study.review_words import remark_lines
from bot.presenter.study.reviews import summary_lines
from bot.presenter.wording import Wording
from bot.records.ids.xgid import write_xgid
from bot.records.reading import holds_position
from bot.records.record import Record
from bot.rules.notation import write_steps
from bot.terminal.screen import Screen
from render.board.picture import draw_board


def diagram(pasted: str, output: Path, wording: Wording) -> None:
    match = load_position(pasted)
    write_file(output, draw_board(diagram_scene(wording, match)))
    Screen(wording).say(ids_text(wording, match))


def review(path: Path, wording: Wording, as_json: bool, sgf: Path | None = None) -> None:
    content = content_of(path)
    # A position has no moves to export, so with `sgf` it is refused as no match.
    if not sgf and holds_position(content):
        if not hint([str(path)], wording, as_json, deep=False):
            raise SystemExit(1)
        return
    record = load_record(content, wording, as_json, digests.check_limits)
    reviewed = asyncio.run(_with_progress(digests.of_record(record), wording))
    if sgf:
        start, names = digests.start_of(record), record.names
        write_file(
            sgf, analysed_sgf(wording, start, record.events, names, reviewed, record.remarks)
        )
    if as_json:
        print(json.dumps(_as_json(record, reviewed)))
        return
    players, screen = reviews.players_named(record.names), Screen(wording)
    screen.say("\n".join(summary_lines(wording, players, reviewed)))
    if remarks := remark_lines(wording, record.remarks):
        screen.say("\n".join(["", *remarks]))
    for error in reviewed.errors:
        screen.say("\n".join(["", *error_lines(wording, players, error)]))


async def _with_progress(digest: Digest, wording: Wording) -> Review:
    engine = Engine()
    try:
        progress = ReviewQueue(engine).start("file", digest.turns, digest.winner)
        with Progress(console=Console(stderr=True)) as bar:
            row = bar.add_task(wording.say("review.working"), total=progress.total)
            while not progress.task.done():
                await asyncio.wait([progress.task], timeout=0.1)
                bar.update(row, completed=progress.done)
        return progress.result()
    finally:
        await engine.close()


def _as_json(record: Record, reviewed: Review) -> dict[str, object]:
    players = [
        {
            "name": name,
            **played.ratings,
            "decisions": played.decisions,
            "luck": played.luck,
            "match_luck": played.match_luck,
            "areas": {area: asdict(tally) for area, tally in played.areas.items()},
        }
        for name, played in zip(record.names, reviewed.players, strict=True)
    ]
    errors = [
        {
            "player": int(error.match.actor),
            "game": error.match.game,
            "choice": error.choice,
            "loss": error.loss,
            "played": write_steps(error.played),
            "best": write_steps(error.best),
            "xgid": write_xgid(error.match),
        }
        for error in reviewed.errors
    ]
    remarks = [asdict(remark) for remark in record.remarks]
    return {"depth": reviewed.depth, "players": players, "errors": errors, "remarks": remarks}
