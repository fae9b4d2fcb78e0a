"""A chouette before and between its games: the lobby, the score, the summary and the sheet."""

from collections.abc import Iterable, Sequence

from bot.app.groups.chouettes.scoring import ScoreLine
from bot.app.groups.chouettes.table import ChouetteView
from bot.app.groups.group import Stage
from bot.app.groups.lobbies import Lobby
from bot.app.matches.delivery.update import File
from bot.groups.chouette.game import FEWEST_PLAYERS, MOST_PLAYERS
from bot.presenter.cards import Accent, Button, Card, Panel, Row, Tone, lines, paragraphs, small
from bot.presenter.groups.chouettes import taps
from bot.presenter.groups.chouettes.stakes import report_lines
from bot.presenter.groups.names import some_names
from bot.presenter.matches.challenges import dice_text
from bot.presenter.matches.controls import after_match_buttons, next_and_end
from bot.presenter.matches.results import press_next
from bot.presenter.spreadsheets import csv_bytes
from bot.presenter.wording import Wording
from bot.presenter.wording.figures import signed
from bot.presenter.wording.markup import plain
from bot.rules.errors import Refusal
from bot.rules.events import Ending, Event, GameWon

SCORES_SHOWN = 10
MEDALS = "🥇🥈🥉"


def lobby_card(wording: Wording, lobby: Lobby) -> Card:
    group, people = lobby.group, [party for _, party in lobby.members]
    if group.stage is Stage.ENDED:
        return Card(wording.say("group.lobby_closed"))
    text = paragraphs(
        wording.say("chouette.how", fewest=FEWEST_PLAYERS, most=MOST_PLAYERS),
        lines(
            wording.say("group.joined", n=len(people), names=some_names(wording, people, 600)),
            wording.say("chouette.box_is", box=people[0]) + ".",
        ),
        dice_text(wording, group.secret, group.secret_replaced),
    )
    join, leave = _membership(wording, group.id)
    start = Button(wording.say("button.start"), taps.StartChouette(group.id), Tone.MAIN)
    panel = Panel(Accent.INVITATION, text, "🦉 " + wording.say("chouette.name"))
    return Card("", [[join, start, leave]], panel=panel)


def already_here_card(wording: Wording, refusal: Refusal) -> Card:
    """Says that a chouette is here already, with the Join that a live board has no room for."""
    group_id = refusal.facts["group_id"]
    assert isinstance(group_id, int)
    return Card(wording.refusal(refusal), [_membership(wording, group_id)])


def _membership(wording: Wording, group_id: int) -> list[Button]:
    return [
        Button(wording.say("button.join"), taps.JoinChouette(group_id), Tone.GO),
        Button(wording.say("button.leave"), taps.LeaveChouette(group_id)),
    ]


def after_the_game(
    wording: Wording, view: ChouetteView, news: Sequence[Event]
) -> tuple[list[Row], Panel]:
    """Returns the buttons and the panel of a game's last board."""
    group = view.group
    is_the_end = view.is_latest and group.stage is Stage.ENDED
    sheet = Button(wording.say("button.score_sheet"), taps.ScoreSheet(group.id))
    rows: list[Row] = [[sheet, *after_match_buttons(wording, view.table)]]
    score = paragraphs(*_ending(wording, view, news), _score(wording, view, is_the_end))
    if is_the_end:
        return rows, Panel(Accent.RESULT, score, wording.say("chouette.ended", n=view.number))
    told = [score]
    if view.is_latest:
        told.append(_next_game(wording, view))
        match_id = view.table.id
        go_on, end = next_and_end(wording, taps.Agree(match_id, False), taps.Agree(match_id, True))
        rows.insert(0, [go_on, *_membership(wording, group.id), end])
    if view.is_latest and group.secret_replaced:
        told.append(wording.say("restored.new_dice"))
    told.append(small(wording.say("chouette.next_dice", commitment=view.next_commitment)))
    heading = wording.say("result.game_over", number=view.number)
    return rows, Panel(Accent.RESULT, paragraphs(*told), heading)


def _ending(wording: Wording, view: ChouetteView, news: Sequence[Event]) -> list[str]:
    sides = view.table.sides
    match next((event for event in news if isinstance(event, GameWon)), None):
        case GameWon(seat, level, _, Ending.BORNE_OFF):
            is_spared = any(stake.counts_as(level) < level for stake in view.game.stakes)
            won = wording.say("chouette.borne_off", player=sides[seat], level=level)
            return [lines(won, small(wording.say("chouette.jacoby")) if is_spared else "")]
        case GameWon(seat, _, _, Ending.AWARDED):
            return [wording.say("chouette.awarded", player=sides[seat])]
    if view.table.match.winner is None:
        return [wording.say("chouette.cancelled")]
    last = view.sitting.reports[-1:] if view.is_latest else ()
    return report_lines(wording, view.game, view.parties, last)


def _score(wording: Wording, view: ChouetteView, with_medals: bool) -> str:
    """Returns the running score. If not all fit, those who played this game are kept."""
    points = view.game.points
    kept = dict(sorted(view.totals, key=lambda each: each[0] not in points)[:SCORES_SHOWN])
    told = [wording.say("chouette.score")]
    for player, total in (each for each in view.totals if each[0] in kept):
        place = sum(other > total for _, other in view.totals)
        medal = MEDALS[place : place + 1] if with_medals else ""
        change = f" ({signed(points[player])})" if player in points else ""
        told.append(f"{medal}`{signed(total)}` {wording.name(view.parties[player])}{change}")
    return lines(*told)


def _next_game(wording: Wording, view: ChouetteView) -> str:
    sitting = view.sitting
    box, captain, *crew = (view.parties[each] for each in sitting.order)
    awaited = [view.parties[each] for each in sitting.awaited(view.table.match)]
    ending = [view.parties[each] for each in sitting.order[:2] if each in sitting.for_ending]
    return lines(
        wording.say(
            "chouette.next", box=box, captain=captain, crew=", ".join(map(wording.name, crew))
        ),
        press_next(wording, awaited) if awaited else "",
        wording.say("chouette.would_end", player=ending[0]) if ending else "",
    )


def score_sheet_card(wording: Wording, sheet: Iterable[ScoreLine]) -> Card:
    rows = [
        (game, plain(wording.name(player)), role, "" if cube is None else cube, points)
        for game, player, role, cube, points in sheet
    ]
    file = File("chouette.csv", csv_bytes(ScoreLine._fields, rows))
    return Card(wording.say("chouette.sheet"), files=[file])
