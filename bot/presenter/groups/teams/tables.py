"""A team game's public messages: its lobby, and its one live board."""

from bot.app.core.parties import Computer
from bot.app.groups.group import Group, Stage
from bot.app.groups.lobbies import Lobby
from bot.app.groups.teams.judging import BestVoters
from bot.app.groups.teams.table import Tally, TeamView
from bot.app.groups.teams.voting import OpenVote, TeamOptions
from bot.app.matches.delivery.update import Update
from bot.groups.votes import VotePace
from bot.presenter.cards import Accent, Button, Card, Panel, Tone, lines, paragraphs, small
from bot.presenter.groups.names import some_names
from bot.presenter.groups.teams import taps
from bot.presenter.groups.teams.ballots import choice_text, question_text
from bot.presenter.matches import prompts
from bot.presenter.matches.board_cards import board_card
from bot.presenter.matches.challenges import dice_text, terms_text
from bot.presenter.matches.narration import DISCS
from bot.presenter.matches.table_views import bottom_seat, table_card
from bot.presenter.wording import Family, Wording
from bot.rules.match import Seat

PACE = Family("team.pace_", VotePace)

NAMES_ROOM = 200
CHOICES_TALLIED = 4


def lobby_card(wording: Wording, lobby: Lobby) -> Card:
    group, options = lobby.group, TeamOptions.of(lobby.group)
    if group.stage is Stage.ENDED:
        return Card(wording.say("group.lobby_closed"))
    told = []
    for seat in [Seat.CHALLENGER] if options.level else Seat:
        side = [party for member, party in lobby.members if member.seat is seat]
        names = some_names(wording, side, 2 * NAMES_ROOM)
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
    join, leave, *sides = _membership(wording, group)
    rows = [[join, start, leave], *([sides] if sides else [])]
    return Card("", rows, panel=Panel(Accent.INVITATION, text, f"🗳️ {heading}"))


def _membership(wording: Wording, group: Group) -> list[Button]:
    join = wording.say("button.join")
    sides = [] if TeamOptions.of(group).level else list(Seat)
    return [
        Button(join, taps.JoinTeam(group.id), Tone.GO),
        Button(wording.say("button.leave"), taps.LeaveTeam(group.id)),
        *(Button(f"{join} {DISCS[seat]}", taps.JoinSide(group.id, seat)) for seat in sides),
    ]


def team_board_card(update: Update, view: TeamView, wording: Wording) -> Card:
    table, last = update.table, _tally(wording, view.last)
    if view.best_voters:
        notes = lines(last, _best_voters(wording, view.best_voters))
        return board_card(wording, update, notes=notes)
    if table.computer_to_act:
        asked = prompts.prompt(wording, update, None, [])
    else:
        asked = lines(question_text(wording, table), *_progress(wording, view.current, update.now))
    vote = Button(wording.say("button.vote"), taps.OpenBallot(table.id), Tone.MAIN)
    join, leave, *sides = _membership(wording, view.current.group)
    rows = [[vote, join, leave], *([sides] if sides else [])]
    panel = Panel(Accent.TURN, lines(asked, last, prompts.switched_on(wording, table)))
    card = Card("", rows, panel=panel)
    return table_card(wording, card, table, bottom_seat(table), update.earlier, update.news)


def _progress(wording: Wording, current: OpenVote, now: float) -> list[str]:
    vote = current.vote
    if not vote.ballots:
        return [wording.say("team.no_ballots", when=wording.when(current.abandoned_at(now)))]
    parties = {member.player_id: party for member, party in current.members}
    voters = [parties[ballot.voter] for ballot in vote.ballots if ballot.voter in parties]
    names, closes_at = some_names(wording, voters, NAMES_ROOM), current.closes_at(now)
    voted = wording.say("team.voted", n=len(voters), present=len(vote.present), names=names)
    if closes_at is None:
        return [voted, wording.say("team.undecided", when=wording.when(current.abandoned_at(now)))]
    return [voted, wording.say("team.closes", when=wording.when(max(closes_at, now)))]


def _tally(wording: Wording, last: Tally | None) -> str:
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
