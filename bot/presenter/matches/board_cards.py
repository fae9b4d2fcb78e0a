"""The message that shows a match: the news, the board, and what to do next."""

from collections.abc import Sequence

from bot.app.matches import clocks
from bot.app.matches.delivery import Update
from bot.app.matches.table import Table
from bot.app.matches.terms import Stake
from bot.app.parties import Computer
from bot.presenter.cards import Card, latest, lines, room_beside
from bot.presenter.matches import controls, narration
from bot.presenter.matches.clocks import deadline_line
from bot.presenter.positions import scenes
from bot.presenter.positions.illustration import illustrated, room_for_board
from bot.presenter.study.diagrams import ids_text
from bot.presenter.wording import Family, Wording
from bot.presenter.wording.figures import signed
from bot.rules.drafts import Draft
from bot.rules.errors import Refusal
from bot.rules.events import Event, GameBegan
from bot.rules.match import Phase, Seat
from bot.rules.notation import write_steps
from bot.rules.position import BAR

_ASKED = ["resignation", "doubled", "roll", "first_move", "move"]
PROMPT = Family("prompt.", [*_ASKED, "quick", "draft", "drafted", "quick_draft"])
TYPED = Family("typed.", _ASKED)
NOT_RATED = Family("result.", [Stake.RECORD, Stake.NOTHING])


def board_card(wording: Wording, update: Update, moves: Sequence[tuple[int, int]] = ()) -> Card:
    """`moves` are the steps that the player has tapped so far."""
    table = update.table
    match = table.match
    bottom = match.actor if match.winner is None else match.winner
    if isinstance(table.sides[bottom], Computer):
        bottom = bottom.other
    draft = None
    if match.phase is Phase.MOVE and match.roll and not match.resignation:
        draft = Draft.of(match.position, match.roll, moves)
    if draft and draft.steps:
        scene = scenes.draft_scene(wording, table, draft)
    else:
        scene = scenes.table_scene(wording, table, bottom, update.last_play)
    viewer = table.sides[bottom]
    rows = controls.board_rows(wording, table, draft, clocks.out_of_time(table, update.now))
    if match.over:
        closing = _result(wording, update)
    elif update.engine_outage:
        why = wording.refusal(Refusal(update.engine_outage))
        closing = lines(wording.say("prompt.computer_waits", player=table.actor), why)
    elif table.computer_to_act:
        closing = wording.say("prompt.thinking", player=table.actor)
    else:
        closing = lines(
            _prompt(wording, table, draft),
            _restriction(wording, draft) if draft and not draft.steps else "",
            deadline_line(wording, table, update.now),
        )
    room = room_beside(closing, room_for_board(wording, scene, viewer))
    pinged = table.sides if match.over else [table.actor]
    card = Card(
        lines(latest(narration.news(wording, table, _by_game(update.news)[1]), room), closing),
        rows=rows,
        files=[update.record] if update.record and wording.can_attach else [],
        ping=[user_id for side in pinged for user_id in side.user_ids],
    )
    return illustrated(wording, card, scene, viewer)


def interlude_card(wording: Wording, update: Update) -> Card | None:
    """How the last game ended, when the next has begun by itself."""
    table, ended = update.table, _by_game(update.unshown)[0]
    if not ended:
        return None
    white, black = (f"{narration.label(wording, table, s)} {table.match.score[s]}" for s in Seat)
    score = wording.say("news.score", white=white, black=black, n=table.match.length)
    return Card(lines(latest(narration.news(wording, table, ended), room_beside(score)), score))


def _by_game(happened: list[Event]) -> tuple[list[Event], list[Event]]:
    """The events of earlier games, and those of the game that is on the board."""
    began = max((at for at, e in enumerate(happened) if isinstance(e, GameBegan)), default=0)
    return happened[:began], happened[began:]


def own_view_card(wording: Wording, update: Update, seat: Seat) -> Card:
    table = update.table
    scene = scenes.table_scene(wording, table, seat, update.last_play)
    text = wording.say("board.own_view", player=narration.label(wording, table, seat))
    return illustrated(wording, Card(text), scene, table.sides[seat])


def record_card(wording: Wording, table: Table, happened: Sequence[Event]) -> Card:
    """What a board shrinks to."""
    return Card(latest(narration.record(wording, table, happened)))


def position_card(wording: Wording, table: Table) -> Card:
    return Card(ids_text(wording, table.match))


def _prompt(wording: Wording, table: Table, draft: Draft | None) -> str:
    match, stake = table.match, table.match.cube.value

    def say(what: str, **facts: object) -> str:
        player = f"{narration.DISCS[match.actor]} {wording.mention(table.actor)}"
        key = (PROMPT if wording.on_discord else TYPED)[what]
        return wording.say(key, player=player, **facts)

    if match.resignation:
        return say("resignation", n=stake * match.resignation.level)
    if match.phase is Phase.DOUBLED:
        return say("doubled", n=stake, value=stake * 2)
    if draft is None:
        return say("roll", value=stake * 2)
    if draft.steps:
        stage = (
            "quick_draft"
            if table.actor.settings.quick
            else "draft"
            if draft.next_steps()
            else "drafted"
        )
        return say(stage, roll=draft.roll, play=f"`{write_steps(draft.steps)}`")
    if wording.on_discord and table.actor.settings.quick:
        return say("quick", roll=draft.roll)
    if match.barely_begun:
        return say("first_move", roll=draft.roll, example=str(draft.completions()[0]))
    return say("move", roll=draft.roll)


def _restriction(wording: Wording, draft: Draft) -> str:
    """Why the buttons offer less than the roll seems to allow."""
    if on_bar := draft.start.mover[BAR]:
        return wording.say("prompt.bar_first", n=on_bar)
    first = draft.next_steps()[0]
    return "" if draft.then(first).next_steps() else wording.say("prompt.one_die", die=first.die)


def _result(wording: Wording, update: Update) -> str:
    table = update.table
    told = []
    for seat, (before, after) in zip(Seat, update.ratings, strict=False):
        if table.sides[seat].name:
            player = f"{narration.DISCS[seat]} {wording.mention(table.sides[seat])}"
            change = signed(after - before)
            told.append(wording.say("result.rating", player=player, rating=after, change=change))
    if table.match.winner is not None and update.stake is not Stake.RATING:
        people = [wording.mention(side) for side in table.sides if not isinstance(side, Computer)]
        key = NOT_RATED[update.stake] if update.stake is table.terms.stake else "result.unplayed"
        told.append(wording.say(key, players=people))
    if update.walked_out is not None and wording.on_discord:
        told.append(wording.say("result.walked_out", player=table.sides[update.walked_out]))
    if not wording.can_attach:
        told.append(wording.say("result.no_record"))
    return lines(*told, "" if wording.on_discord else wording.say("typed.over"))
