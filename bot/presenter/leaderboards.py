"""The leaderboard as text."""

from bot.app.leaderboard import Leaderboard, Ranked
from bot.presenter.cards import Button, Card, Verb, lines, tap
from bot.presenter.voice import Voice
from bot.rules.rating import ESTABLISHED
from data.standings import Standing, whole

PROVISIONAL = "?"


def leaderboard_card(voice: Voice, board: Leaderboard) -> Card:
    _, season, month = board.period
    scope = voice.say("leaderboard.month" if month else "leaderboard.season", season=season)
    title = voice.say(f"leaderboard.by_{board.measure}", scope=scope)
    if not board.rows:
        return Card(lines(title, voice.say("leaderboard.empty")))
    shown = list(board.rows)
    told = [title, *(_row(voice, row, row == board.own) for row in shown)]
    if board.own and board.own not in shown:
        shown.append(board.own)
        told += ["…", _row(voice, board.own, own=True)]
    if any(row.standing.experience < ESTABLISHED for row in shown):
        told.append(voice.say("leaderboard.provisional", mark=PROVISIONAL, n=ESTABLISHED))
    if board.pages == 1:
        return Card(lines(*told))
    told.append(voice.say("page.number", page=board.page, pages=board.pages))
    view = board.measure, month, season
    turning = page_buttons(voice, board.page, board.pages, Verb.LEADERBOARD, *view)
    return Card(lines(*told), [turning])


def page_buttons(voice: Voice, page: int, pages: int, verb: Verb, *view: object) -> list[Button]:
    return [
        Button(voice.say("button.previous"), tap(verb, page - 1, *view), enabled=page > 1),
        Button(voice.say("button.next"), tap(verb, page + 1, *view), enabled=page < pages),
    ]


def rating_text(standing: Standing) -> str:
    return f"{whole(standing.rating)}{PROVISIONAL * (standing.experience < ESTABLISHED)}"


def _row(voice: Voice, row: Ranked, own: bool) -> str:
    standing = row.standing
    text = voice.say(
        "leaderboard.row",
        rank=row.rank,
        player=row.player,
        rating=rating_text(standing),
        wins=standing.wins,
        losses=standing.losses,
        n=standing.points,
        opponents=voice.say("leaderboard.opponents", n=standing.opponents),
    )
    return voice.say("leaderboard.own", row=text) if own and voice.on_discord else text
