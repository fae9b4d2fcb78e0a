"""A person's group tables, for `/games`."""

from collections.abc import Sequence

from bot.app.games.open_games import OwnGame
from bot.app.matches.terms import GroupKind
from bot.presenter.cards import Accent, Card, Panel, lines
from bot.presenter.wording import Wording

GAMES_LISTED = 10


def own_games_card(wording: Wording, games: Sequence[OwnGame]) -> Card:
    told = [
        f"`#{game.table.id}` {_state(wording, game)} · {wording.link(game.table.link)}"
        for game in games[:GAMES_LISTED]
    ]
    if len(games) > GAMES_LISTED:
        told.append(wording.say("event.more", n=len(games) - GAMES_LISTED))
    accent = Accent.TURN if games[0].is_awaited else Accent.QUIET
    return Card("", panel=Panel(accent, lines(*told), wording.say("group.own_games")))


def _state(wording: Wording, game: OwnGame) -> str:
    if game.table.terms.group is GroupKind.TEAM:
        return wording.say("team.vote_wanted" if game.is_awaited else "team.waiting")
    state = wording.say("chouette.awaits_you" if game.is_awaited else "team.waiting")
    return f"{wording.say('chouette.name')} · {state}"
