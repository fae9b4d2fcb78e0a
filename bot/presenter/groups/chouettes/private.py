"""What one player of a chouette sees alone: their cube, their questions, and a suggestion's pad."""

from functools import partial

from bot.app.groups.chouettes.playing import ChouetteQuestion, Seated
from bot.app.matches.delivery.update import Update
from bot.groups.choices import RESIGNING
from bot.groups.chouette.game import BOX, TEAM, Stake
from bot.presenter.cards import Accent, Button, Card, Panel, Tone, in_rows, lines
from bot.presenter.groups.chouettes import taps
from bot.presenter.groups.chouettes.stakes import cube_text, with_stakes
from bot.presenter.groups.teams.ballots import CHOICE
from bot.presenter.matches.table_views import table_card
from bot.presenter.navigation import labelled, question
from bot.presenter.positions.move_pad import MovePad
from bot.presenter.wording import Wording
from bot.presenter.wording.markup import plain
from bot.rules.actions import Resign
from bot.rules.drafts import Draft


def my_cube_card(wording: Wording, at: Seated) -> Card:
    game, own, match_id = at.game, at.game.stake_of(at.player), at.table.id
    button = partial(labelled, wording)
    is_staying = at.player in at.sitting.order
    last = [button("button.join", taps.JoinChouette(at.group.id), Tone.GO)]
    if is_staying:
        last = [button("button.leave_after", taps.LeaveChouette(at.group.id))]
    if own is None and at.player != game.box:
        return Card(
            wording.say("chouette.you_wait" if is_staying else "chouette.you_watch"), [last]
        )
    last.insert(0, button("button.ask_resign", taps.Ask(at.ref, "resign")))
    if own is None:
        return Card(wording.say("chouette.you_box"), [last])
    cube = wording.say("chouette.your_cube", cube=cube_text(wording, own))
    if at.player == game.captain:
        return Card(lines(wording.say("chouette.you_captain"), cube), [last])
    if own.follows:
        switch = [button("button.own_cube", taps.SetFollowing(match_id, False), Tone.MAIN)]
        return Card(lines(wording.say("chouette.you_follow"), cube), [switch, last])
    switch = [button("button.follow", taps.SetFollowing(match_id, True))]
    if own.will_double:
        switch.insert(0, button("button.withdraw_double", taps.SetDoubling(match_id, False)))
    elif own.may_be_turned_by(TEAM) and own.asked is None:
        switch.insert(0, button("button.ask_double", taps.SetDoubling(match_id, True), Tone.RISK))
    key = "chouette.you_will_double" if own.will_double else "chouette.you_own"
    return Card(lines(wording.say(key), cube), [switch, last])


def question_card(wording: Wording, asked: ChouetteQuestion) -> Card:
    if asked.choice == "double":
        return _double_question(wording, asked.at, asked.only)
    return (_pass_question if asked.choice == "pass" else _resign_question)(wording, asked.at)


def _double_question(wording: Wording, at: Seated, only: int) -> Card:
    """The box chooses whom to double, and the question is asked again with each change."""
    game = at.game
    if at.player != game.box:
        with_captain = [s for s in game.live[1:] if s.follows and s.may_be_turned_by(TEAM)]
        followers = [at.parties[stake.player] for stake in with_captain]
        text = lines(
            wording.say("chouette.confirm_double", value=2 * game.live[0].value),
            wording.say("chouette.with_followers", players=followers) if followers else "",
        )
        return question(wording, text, _confirm(wording, at, "double"))
    bits = {1 << n: stake for n, stake in enumerate(game.stakes) if stake.may_be_turned_by(BOX)}
    only = only or sum(bits)

    def toggle(bit: int, stake: Stake) -> Button:
        name = f"{plain(wording.name(at.parties[stake.player]))} ×{2 * stake.value}"
        tap, mark = taps.Ask(at.ref, "double", only ^ bit), "✅" if only & bit else "⬜"
        return Button(name, tap, enabled=only != bit, emoji=mark)

    named = [at.parties[each] for each in at.opponents(only)]
    text = wording.say("chouette.confirm_doubles", players=named)
    card = question(wording, text, _confirm(wording, at, "double", only))
    if len(bits) == 1:
        return card
    toggles = in_rows([toggle(bit, stake) for bit, stake in bits.items()])
    return Card(lines(text, wording.say("chouette.choose_some")), [*toggles, *card.rows])


def _pass_question(wording: Wording, at: Seated) -> Card:
    game, own = at.game, at.game.stake_of(at.player)
    cost = own.value if own else sum(stake.value for stake in game.unanswered)
    led = [at.parties[stake.player] for stake in game.live if game.is_led(stake)]
    text = lines(
        wording.say("chouette.confirm_pass", n=cost),
        wording.say("chouette.with_followers", players=led) if led and own is game.live[0] else "",
    )
    return question(wording, text, _confirm(wording, at, "pass"))


def _resign_question(wording: Wording, at: Seated) -> Card:
    own = at.game.stake_of(at.player)
    seat, stakes = (TEAM, [own]) if own else (BOX, at.game.live)
    worst = at.table.match.most_at_stake(seat)
    costs, offers = [], []
    for choice, action in RESIGNING.items():
        if isinstance(action, Resign) and any(action.level <= s.counts_as(worst) for s in stakes):
            points = sum(stake.counts_as(action.level) * stake.value for stake in stakes)
            costs.append("- " + wording.say("chouette.costs", level=action.level, n=points))
            offers.append(_confirm(wording, at, choice))
    key = "chouette.confirm_resign" if own else "chouette.confirm_box_resign"
    return question(wording, lines(wording.say(key), *costs), *offers)


def _confirm(wording: Wording, at: Seated, choice: str, only: int = 0) -> Button:
    return Button(wording.say(CHOICE[choice]), taps.Decide(at.ref, choice, only), Tone.RISK)


def suggestion_card(wording: Wording, at: Seated, update: Update, draft: Draft) -> Card:
    viewer = at.parties[at.player]
    redraft, commit = partial(taps.DraftSuggestion, at.ref), partial(taps.Suggest, at.ref)
    rows = MovePad(redraft, commit).rows(wording, draft)
    asked = wording.say(
        "chouette.ask_suggestion", roll=draft.roll, captain=at.parties[at.game.captain]
    )
    return table_card(
        wording,
        Card("", rows, panel=Panel(Accent.TURN, asked)),
        at.table,
        TEAM,
        update.earlier,
        update.news,
        draft,
        viewer,
        partial(with_stakes, wording, at.game, at.parties),
    )
