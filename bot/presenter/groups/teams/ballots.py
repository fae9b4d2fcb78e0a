"""A member's private ballot."""

from functools import partial

from bot.app.core.parties import Party
from bot.app.groups.teams.voting import BallotPaper, Voted
from bot.app.matches.table import Table
from bot.groups.choices import NAMED, RESIGNING, open_choices
from bot.presenter.cards import Button, Card, Tone, lines, small
from bot.presenter.groups.teams import taps
from bot.presenter.matches import controls, prompts
from bot.presenter.matches.controls import more_button
from bot.presenter.matches.narration import label
from bot.presenter.matches.table_views import table_card
from bot.presenter.matches.taps import Commit
from bot.presenter.navigation import question
from bot.presenter.positions.move_pad import MovePad
from bot.presenter.wording import Family, Wording
from bot.rules import referee
from bot.rules.actions import Resign
from bot.rules.drafts import Draft
from bot.rules.match import Phase

CHOICE = Family("ballot.", NAMED)


def choice_text(wording: Wording, choice: str) -> str:
    return wording.say(CHOICE[choice]) if choice in CHOICE else f"`{choice}`"


def decision_line(wording: Wording, table: Table, draft: Draft | None = None) -> str:
    """Says what the team is voting on."""
    match, stake = table.match, table.match.cube.value
    team = label(wording, table, match.actor)
    if match.resignation:
        return wording.say("team.ask_resignation", team=team, n=stake * match.resignation.level)
    if match.phase is Phase.DOUBLED:
        return wording.say("team.ask_take", team=team, n=stake, value=2 * stake)
    if match.roll:
        return prompts.moving(wording, table, draft or Draft(match.position, match.roll))
    return wording.say("team.ask_double", team=team, value=2 * stake)


def ballot_card(wording: Wording, paper: BallotPaper, viewer: Party) -> Card:
    update, table, seat, draft = paper.update, paper.update.table, paper.seat, paper.draft
    if seat is not table.match.actor:
        missed = wording.say("team.too_late") if paper.is_late else ""
        waiting = wording.say("team.their_turn", other=table.actor)
        return Card(
            lines(missed, waiting), [[vote_button(wording, table), more_button(wording, table)]]
        )
    more = [more_button(wording, table)]
    if draft:
        redraft, commit = partial(taps.DraftBallot, table.ref), partial(Commit, table.ref)
        rows = MovePad(redraft, commit, viewer.settings.quick).rows(wording, draft, more)
    else:
        choices = open_choices(partial(referee.check, table.match, seat))
        rows = [controls.decision_row(wording, table, table.ref, choices, more)]
    card = Card("", rows, for_a_crowd=True)
    prompt = lines(decision_line(wording, table, draft), small(_own_vote(wording, paper)))
    return table_card(
        wording, card, table, seat, update.earlier, update.news, draft, viewer, prompt=prompt
    )


def _own_vote(wording: Wording, paper: BallotPaper) -> str:
    """There is always this one line, so that the pad below it holds still."""
    if paper.is_late:
        return wording.say("team.too_late")
    if paper.cast:
        return wording.say("team.your_vote", choice=choice_text(wording, paper.cast))
    return wording.say("team.counted" if paper.follows else "team.not_voted")


def resign_card(wording: Wording, table: Table) -> Card:
    match = table.match
    least, most = match.declined[match.actor], match.most_at_stake(match.actor)
    offers = [
        Button(wording.say(CHOICE[choice]), taps.VoteFor(table.ref, choice), Tone.RISK)
        for choice, action in RESIGNING.items()
        if (least < action.level <= most if isinstance(action, Resign) else match.length)
    ]
    return question(wording, wording.say("team.resign", value=match.cube.value), *offers)


def cast_card(wording: Wording, voted: Voted) -> Card:
    table, choice = voted.table, voted.choice
    own = wording.say("team.your_vote", choice=choice_text(wording, choice))
    if table.match.over:
        return Card(own, [[more_button(wording, table)]])
    told = [wording.say("team.has_closed")]
    if not voted.has_closed:
        told = [
            wording.say("team.with_aid") if voted.with_aid else "",
            wording.say("team.needs_half") if choice in RESIGNING else "",
            wording.say("team.may_change"),
        ]
    return Card(lines(own, *told), [[vote_button(wording, table), more_button(wording, table)]])


def vote_button(wording: Wording, table: Table) -> Button:
    return Button(wording.say("button.vote"), taps.OpenBallot(table.id), Tone.MAIN)
