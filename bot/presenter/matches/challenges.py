"""The message that shows a challenge, at each stage of its life."""

from collections.abc import Sequence
from dataclasses import replace

from bot.app.core.parties import Computer, Party
from bot.app.matches.challenges.challenge import Challenge
from bot.app.matches.table import Seed, Status, Table
from bot.app.matches.terms import GroupKind, Stake, Terms
from bot.presenter.cards import Accent, Button, Card, Panel, Tone, lines, small
from bot.presenter.matches import taps
from bot.presenter.matches.controls import after_match_buttons
from bot.presenter.matches.holidays import challengers_holiday
from bot.presenter.matches.results import headline
from bot.presenter.positions.illustration import heading, illustrated
from bot.presenter.positions.scenes import match_scene
from bot.presenter.wording import Family, Wording
from bot.presenter.wording.choices import CLOCKS, VARIANT_CHOICE
from bot.presenter.wording.markup import escape, plain
from bot.rules.clock import Clock, Pace
from bot.rules.dice import LaterSecret, commitment
from bot.rules.match import Session, Variant

CLOSED = Family("challenge.", [Status.DECLINED, Status.WITHDRAWN, Status.LAPSED, Status.REPLACED])
SESSION = Family("terms.session_", Session)
STAKE = Family("stake.", Stake)
CLOCK = Family("terms.", [*CLOCKS, Pace.CORRESPONDENCE])


def challenge_card(
    wording: Wording, challenge: Challenge, has_live_board: bool = False, called: Sequence[int] = ()
) -> Card:
    """`called` holds the user IDs of those whom an open challenge pings."""
    challenger, opponent = challenge.challenger, challenge.opponent
    if opponent and challenge.awaits_ready and challenge.status in (Status.OFFERED, Status.LAPSED):
        return _ready_card(wording, challenge, opponent)
    if challenge.status in CLOSED:
        return Card(wording.say(CLOSED[challenge.status], challenger=challenger, opponent=opponent))
    if isinstance(opponent, Computer):
        return sibling_card(challenge)

    buttons = [Button(wording.say("button.accept"), taps.Accept(challenge.id), Tone.GO)]
    if opponent:
        invited = wording.mention(opponent)
        text = wording.say("challenge.direct", challenger=challenger, opponent=invited)
        buttons.append(Button(wording.say("button.decline"), taps.Decline(challenge.id)))
    else:
        text = wording.say("challenge.open", challenger=challenger)
        if called:
            people = " ".join(f"<@{user_id}>" for user_id in called)
            text = lines(text, small(wording.say("call_me.called", people=people)))
    buttons.append(Button(wording.say("button.withdraw"), taps.Withdraw(challenge.id)))
    meanwhile = Button(wording.say("button.meanwhile"), taps.StartPractice())
    length, *rest = _terms(wording, challenge.terms)
    lapse = wording.say("challenge.lapses", when=wording.when(challenge.lapses_at))
    on_the_page = small(wording.say("challenge.live_board")) if has_live_board else ""
    rating = wording.say("seek.rating", challenger=challenger, rating=str(challenge.rating))
    practice = small(wording.say("seek.meanwhile"))
    dice = _dice(wording, challenge.seed)
    away = challengers_holiday(wording, challenge)
    details = lines(" · ".join(rest), rating, away, lapse, practice, on_the_page, dice)
    panel = Panel(Accent.INVITATION, details[0].upper() + details[1:], f"🎲 {length}")
    card = Card(
        text, [buttons, [meanwhile]], ping=opponent.user_ids if opponent else called, panel=panel
    )
    return _with_position(wording, card, challenge) if challenge.terms.position else card


def _with_position(wording: Wording, card: Card, challenge: Challenge) -> Card:
    """Adds the position at which the game would begin, so that it is seen before accepting."""
    match, challenger = challenge.terms.start, challenge.challenger
    sides = wording.say("challenge.position", challenger=challenger)
    card = replace(card, text=lines(card.text, f"{sides} {heading(wording, match)}"))
    return illustrated(wording, card, match_scene(wording, match, [(), ()], match.actor), Party())


def _ready_card(wording: Wording, challenge: Challenge, opponent: Party) -> Card:
    """Calls back a challenger who was away, or tells both players that they did not come."""
    challenger = wording.mention(challenge.challenger)
    if challenge.status is Status.LAPSED:
        text = wording.say(
            "ready.missed", challenger=challenger, opponent=wording.mention(opponent)
        )
        return Card(text, ping=[*challenge.challenger.user_ids, *opponent.user_ids])
    when = wording.when(challenge.lapses_at)
    buttons = [
        Button(wording.say("button.ready"), taps.Accept(challenge.id), Tone.GO),
        Button(wording.say("ready.call_off"), taps.Decline(challenge.id)),
    ]
    return Card(
        wording.say("ready.asked", challenger=challenger, opponent=opponent, when=when),
        [buttons],
        ping=challenge.challenger.user_ids,
        panel=sibling_card(challenge).panel,
    )


def sibling_card(challenge: Challenge) -> Card:
    """For a match that is about to begin."""
    wording = Wording(challenge.place.language)
    text = lines(terms_text(wording, challenge.terms), _dice(wording, challenge.seed))
    against = _against(wording, challenge.challenger, challenge.opponent)
    return Card("", panel=Panel(Accent.QUIET, text, against))


def accepted_card(table: Table) -> Card:
    """In the parent of a match's thread, it leads to the thread and in the end shows the result."""
    wording, place = Wording(table.place.language), table.place
    against, terms = _against(wording, *table.sides), terms_text(wording, table.terms)
    dice = _dice(wording, table.seed)
    if place.parent is None:
        return Card("", panel=Panel(Accent.QUIET, lines(terms, dice), against))
    if not table.match.over:
        thread = wording.say("challenge.playing_in", channel=place.channel_id)
        return Card("", panel=Panel(Accent.TURN, lines(thread, terms, dice), against))
    text = lines(f"{against} · <#{place.channel_id}>", terms, dice)
    panel = Panel(Accent.RESULT, text, headline(wording, table))
    return Card("", [after_match_buttons(wording, table)], panel=panel)


def thread_name(challenge: Challenge) -> str:
    wording = Wording(challenge.place.language)
    sides = challenge.challenger, challenge.opponent
    return f"#{challenge.id} " + " – ".join(plain(wording.name(side)) for side in sides if side)


def terms_text(wording: Wording, terms: Terms) -> str:
    return " · ".join(_terms(wording, terms))


def event_tag(table: Table) -> str:
    """Short, for lists."""
    return f"🏆 {escape(table.terms.event[:24])}" if table.terms.event else ""


def length_text(wording: Wording, length: int) -> str:
    return wording.say("terms.match", n=length) if length else wording.say("terms.single")


def start_text(wording: Wording, terms: Terms) -> str:
    """Names how the checkers start, unless that is as usual."""
    if terms.position:
        return wording.say("terms.from_position")
    return "" if terms.variant is Variant.BACKGAMMON else wording.say(VARIANT_CHOICE[terms.variant])


def kind_text(wording: Wording, terms: Terms) -> str:
    """Says in a few words what is played: for how long, and from what start."""
    session = terms.session
    lasts = wording.say(SESSION[session]) if session else length_text(wording, terms.length)
    return " · ".join(filter(None, [lasts, start_text(wording, terms)]))


def _terms(wording: Wording, terms: Terms) -> list[str]:
    if terms.group is GroupKind.CHOUETTE:
        return [wording.say("chouette.name"), wording.say(STAKE[terms.stake])]
    parts = [
        kind_text(wording, terms),
        wording.say("terms.cube" if terms.cube else "terms.no_cube"),
        *[wording.say("terms.jacoby_and_beavers")] * (terms.session is Session.STANDARD),
        wording.say(STAKE[terms.stake]),
    ]
    if clock := Clock.at(terms.clock, terms.length):
        parts.append(wording.say(CLOCK[terms.clock], n=int(clock.bank[0] // 60)))
    return parts


def _against(wording: Wording, white: Party, black: Party | None) -> str:
    return wording.say("challenge.accepted", challenger=white, opponent=black)


def _dice(wording: Wording, seed: Seed) -> str:
    """Returns the hash of the secret that gives the first roll, and then those of later ones."""
    redrawn = [each for each in seed.later if each.from_roll == 0]
    first = dice_text(wording, redrawn[-1].secret if redrawn else seed.secret, bool(redrawn))
    return lines(first, *(_later_dice(wording, each) for each in seed.later[len(redrawn) :][-5:]))


def dice_text(wording: Wording, secret: bytes, is_replacement: bool) -> str:
    told = wording.say("restored.new_dice") if is_replacement else ""
    return lines(told, wording.say("challenge.dice", commitment=commitment(secret)))


def restored_card(table: Table) -> Card:
    """Returns the news that a match has a new secret. It stays in the channel, for its hash."""
    wording = Wording(table.place.language)
    return Card(lines(wording.say("restored.table"), _later_dice(wording, table.seed.later[-1])))


def _later_dice(wording: Wording, later: LaterSecret) -> str:
    hashed = commitment(later.secret)
    return small(wording.say("restored.dice", roll=str(later.from_roll), commitment=hashed))
