"""A member's private ballot."""

from functools import partial

from bot.app.core.parties import Party
from bot.app.groups.teams.voting import BallotPaper
from bot.app.matches.table import Table
from bot.groups.choices import NAMED, RESIGNING
from bot.presenter.cards import Accent, Button, Card, Panel, Row, Tone, lines
from bot.presenter.groups.teams import taps
from bot.presenter.matches.narration import label
from bot.presenter.matches.table_views import table_card
from bot.presenter.navigation import question
from bot.presenter.positions.move_pad import MovePad
from bot.presenter.wording import Family, Wording
from bot.rules.actions import Resign
from bot.rules.drafts import Draft
from bot.rules.match import Phase, Seat
from bot.rules.notation import write_steps

CHOICE = Family("ballot.", NAMED)


def choice_text(wording: Wording, choice: str) -> str:
    return wording.say(CHOICE[choice]) if choice in CHOICE else f"`{choice}`"


def question_text(wording: Wording, table: Table) -> str:
    match, stake = table.match, table.match.cube.value
    team = label(wording, table, match.actor)
    if match.resignation:
        return wording.say("team.ask_resignation", team=team, n=stake * match.resignation.level)
    if match.phase is Phase.DOUBLED:
        return wording.say("team.ask_take", team=team, n=stake, value=2 * stake)
    if match.roll:
        return wording.say("team.ask_play", team=team, roll=match.roll)
    return wording.say("team.ask_double", team=team, value=2 * stake)


def ballot_card(wording: Wording, paper: BallotPaper, viewer: Party) -> Card:
    update, seat, draft, cast = paper.update, paper.seat, paper.draft, paper.cast
    table, missed = update.table, wording.say("team.too_late") if paper.is_late else ""
    if seat is not table.match.actor:
        buttons = [_again(wording, table), *_aids(wording, table, seat, offer=False)]
        return Card(lines(missed, wording.say("team.their_turn", other=table.actor)), [buttons])
    told = lines(
        missed,
        question_text(wording, table),
        wording.say("team.so_far", play=write_steps(draft.steps)) if draft and draft.steps else "",
        wording.say("team.your_vote", choice=choice_text(wording, cast)) if cast else "",
    )
    rows = _choices(wording, table, viewer, draft)
    card = Card("", rows, panel=Panel(Accent.TURN, told), for_a_crowd=True)
    return table_card(wording, card, table, seat, update.earlier, update.news, draft, viewer)


def _choices(wording: Wording, table: Table, viewer: Party, draft: Draft | None) -> list[Row]:
    match, ref = table.match, table.ref

    def button(choice: str, tone: Tone = Tone.PLAIN) -> Button:
        return Button(wording.say(CHOICE[choice]), taps.VoteFor(ref, choice), tone)

    if match.resignation:
        return [[button("accept", Tone.GO), button("decline")]]
    if match.phase is Phase.DOUBLED:
        return [[button("take", Tone.GO), button("pass", Tone.RISK)]]
    resign = Button(wording.say("button.ask_resign"), taps.AskToResign(ref))
    beside = [resign, *_aids(wording, table, match.actor, offer=True)]
    if draft is None:
        return [[button("roll", Tone.MAIN), button("double"), *beside]]
    redraft, commit = partial(taps.DraftBallot, ref), partial(taps.VoteForPlay, ref)
    return MovePad(redraft, commit).rows(wording, draft, beside[:2])


def _aids(wording: Wording, table: Table, seat: Seat, offer: bool) -> list[Button]:
    match, own, buttons = table.match, table.automatic[seat], []
    if offer and not (match.roll and match.position.has_contact):
        key = "button.finish_race" if match.roll else "button.auto_roll"
        buttons.append(Button(wording.say(key), taps.VoteForAid(table.ref)))
    if own.roll or own.finish:
        buttons.append(Button(wording.say("button.stop_aids"), taps.StopAids(table.id)))
    return buttons


def resign_card(wording: Wording, table: Table) -> Card:
    match = table.match
    least, most = match.declined[match.actor], match.most_at_stake(match.actor)
    offers = [
        Button(wording.say(CHOICE[choice]), taps.VoteFor(table.ref, choice), Tone.RISK)
        for choice, action in RESIGNING.items()
        if (least < action.level <= most if isinstance(action, Resign) else match.length)
    ]
    return question(wording, wording.say("team.resign", value=match.cube.value), *offers)


def cast_card(wording: Wording, table: Table, choice: str, with_aid: bool) -> Card:
    told = lines(
        wording.say("team.your_vote", choice=choice_text(wording, choice)),
        wording.say("team.with_aid") if with_aid else "",
        wording.say("team.needs_half") if choice in RESIGNING else "",
        wording.say("team.may_change"),
    )
    return Card(told, [[_again(wording, table)]])


def _again(wording: Wording, table: Table) -> Button:
    return Button(wording.say("button.vote"), taps.OpenBallot(table.id), Tone.MAIN)
