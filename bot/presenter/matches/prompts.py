"""The mover's line: who is to do what, the play so far, and by when."""

from collections.abc import Sequence

from bot.app.matches.delivery.update import Update
from bot.app.matches.table import Table
from bot.app.study.coaching import is_coached
from bot.presenter.cards import ROW_LIMIT, lines, small
from bot.presenter.matches import heights, results
from bot.presenter.matches.clocks import clock_trouble, deadline_line, time_left
from bot.presenter.matches.narration import DISCS, label, one_line
from bot.presenter.wording import Family, Wording
from bot.rules.clock import LIVE_PACES
from bot.rules.drafts import Draft
from bot.rules.errors import Refusal
from bot.rules.match import Phase, Seat
from bot.rules.notation import write_steps
from bot.rules.position import BAR

_QUESTIONS = ["resignation", "doubled", "roll"]
PROMPT = Family("prompt.", _QUESTIONS)
TYPED = Family("typed.", _QUESTIONS)
TURNS_TAUGHT = 4
"""The pad is explained for this many turns of a match, which is two for each player."""


def explains(update: Update) -> bool:
    """Returns whether the rules are explained as they come up."""
    return update.for_a_newcomer or is_coached(update.table)


def prompt(
    wording: Wording,
    update: Update,
    draft: Draft | None,
    ping: Sequence[int] = (),
    may_be_quick: bool = True,
) -> str:
    """Its height is the same for every draft of a turn, so that the pad below holds still."""
    table, mention = update.table, bool(ping)
    if table.is_between_games:
        return results.between_games(wording, update, ping)
    if update.engine_outage:
        why = wording.refusal(Refusal(update.engine_outage))
        return lines(wording.say("prompt.computer_waits", player=table.actor), why)
    if table.computer_to_act:
        return wording.say("prompt.thinking", player=table.actor)
    if not wording.on_discord:
        return lines(_typed(wording, table, draft), deadline_line(wording, table, update.now))
    when = time_left(wording, table, update.now)
    when = when and f" · {when}"
    trouble = clock_trouble(wording, table, update.now)
    if draft:
        asked = moving(wording, table, draft, when, mention)
        quick = may_be_quick and table.actor.settings.quick
        untouched = Draft(draft.start, draft.roll)
        # Above a third row of keys, a phone has no room for both advice and a line on the clock.
        if not (trouble and len(untouched.keys) > 2 * ROW_LIMIT):
            asked = lines(asked, _advice(wording, update, untouched, quick))
    else:
        question = _question(wording, table, mention)
        asked = question.removesuffix(".") + when if when else question
    return lines(asked, trouble, switched_on(wording, table))


def _question(wording: Wording, table: Table, mention: bool = False) -> str:
    match, stake = table.match, table.match.cube.value
    keys = PROMPT if wording.on_discord else TYPED
    player = label(wording, table, match.actor, mention)
    if match.resignation:
        return wording.say(keys["resignation"], player=player, n=stake * match.resignation.level)
    if match.phase is Phase.DOUBLED:
        if match.may_beaver and wording.on_discord:
            values = {"n": stake, "value": stake * 2, "beaver": stake * 4}
            return wording.say("prompt.may_beaver", player=player, **values)
        return wording.say(keys["doubled"], player=player, n=stake, value=stake * 2)
    return wording.say(keys["roll"], player=player, value=stake * 2)


def _typed(wording: Wording, table: Table, draft: Draft | None) -> str:
    if draft is None:
        return _question(wording, table)
    player = label(wording, table, table.match.actor)
    if table.match.barely_begun:
        example = str(draft.completions()[0])
        asked = wording.say("typed.first_move", player=player, roll=draft.roll, example=example)
    else:
        asked = wording.say("typed.move", player=player, roll=draft.roll)
    return lines(asked, _restriction(wording, draft), switched_on(wording, table))


def moving(
    wording: Wording, table: Table, draft: Draft, when: str = "", mention: bool = False
) -> str:
    """Returns one line that never wraps: the name and the deadline make way for the play."""
    steps = [write_steps(draft.steps)] if draft.steps else []
    play = f"{draft.roll}: `{' '.join(steps if draft.is_whole else [*steps, '…'])}`"
    seat = table.match.actor
    # A mention cannot be cut short. Someone who has begun a slow turn is in no danger of the clock.
    keeps_name = mention or (draft.steps and table.terms.clock not in LIVE_PACES)
    name = "@" * mention + wording.name(table.actor) if keeps_name else ""
    if heights.width(f"{DISCS[seat]} {name} {play}{when}") <= heights.LINE_WIDTH:
        play += when
    if mention:
        return f"{label(wording, table, seat, mention)} {play}"
    return one_line(wording, table, seat, play)


def _advice(wording: Wording, update: Update, untouched: Draft, quick: bool) -> str:
    table = update.table
    is_early = table.match.game == 1 and table.match.turns_played < TURNS_TAUGHT
    if quick and table.match.barely_begun:
        return small(wording.say("prompt.green"))
    if not explains(update):
        return ""
    restriction = _restriction(wording, untouched)
    if is_early and not (restriction or quick):
        return small(wording.say("prompt.how_to_move"))
    return restriction and small(restriction)


def _restriction(wording: Wording, draft: Draft) -> str:
    """Returns why less can be played than the roll seems to allow."""
    if on_bar := draft.start.mover[BAR]:
        return wording.say("prompt.bar_first", n=on_bar)
    first = draft.next_steps()[0]
    return "" if draft.then(first).next_steps() else wording.say("prompt.one_die", die=first.die)


def switched_on(wording: Wording, table: Table) -> str:
    """Says whose checkers the bot is moving, since their plays appear untapped."""
    players = [table.sides[seat] for seat in Seat if table.automatic[seat].finish]
    return small(wording.say("prompt.finishing", players=players)) if players else ""
