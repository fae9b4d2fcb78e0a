"""A team game's public messages: its lobby, and its one live board."""

from functools import partial

from bot.app.core.parties import Computer, Party
from bot.app.groups.group import Group, Stage
from bot.app.groups.lobbies import Lobby
from bot.app.groups.teams.judging import BestVoters
from bot.app.groups.teams.options import TeamOptions
from bot.app.groups.teams.table import Tally, TeamView
from bot.app.groups.teams.voting import OpenVote
from bot.app.matches.delivery.update import Update
from bot.groups.votes import VotePace
from bot.presenter.cards import Accent, Button, Card, Panel, Tone, lines, paragraphs, small
from bot.presenter.groups.names import some_names
from bot.presenter.groups.teams import taps
from bot.presenter.groups.teams.ballots import choice_text, decision_line, vote_button
from bot.presenter.matches import heights, prompts
from bot.presenter.matches.board_cards import board_card
from bot.presenter.matches.challenges import dice_text, terms_text
from bot.presenter.matches.controls import more_button
from bot.presenter.matches.more import Additions
from bot.presenter.matches.narration import DISCS
from bot.presenter.matches.table_views import bottom_seat, table_card
from bot.presenter.navigation import labelled
from bot.presenter.wording import Family, Wording
from bot.rules.drafts import Draft
from bot.rules.match import Phase, Seat

PACE = Family("team.pace_", VotePace)

NAMES_ROOM = 32
LOBBY_NAMES_ROOM = 400
CHOICES_TALLIED = 4


def lobby_card(wording: Wording, lobby: Lobby) -> Card:
    group, options = lobby.group, TeamOptions.of(lobby.group)
    if group.stage is Stage.ENDED:
        return Card(wording.say("group.lobby_closed"))
    told = []
    for seat in [Seat.CHALLENGER] if options.level else Seat:
        side = [party for member, party in lobby.members if member.seat is seat]
        names = some_names(wording, side, LOBBY_NAMES_ROOM)
        told.append(f"{DISCS[seat]} " + wording.say("group.joined", n=len(side), names=names))
    heading = wording.say("team.two_teams")
    if options.level:
        heading = wording.say(
            "team.against", computer=wording.name(Computer(strength=options.level))
        )
    text = paragraphs(
        lines(wording.say("team.how"), wording.say(PACE[options.pace])),
        lines(*told),
        lines(
            small(terms_text(wording, options.terms)),
            dice_text(wording, group.secret, group.secret_replaced),
        ),
    )
    start = Button(wording.say("button.start"), taps.StartTeamGame(group.id), Tone.MAIN)
    join, leave = _membership(wording, group)
    sides = _sides(wording, group)
    rows = [[join, start, leave], *([sides] if sides else [])]
    return Card("", rows, panel=Panel(Accent.INVITATION, text, f"🗳️ {heading}"))


def _membership(wording: Wording, group: Group) -> list[Button]:
    return [
        labelled(wording, "button.join", taps.JoinTeam(group.id), Tone.GO),
        labelled(wording, "button.leave", taps.LeaveTeam(group.id)),
    ]


def _sides(wording: Wording, group: Group) -> list[Button]:
    join, sides = wording.say("button.join"), [] if TeamOptions.of(group).level else list(Seat)
    return [Button(f"{join} {DISCS[seat]}", taps.JoinSide(group.id, seat)) for seat in sides]


def team_board_card(update: Update, view: TeamView, wording: Wording) -> Card:
    table, last = update.table, tally_line(wording, view.last)
    if view.best_voters:
        notes = lines(last, _best_voters(wording, view.best_voters))
        return board_card(wording, update, notes=notes)
    membership = _membership(wording, view.current.group)
    card = Card("", [[vote_button(wording, table), *membership, more_button(wording, table)]])
    prompt = lines(last, _prompt(wording, update, view.current))
    return table_card(
        wording, card, table, bottom_seat(table), update.earlier, update.news, prompt=prompt
    )


def behind_more(
    wording: Wording, update: Update, view: TeamView, viewer: Party, draft: Draft | None
) -> Additions:
    """Offers a member their team's aids, and anyone else a side to join."""
    table, match, group = update.table, update.table.match, view.current.group
    if match.over:
        return Additions()
    prompt, button = _prompt(wording, update, view.current, draft), partial(labelled, wording)
    seat = next((each.seat for each, party in view.current.members if party.id == viewer.id), None)
    if seat is None:
        return Additions(prompt, _sides(wording, group) or _membership(wording, group)[:1])
    options = []
    if draft and not match.position.has_contact:
        options.append(button("button.finish_race", taps.VoteForAid(table.ref)))
    elif seat is match.actor and match.phase is Phase.ROLL and not match.resignation:
        options.append(button("button.auto_roll", taps.VoteForAid(table.ref)))
    if table.automatic[seat].roll or table.automatic[seat].finish:
        options.append(button("button.stop_aids", taps.StopAids(table.id)))
    return Additions(prompt, options)


def _prompt(wording: Wording, update: Update, current: OpenVote, draft: Draft | None = None) -> str:
    """It has the same lines however many have voted, so that the buttons below hold still."""
    table, now = update.table, update.now
    if table.computer_to_act:
        return prompts.prompt(wording, update, None)
    if (closes_at := current.closes_at(now)) is None:
        deadline = wording.say("team.undecided", when=wording.when(current.abandoned_at(now)))
    else:
        deadline = wording.say("team.closes", when=wording.when(max(closes_at, now)))
    return lines(
        decision_line(wording, table, draft),
        voters_line(wording, current),
        small(deadline),
        prompts.switched_on(wording, table),
    )


def voters_line(wording: Wording, current: OpenVote) -> str:
    parties = {member.player_id: party for member, party in current.members}
    voters = [parties[each.voter] for each in current.vote.ballots if each.voter in parties]
    say = partial(wording.say, "team.voted", n=len(voters), present=len(current.vote.present))
    return heights.first_to_fit(
        small(say(names=some_names(wording, voters, room))) for room in range(NAMES_ROOM, -1, -4)
    )


def tally_line(wording: Wording, last: Tally | None) -> str:
    if last is None or not last.counts:
        return ""
    counts = [f"{choice_text(wording, each)} ×{n}" for each, n in last.counts[:CHOICES_TALLIED]]
    if others := sum(n for _, n in last.counts[CHOICES_TALLIED:]):
        counts.append(wording.say("team.others", n=others))
    return small(wording.say("team.tally", disc=DISCS[last.seat], counts=" · ".join(counts)))


def _best_voters(wording: Wording, best: BestVoters) -> str:
    if best.pending:
        return small(wording.say("team.judging"))
    if not best.players:
        return ""
    return wording.say("team.best_voters", players=best.players, n=best.times, plays=best.plays)
