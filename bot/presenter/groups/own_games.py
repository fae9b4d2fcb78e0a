"""A person's group tables, for `/games`."""

from collections.abc import Sequence

from bot.app.matches.table import Table
from bot.app.matches.terms import GroupKind
from bot.presenter.cards import Accent, Card, Panel, lines
from bot.presenter.wording import Wording

GAMES_LISTED = 10


def own_games_card(wording: Wording, tables: Sequence[Table], waiting: Sequence[Table]) -> Card:
    """Lists the tables, beginning with those that are among the games `waiting` for the person."""
    awaited = {table.id for table in waiting}
    listed = sorted(tables, key=lambda table: table.id not in awaited)[:GAMES_LISTED]
    told = [
        f"`#{table.id}` {_state(wording, table, table.id in awaited)} · {wording.link(table.link)}"
        for table in listed
    ]
    if len(tables) > GAMES_LISTED:
        told.append(wording.say("event.more", n=len(tables) - GAMES_LISTED))
    accent = Accent.TURN if listed[0].id in awaited else Accent.QUIET
    return Card("", panel=Panel(accent, lines(*told), wording.say("group.own_games")))


def _state(wording: Wording, table: Table, is_awaited: bool) -> str:
    if table.terms.group is GroupKind.TEAM:
        return wording.say("team.vote_wanted" if is_awaited else "team.waiting")
    state = wording.say("chouette.awaits_you" if is_awaited else "team.waiting")
    return f"{wording.say('chouette.name')} · {state}"
