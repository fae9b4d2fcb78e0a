"""A report's card, and the question whether it settles a fixture."""

from bot.app.matches.table import BoardRef
from bot.app.tournaments.reports.report import Report, ReportView, Stage
from bot.app.tournaments.reports.reporting import Made
from bot.presenter.cards import Accent, Button, Card, Panel, Tone, in_rows, lines, small
from bot.presenter.matches.challenges import STAKE, kind_text
from bot.presenter.matches.taps import ReplayMatch, Review
from bot.presenter.taps import Tap
from bot.presenter.wording import Family, Wording
from bot.presenter.wording.figures import score_for, signed
from bot.presenter.wording.markup import escape, printable

CLOSED = Family("report.", [Stage.DECLINED, Stage.WITHDRAWN, Stage.LAPSED, Stage.REPLACED])
MOST_ASKED_ABOUT = 8


class AnswerReport(Tap, verb="report"):
    number: int
    agrees: bool


class Settle(Tap, verb="settles"):
    number: int
    fixture_id: int
    """This is 0 if the report settles none."""


def report_card(wording: Wording, view: ReportView) -> Card:
    report, event, confirmer = view.report, view.event, view.report.confirmer
    details = [
        f"#{report.id}",
        kind_text(wording, report.terms),
        wording.when(report.played_at, "d"),
        wording.say("stake.void" if view.is_void else STAKE[report.terms.stake]),
        *[wording.say("report.with_record")] * bool(report.seq),
    ]
    told = [_result(wording, report)]
    if event:
        # The readers of another channel may not be allowed to see the event.
        is_here = event.channel_id == report.channel_id
        name = f"**{escape(event.name)}**" if is_here else f"`#{event.id}`"
        told.append(wording.say("report.for_event", event=name))
    text, buttons, ping, accent = "", [], list[int](), Accent.QUIET
    if report.stage is Stage.REPORTED and confirmer:
        asked, by = wording.mention(confirmer), wording.when(report.expires_at)
        text = wording.say("report.asks", other=asked, player=report.reporter)
        told.append(wording.say("report.lapses", when=by, player=report.reporter))
        ping, accent = [*confirmer.user_ids], Accent.INVITATION
        buttons = [
            Button(wording.say("button.confirm"), AnswerReport(report.id, True), Tone.GO),
            Button(wording.say("button.decline"), AnswerReport(report.id, False)),
        ]
    elif report.stage is Stage.FINISHED:
        key = "report.confirmed" if confirmer else "report.recorded"
        told.append(wording.say(key, player=report.reporter, other=confirmer))
        for side, (before, after) in zip(report.sides, view.ratings, strict=False):
            change = signed(after - before)
            told.append(wording.say("result.rating", player=side, rating=after, change=change))
        accent = Accent.QUIET if view.is_void else Accent.RESULT
        buttons = [
            Button(wording.say("button.review"), Review(BoardRef(report.id, report.seq))),
            Button(wording.say("button.replay"), ReplayMatch(report.id)),
        ] * bool(report.seq)
    else:
        told.append(wording.say(CLOSED[report.stage], other=confirmer))
    panel = Panel(accent, lines(*told, small(" · ".join(details))), wording.say("report.heading"))
    return Card(text, in_rows(buttons), ping=ping, panel=panel)


def _result(wording: Wording, report: Report) -> str:
    seat = report.winner
    return wording.say(
        "report.beat_by" if any(report.outcome.score) else "report.beat",
        player=report.sides[seat],
        other=report.sides[seat.other],
        score=score_for(report.outcome, seat),
    )


def fixture_question(wording: Wording, made: Made) -> Card:
    report = made.report
    told, buttons = [_result(wording, report)], []
    for each in made.to_ask_about[:MOST_ASKED_ABOUT]:
        name, length = each.tournament.name, each.terms.length
        if length == report.terms.length:
            told.append(wording.say("report.settles", event=escape(name)))
            label = wording.say("button.settles", event=printable(name))
            buttons.append(Button(label[:80], Settle(report.id, each.fixture.id), Tone.GO))
        else:
            told.append(wording.say("report.other_length", event=escape(name), length=length))
    buttons.append(Button(wording.say("button.settles_none"), Settle(report.id, 0)))
    return Card(lines(*told), in_rows(buttons))
