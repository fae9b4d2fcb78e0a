"""Other people's open challenges, as they are offered to someone who wants a game."""

from collections.abc import Sequence

from bot.app.matches.challenges.challenge import Challenge
from bot.presenter.cards import Accent, Button, Card, Panel, Tone, lines, small
from bot.presenter.matches.challenges import terms_text
from bot.presenter.matches.holidays import challengers_holiday
from bot.presenter.navigation import labelled, page_number, page_of, page_rows
from bot.presenter.taps import Tap
from bot.presenter.wording import Wording
from bot.presenter.wording.markup import plain

CHALLENGES_A_PAGE = 4
"""Each has a row for its button, and the fifth row turns the page."""


class ChallengesPage(Tap, verb="challenges"):
    page: int


class TakeUp(Tap, verb="take_up"):
    """It accepts a challenge from any message other than the challenge's own."""

    challenge_id: int


class PostOwn(Tap, verb="post_like"):
    """It posts a challenge on the same terms as another."""

    challenge_id: int


def challenger_text(wording: Wording, challenge: Challenge) -> str:
    rating = str(challenge.rating)
    return wording.say("seek.challenger", challenger=challenge.challenger, rating=rating)


def offer_text(wording: Wording, challenge: Challenge) -> str:
    told = terms_text(wording, challenge.terms), challengers_holiday(wording, challenge)
    return " · ".join(filter(None, told))


def challenges_card(wording: Wording, waiting: Sequence[Challenge], page: int) -> Card:
    shown, page, pages = page_of(waiting, page, CHALLENGES_A_PAGE)
    if not shown:
        return Card(wording.say("seek.none"))
    told = lines(*(_entry(wording, each) for each in shown), page_number(wording, page, pages))
    buttons = [[_accept_button(wording, each)] for each in shown]
    rows = page_rows(wording, page, pages, ChallengesPage, buttons)
    return Card("", rows, panel=Panel(Accent.INVITATION, told, wording.say("seek.title")))


def like_challenge_card(wording: Wording, waiting: Challenge) -> Card:
    """Offers a waiting challenge to someone who was about to post one on the same terms."""
    own = PostOwn(waiting.id)
    buttons = [_accept_button(wording, waiting), labelled(wording, "button.post_own", own)]
    panel = Panel(Accent.INVITATION, _entry(wording, waiting))
    return Card(wording.say("seek.like"), [buttons], panel=panel)


def _entry(wording: Wording, challenge: Challenge) -> str:
    who = f"`#{challenge.id}` {challenger_text(wording, challenge)}"
    where = wording.link(challenge.link)
    return lines(f"{who} · {where}", small(offer_text(wording, challenge)))


def _accept_button(wording: Wording, challenge: Challenge) -> Button:
    name = plain(wording.name(challenge.challenger))
    label = f"{wording.say('button.accept')} #{challenge.id} · {name}"
    return Button(label[:80], TakeUp(challenge.id), Tone.GO)
