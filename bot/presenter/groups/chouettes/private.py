"""What one player of a chouette sees alone: their part of More, and their questions."""

from functools import partial

from bot.app.core.parties import Party
from bot.app.groups.chouettes.playing import ChouetteQuestion, Seated
from bot.app.groups.chouettes.sitting import Wait, waits
from bot.app.groups.chouettes.table import ChouetteView
from bot.app.matches.table import BoardRef
from bot.groups.choices import RESIGNING
from bot.groups.chouette.game import BOX, TEAM, Stake
from bot.presenter.cards import Button, Card, Tone, in_rows, lines, small
from bot.presenter.groups.chouettes import taps
from bot.presenter.groups.chouettes.boards import ideas, mover_draft, prompt_for
from bot.presenter.groups.chouettes.stakes import NAME_LIMIT, cube_text, with_stakes
from bot.presenter.groups.teams.ballots import CHOICE
from bot.presenter.matches.clocks import live_clock_line
from bot.presenter.matches.more import Additions
from bot.presenter.navigation import labelled, question
from bot.presenter.wording import Wording
from bot.presenter.wording.markup import plain
from bot.rules.actions import Resign
from bot.rules.drafts import Draft


def behind_more(
    wording: Wording, view: ChouetteView, viewer: Party, draft: Draft | None, now: float
) -> Additions:
    """Tells someone where they stand, and offers what they can do about their cube and place."""
    game, group_id = view.game, view.group.id
    stakes, button = partial(with_stakes, wording, game, view.parties), partial(labelled, wording)
    if game.over:
        is_awaited = view.is_latest and viewer.id in view.sitting.awaited(view.table.match)
        begin = button("button.next_game", taps.Agree(view.table.id, False), Tone.MAIN)
        return Additions("", [begin] if is_awaited else [], stakes)
    place = button("button.join", taps.JoinChouette(group_id), Tone.GO)
    if viewer.id in view.sitting.order:
        place = button("button.leave_after", taps.LeaveChouette(group_id))
    own, options = game.stake_of(viewer.id), []
    told = [role_line(wording, view, viewer.id)]
    if own:
        told.append(wording.say("chouette.your_cube", cube=cube_text(wording, own)))
    if own and viewer.id != game.captain:
        options = _cube_buttons(wording, view.table.id, own)
        if play := dict(view.sitting.suggestions).get(viewer.id):
            told.append(wording.say("chouette.you_suggested", play=play))
        elif draft:
            told.append(wording.say("chouette.you_may_suggest", captain=view.parties[game.captain]))
    elif own and draft:
        options = _ideas_to_adopt(wording, view)
    asked = prompt_for(wording, view, draft or mover_draft(view), now)
    prompt = lines(asked, small(" ".join(told)), _banks(wording, view, now))
    return Additions(prompt, [*options, place], stakes)


def role_line(wording: Wording, view: ChouetteView, player: int) -> str:
    if player == view.game.box:
        return wording.say("chouette.you_box")
    if (own := view.game.stake_of(player)) is None:
        is_staying = player in view.sitting.order
        return wording.say("chouette.you_wait" if is_staying else "chouette.you_watch")
    if player == view.game.captain:
        return wording.say("chouette.you_captain")
    if own.follows:
        return wording.say("chouette.you_follow")
    return wording.say("chouette.you_will_double" if own.will_double else "chouette.you_own")


def _cube_buttons(wording: Wording, match_id: int, own: Stake) -> list[Button]:
    button = partial(labelled, wording)
    if own.follows:
        return [button("button.own_cube", taps.SetFollowing(match_id, False))]
    follow = button("button.follow", taps.SetFollowing(match_id, True))
    if own.will_double:
        return [follow, button("button.withdraw_double", taps.SetDoubling(match_id, False))]
    if own.may_be_turned_by(TEAM) and own.asked is None:
        return [follow, button("button.ask_double", taps.SetDoubling(match_id, True), Tone.RISK)]
    return [follow]


def _ideas_to_adopt(wording: Wording, view: ChouetteView) -> list[Button]:
    ref, buttons = BoardRef(view.table.id, view.game.step), []
    for play in ideas(view):
        by = [view.parties[player] for player, its in view.sitting.suggestions if its == play]
        name = plain(wording.name(by[0].shortened(NAME_LIMIT)))
        label = f"{play} · {name}" + (f" +{len(by) - 1}" if by[1:] else "")
        buttons.append(Button(label, taps.Decide(ref, play), Tone.GO, emoji="💡"))
    return buttons


def _banks(wording: Wording, view: ChouetteView, now: float) -> str:
    if (end := waits(view.group, view.table.match, now).get(Wait.CLOCK)) is None:
        return ""
    return live_clock_line(wording, view.sitting.clock, wording.when(end))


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
