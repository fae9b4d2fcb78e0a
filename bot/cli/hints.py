"""The `hint` subcommand: the engine's advice on positions given as IDs or files."""

import asyncio
import json
import sys
from collections.abc import Sequence

from rich.console import Console
from rich.progress import Progress

from bot.app.study import deeper, hints
from bot.cli.failures import HostError, explain
from bot.cli.records import load_position
from bot.engine import sage
from bot.engine.deeper import depth_of
from bot.engine.verdicts import Advice, Candidate, CubeVerdict
from bot.engine.workers import Engine, Priority
from bot.presenter.cards import lines
from bot.presenter.positions.illustration import heading
from bot.presenter.study.advice import advice_text
from bot.presenter.study.diagrams import rules_note
from bot.presenter.wording import Wording
from bot.records.ids.xgid import write_xgid
from bot.rules.errors import Refusal
from bot.rules.match import Match, Phase
from bot.terminal.screen import Screen

_PLACES = 4


def hint(ids: Sequence[str], wording: Wording, as_json: bool, deep: bool) -> bool:
    """Prints advice for each ID, and returns whether every one was answered."""
    return asyncio.run(_answer_all(ids, wording, as_json, deep))


async def _answer_all(ids: Sequence[str], wording: Wording, as_json: bool, deep: bool) -> bool:
    engine, screen, answered = Engine(), Screen(wording), 0

    def remark(number: int, text: str) -> None:
        print(wording.say("advice.about_id", number=number, text=text), file=sys.stderr)

    try:
        for number, pasted in enumerate(ids, start=1):
            try:
                match = load_position(pasted)
                advice = await _advise(engine, match, wording, deep)
            except (Refusal, HostError) as refusal:
                if as_json:
                    print(json.dumps({"error": explain(refusal, wording)}), flush=True)
                else:
                    remark(number, explain(refusal, wording))
                continue
            if as_json:
                depth = {"depth": depth_of(advice)} if deep else {}
                print(json.dumps(_as_json(match, advice) | depth), flush=True)
            else:
                told = lines(
                    f"`{write_xgid(match)}`",
                    heading(wording, match),
                    advice_text(wording, match, advice),
                    rules_note(wording, match),
                )
                screen.say("\n" + told if answered else told)
            answered += 1
    finally:
        await engine.close()
    return answered == len(ids)


async def _advise(engine: Engine, match: Match, wording: Wording, deep: bool) -> Advice:
    hints.check_position(match)
    if not deep:
        return await engine.run(Priority.ADVICE, sage.advise, match)
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        row = bar.add_task(wording.say("deeper.working"), total=1)

        async def report(done: float) -> None:
            bar.update(row, completed=done)

        return await deeper.search(engine, match, report)


def _as_json(match: Match, advice: Advice) -> dict[str, object]:
    if not isinstance(advice, CubeVerdict):
        return {"plays": [_play(each) for each in advice]}
    may_double = match.phase is Phase.DOUBLED or match.may_double_anywhere
    cube = {
        "no_double": round(advice.no_double, _PLACES),
        "double_take": round(advice.take, _PLACES) if may_double else None,
        "double_pass": round(advice.drop, _PLACES) if may_double else None,
        "action": _action(advice) if may_double else "no double",
    }
    if advice.may_beaver:
        cube |= {"double_beaver": round(advice.beaver, _PLACES), "beaver": advice.should_beaver}
    return {"cube": cube}


def _action(verdict: CubeVerdict) -> str:
    if verdict.should_double:
        return "double, take" if verdict.should_take else "double, pass"
    return "no double" if verdict.should_take else "too good"


def _play(candidate: Candidate) -> dict[str, object]:
    return {
        "play": str(candidate.play),
        "equity": round(candidate.equity, _PLACES),
        "win": round(candidate.chances.win, _PLACES),
        "gammon": round(candidate.chances.gammon, _PLACES),
        "lose_gammon": round(candidate.chances.lose_gammon, _PLACES),
        "depth": candidate.depth,
    }
