"""The private question before data is reset or erased."""

from bot.presenter.cards import Button, Card, Tone, lines
from bot.presenter.navigation import question
from bot.presenter.taps import Tap
from bot.presenter.wording import Wording

EVERYWHERE = "everywhere"


def confirm_season(wording: Wording, current: int) -> Card:
    text = wording.say("confirm.season", old=current, season=current + 1)
    label = wording.say("button.season", season=current + 1)
    return question(
        wording,
        lines(text, wording.say("confirm.season_carry")),
        Button(label, StartSeason(current + 1), Tone.RISK),
        Button(wording.say("button.carry_ratings"), CarrySeason(current + 1), Tone.RISK),
    )


def forget_button(wording: Wording) -> Button:
    return Button(wording.say("button.ask_to_forget"), AskToForget())


def confirm_forget(wording: Wording, open_matches: int, known_elsewhere: bool) -> Card:
    text = lines(
        wording.say("confirm.forget"),
        wording.say("confirm.forget_matches", n=open_matches) if open_matches else "",
        wording.say("confirm.forget_elsewhere") if known_elsewhere else "",
    )
    answers = [Button(wording.say("button.forget"), Forget("here"), Tone.RISK)]
    if known_elsewhere:
        label = wording.say("button.forget_everywhere")
        answers.append(Button(label, Forget(EVERYWHERE), Tone.RISK))
    return question(wording, text, *answers)


class StartSeason(Tap, verb="season"):
    season: int


class CarrySeason(Tap, verb="carry_season"):
    season: int


class AskToForget(Tap, verb="ask_forget"):
    """It stands in for `/forget`, for a player who has not installed the app."""


class Forget(Tap, verb="forget"):
    where: str
