"""What a team game or a chouette changes in the state that a page is sent."""

from bot.app.core.parties import Party
from bot.app.groups.chouettes.sitting import Wait, waits
from bot.app.groups.chouettes.table import ChouetteView
from bot.app.groups.teams.table import TeamView
from bot.app.matches.delivery.showing import Showing
from bot.app.matches.delivery.update import Update
from bot.app.matches.hooks import Seating
from bot.presenter.cards import Menu
from bot.presenter.groups.chouettes import boards, private, scores, stakes
from bot.presenter.groups.chouettes.taps import Agree, ScoreSheet
from bot.presenter.groups.teams import tables as team_tables
from bot.presenter.groups.teams.ballots import choice_text
from bot.presenter.positions.scenes import COLOURS
from bot.presenter.wording import Wording
from bot.rules.drafts import Draft
from bot.web.text import Json, buttons_json, spans


def with_group(
    state: Json, wording: Wording, shown: Showing, seating: Seating | None, viewer: Party
) -> Json:
    update, view = shown
    match, draft = update.table.match, None
    if seating and "play" in seating.choices and match.roll:
        draft = Draft(match.position, match.roll)
    if isinstance(view, TeamView) and not match.over:
        extra = team_tables.behind_more(wording, update, view, viewer, draft).options
        changes = _team_game(wording, update, view, viewer)
    elif isinstance(view, ChouetteView) and not view.game.over:
        extra = private.behind_more(wording, view, viewer, draft, update.now).options
        changes = _chouette(wording, view, seating, viewer, update.now)
    elif isinstance(view, ChouetteView):
        # The match's own result is that of one stake, so only the score sheet tells who won what.
        position = state["position"] | {"banner": ""}
        return state | {"position": position} | _between_games(wording, update, view)
    else:
        return state
    if update.is_untimed and "clock" in changes:
        changes["clock"]["running"] = False
    return state | {"options": [*state["options"], *buttons_json(extra)]} | changes


def _notes(*told: str) -> list[list[Json]]:
    return [spans(line) for line in told if line]


def _team_game(wording: Wording, update: Update, view: TeamView, viewer: Party) -> Json:
    """Of the ballots, a page is told only its own, and who has cast one."""
    current, table = view.current, update.table
    own = next((each.choice for each in current.vote.ballots if each.voter == viewer.id), None)
    changes: Json = {
        "commit": wording.say("button.vote"),
        "notes": _notes(
            "" if table.computer_to_act else team_tables.voters_line(wording, current),
            team_tables.tally_line(wording, view.last),
        ),
    }
    if own:
        changes["status"] = spans(wording.say("team.your_vote", choice=choice_text(wording, own)))
    if closes_at := current.closes_at(update.now):
        left, banks = max(closes_at - update.now, 0), dict.fromkeys(COLOURS, 0)
        changes["clock"] = {"live": False, "running": True, "left": left, "banks": banks}
    return changes


def _chouette(
    wording: Wording, view: ChouetteView, seating: Seating | None, viewer: Party, now: float
) -> Json:
    game, table, parties = view.game, view.table, view.parties
    cubes = (
        f"**{wording.name(parties[stake.player])}**: {stakes.cube_text(wording, stake)}"
        for stake in game.stakes
    )
    ideas = [f"`{play}`" for play in boards.ideas(view)]
    changes: Json = {
        "notes": _notes(
            private.role_line(wording, view, viewer.id),
            wording.say("web.suggested", plays=" · ".join(ideas)) if ideas else "",
            *stakes.report_lines(wording, game, parties, view.sitting.reports[-1:]),
            *cubes,
        ),
    }
    if boards.mover_draft(view) is None:
        changes["status"] = spans(boards.question_line(wording, view))
    elif seating and "play" in seating.choices and not seating.is_awaited:
        changes["commit"] = wording.say("web.suggest")
        changes["status"] = spans(wording.say("web.may_suggest", captain=parties[game.captain]))
    if seating and "take" in seating.choices and viewer.id == game.box:
        menus = [
            row for row in boards.one_by_one(wording, view, seating.ref) if isinstance(row, Menu)
        ]
        changes["options"] = buttons_json(option for menu in menus for option in menu.options)
    if end := waits(view.group, table.match, now).get(Wait.CLOCK):
        banks = dict(zip(COLOURS, view.sitting.clock.next_turn().bank, strict=True))
        changes["clock"] = {
            "live": True,
            "running": True,
            "left": max(end - now, 0),
            "banks": banks,
        }
    return changes


def _between_games(wording: Wording, update: Update, view: ChouetteView) -> Json:
    rows, panel = scores.after_the_game(wording, view, update.news)
    *deciding, studying = [row for row in rows if not isinstance(row, Menu)]
    choices = [each for row in deciding for each in row]
    onward = [each for each in choices if isinstance(each.tap, Agree) and not each.tap.to_end]
    studies = [each for each in studying if not isinstance(each.tap, ScoreSheet)]
    return {
        "status": spans(panel.heading),
        "notes": _notes(panel.text),
        "controls": buttons_json([*onward, *studies]),
        "options": buttons_json(each for each in choices if each not in onward),
        "next": None if view.is_latest else view.group.match_id,
    }
