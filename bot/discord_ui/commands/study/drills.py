"""`/drill`: a player's own mistakes, asked again."""

from typing import Annotated

from bot.app.core.rate_limits import Allowance
from bot.app.drills import drilling
from bot.app.drills.drilling import Asking, DrillQuestion
from bot.app.study.answers import Given
from bot.discord_ui.commands.declaring import command
from bot.discord_ui.interactions.requests import Request
from bot.discord_ui.interactions.taps import on_tap
from bot.presenter.study.questions import drills
from bot.presenter.study.questions.drills import DrillCube, DrillDraft, DrillPlay, NextDrill


@command("command.drill")
async def drill(
    request: Request, answer: Annotated[str | None, "option.drill_answer"] = None
) -> None:
    if answer is None:
        await next_drill(request, NextDrill())
    else:
        await _answer(request, None, answer)


@on_tap
async def next_drill(request: Request, tap: NextDrill) -> None:
    request.spend(Allowance.DIAGRAMS)
    found = await drilling.next_question(request.services, request.caller)
    wording = await request.own_wording()
    if isinstance(found, DrillQuestion):
        await request.reply.browse(drills.question_card(wording, found, await request.viewer()))
    else:
        await request.reply.browse(drills.nothing_due_card(wording, found))


@on_tap
async def redraft(request: Request, tap: DrillDraft) -> None:
    request.spend(Allowance.STEPS)
    asking = Asking(tap.drill_id, tap.answers)
    question = await drilling.question(request.services, request.caller, asking)
    wording, viewer = await request.own_wording(), await request.viewer()
    await request.reply.browse(drills.question_card(wording, question, viewer, tap.moves))


@on_tap
async def tapped_answer(request: Request, tap: DrillPlay | DrillCube) -> None:
    given = tap.moves if isinstance(tap, DrillPlay) else tap.choice
    await _answer(request, Asking(tap.drill_id, tap.answers), given)


async def _answer(request: Request, asking: Asking | None, given: Given) -> None:
    request.spend(Allowance.DIAGRAMS)
    outcome = await drilling.answer(request.services, request.caller, asking, given)
    wording, viewer = await request.own_wording(), await request.viewer()
    await request.reply.browse(drills.outcome_card(wording, outcome, viewer))
