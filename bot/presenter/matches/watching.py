"""Ways to look at a table: an onlooker's view, the list of tables, and the live board's link."""

from collections.abc import Callable

from bot.app.core.parties import Party
from bot.app.matches.delivery.update import Update
from bot.app.matches.table import Table
from bot.presenter.cards import (
    Accent,
    Button,
    Card,
    LinkButton,
    Menu,
    Panel,
    Row,
    Tone,
    lines,
    small,
)
from bot.presenter.matches import narration, results, taps
from bot.presenter.matches.challenges import event_tag, kind_text, start_text
from bot.presenter.matches.table_views import table_card
from bot.presenter.navigation import page_buttons, page_of
from bot.presenter.wording import Wording
from bot.presenter.wording.figures import score_for
from bot.presenter.wording.markup import plain
from bot.rules.match import Seat
from render.scene import Scene

# With links and long names, more would pass Discord's limit on text.
GAMES_A_PAGE = 5


def watch_card(
    wording: Wording,
    update: Update,
    viewer: Party,
    finish: Callable[[Scene], Scene] = lambda scene: scene,
) -> Card:
    """Always from the same side, so that the board does not turn round at each refresh."""
    table = update.table
    if table.match.over:
        panel = Panel(Accent.RESULT, title(wording, table), results.headline(wording, table))
    elif table.is_between_games:
        panel = Panel(
            Accent.QUIET, lines(title(wording, table), results.between_games(wording, update))
        )
    else:
        actor = narration.label(wording, table, table.match.actor)
        turn = wording.say("watch.to_act", player=actor, link=table.link)
        panel = Panel(Accent.QUIET, lines(title(wording, table), turn))
    refresh = Button(wording.say("button.refresh"), taps.Watch(table.id), Tone.MAIN)
    others = Button(wording.say("button.other_games"), taps.WatchPage(1))
    row = [Button(wording.say("button.moves"), taps.MoveList(table.id, 0)), others]
    card = Card("", [row if table.match.over else [refresh, *row]], panel=panel)
    seat = Seat.CHALLENGER
    return table_card(wording, card, table, seat, update.earlier, update.news, None, viewer, finish)


def watch_list_card(
    wording: Wording, tables: list[Table], whose: Party | None, page: int = 1
) -> Card:
    if not tables:
        return Card(wording.say("watch.not_playing" if whose else "watch.none", player=whose))
    shown, page, pages = page_of(tables, page, GAMES_A_PAGE)
    told = [
        f"`#{table.id}` {title(wording, table)} · {wording.link(table.link)}" for table in shown
    ]
    options = [Button(plain(f"#{t.id} {title(wording, t)}")[:100], taps.Watch(t.id)) for t in shown]
    rows: list[Row] = [Menu("watch", wording.say("menu.watch"), options)]
    if pages > 1 and whose is None:
        told.append(wording.say("page.number", page=page, pages=pages))
        rows.append(page_buttons(wording, page, pages, taps.WatchPage))
    return Card("", rows, panel=Panel(Accent.QUIET, lines(*told), wording.say("watch.title")))


def title(wording: Wording, table: Table) -> str:
    (white, black), match = table.sides, table.match
    parts = [wording.say("challenge.accepted", challenger=white, opponent=black)]
    if match.length or match.session:
        parts += [score_for(match, Seat.CHALLENGER), kind_text(wording, table.terms)]
    else:
        parts.append(start_text(wording, table.terms))
    return " · ".join(filter(None, [*parts, event_tag(table)]))


def open_button(wording: Wording, url: str) -> LinkButton:
    return LinkButton(wording.say("button.open_board"), url)


def open_card(wording: Wording, table: Table | None, url: str) -> Card:
    """With no table, the link leads to the list of games."""
    told = wording.say("open.no_game")
    if table:
        told = lines(title(wording, table), wording.say("open.table"))
    return Card(lines(told, small(wording.say("open.private"))), own_link=open_button(wording, url))
