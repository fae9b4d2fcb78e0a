"""The message that shows a match: the news, the board, and what to do next."""

from collections.abc import Sequence

from bot.app import clocks
from bot.app.delivery import Update
from bot.app.tables import Table
from bot.app.terms import Stake
from bot.presenter import controls, narration, scenes
from bot.presenter.cards import Card, latest, lines, room_beside
from bot.presenter.diagrams import ids_text
from bot.presenter.figures import signed
from bot.presenter.illustration import illustrated, room_for_board
from bot.presenter.timekeeping import deadline_line
from bot.presenter.voice import Voice
from bot.rules.drafts import Draft
from bot.rules.events import Event, GameBegan
from bot.rules.match import Phase, Seat
from bot.rules.notation import write_steps
from bot.rules.position import BAR
from data.standings import whole


def board_card(voice: Voice, update: Update, moves: Sequence[tuple[int, int]] = ()) -> Card:
    """`moves` are the steps that the player has tapped so far."""
    table = update.table
    match = table.match
    bottom = match.actor if match.winner is None else match.winner
    if table.players[bottom].computer:
        bottom = bottom.other
    draft = None
    if match.phase is Phase.MOVE and match.roll and not match.resignation:
        draft = Draft.of(match.position, match.roll, moves)
    if draft and draft.steps:
        scene = scenes.draft_scene(voice, table, draft)
    else:
        scene = scenes.table_scene(voice, table, bottom, update.last_play)
    viewer = table.players[bottom]
    rows = controls.board_rows(voice, table, draft, clocks.out_of_time(table, update.now))
    if match.over:
        closing = _result(voice, update)
    elif update.engine_outage:
        why = voice.say(f"refusal.{update.engine_outage}")
        closing = lines(voice.say("prompt.computer_waits", player=table.actor), why)
    elif table.computer_to_act:
        closing = voice.say("prompt.thinking", player=table.actor)
    else:
        closing = lines(
            _prompt(voice, table, draft),
            _restriction(voice, draft) if draft and not draft.steps else "",
            deadline_line(voice, table, update.now),
        )
    room = room_beside(closing, room_for_board(voice, scene, viewer))
    pinged = table.players if match.over else [table.actor]
    card = Card(
        lines(latest(narration.news(voice, table, _by_game(update.news)[1]), room), closing),
        rows=rows,
        files=[update.record] if update.record and voice.can_attach else [],
        ping=[player.user_id for player in pinged if player.user_id],
    )
    return illustrated(voice, card, scene, viewer)


def interlude_card(voice: Voice, update: Update) -> Card | None:
    """How the last game ended, when the next has begun by itself."""
    table, ended = update.table, _by_game(update.unshown)[0]
    if not ended:
        return None
    white, black = (f"{narration.label(voice, table, s)} {table.match.score[s]}" for s in Seat)
    score = voice.say("news.score", white=white, black=black, n=table.match.length)
    return Card(lines(latest(narration.news(voice, table, ended), room_beside(score)), score))


def _by_game(happened: list[Event]) -> tuple[list[Event], list[Event]]:
    """The events of earlier games, and those of the game that is on the board."""
    began = max((at for at, e in enumerate(happened) if isinstance(e, GameBegan)), default=0)
    return happened[:began], happened[began:]


def own_view_card(voice: Voice, update: Update, seat: Seat) -> Card:
    table = update.table
    scene = scenes.table_scene(voice, table, seat, update.last_play)
    text = voice.say("board.own_view", player=narration.label(voice, table, seat))
    return illustrated(voice, Card(text), scene, table.players[seat])


def record_card(voice: Voice, table: Table, happened: Sequence[Event]) -> Card:
    """What a board shrinks to."""
    return Card(latest(narration.record(voice, table, happened)))


def position_card(voice: Voice, table: Table) -> Card:
    return Card(ids_text(voice, table.match))


def _prompt(voice: Voice, table: Table, draft: Draft | None) -> str:
    match, stake = table.match, table.match.cube.value

    def say(what: str, **facts: object) -> str:
        player = f"{narration.DISCS[match.actor]} {voice.mention(table.actor)}"
        key = f"prompt.{what}" if voice.on_discord else f"typed.{what}"
        return voice.say(key, player=player, **facts)

    if match.resignation:
        return say("resignation", n=stake * match.resignation.level)
    if match.phase is Phase.DOUBLED:
        return say("doubled", n=stake, value=stake * 2)
    if draft is None:
        return say("roll", value=stake * 2)
    if draft.steps:
        stage = "quick_draft" if table.actor.quick else "draft" if draft.next_steps() else "drafted"
        return say(stage, roll=draft.roll, play=f"`{write_steps(draft.steps)}`")
    if voice.on_discord and table.actor.quick:
        return say("quick", roll=draft.roll)
    if match.barely_begun:
        return say("first_move", roll=draft.roll, example=str(draft.completions()[0]))
    return say("move", roll=draft.roll)


def _restriction(voice: Voice, draft: Draft) -> str:
    """Why the buttons offer less than the roll seems to allow."""
    if on_bar := draft.start.mover[BAR]:
        return voice.say("prompt.bar_first", n=on_bar)
    first = draft.next_steps()[0]
    return "" if draft.then(first).next_steps() else voice.say("prompt.one_die", die=first.die)


def _result(voice: Voice, update: Update) -> str:
    table = update.table
    told = []
    for seat, result in zip(Seat, update.results, strict=False):
        player = f"{narration.DISCS[seat]} {voice.mention(table.players[seat])}"
        if not table.players[seat].name:
            continue
        if result.rating_before is not None and result.rating_after is not None:
            before, after = whole(result.rating_before), whole(result.rating_after)
            change = signed(after - before)
            told.append(voice.say("result.rating", player=player, rating=after, change=change))
    if update.results and table.terms.stake is not Stake.RATING:
        players = [voice.mention(player) for player in table.players if not player.computer]
        told.append(voice.say(f"result.{table.terms.stake}", players=players))
    if not voice.can_attach:
        told.append(voice.say("result.no_record"))
    return lines(*told, "" if voice.on_discord else voice.say("typed.over"))
