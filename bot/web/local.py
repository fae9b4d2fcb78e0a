"""The page with no Discord: what its start screen asks for, which only the local sign-in may."""

from datetime import date

from babel.dates import format_date

from bot.app import sign_ins
from bot.app.core import settings
from bot.app.core.callers import TERMINAL
from bot.app.core.errors import Cause
from bot.app.games import local_games
from bot.app.games.local_games import Choice
from bot.app.matches.table import Table
from bot.app.sign_ins import Visitor
from bot.engine.opponent import Strength
from bot.presenter.matches.challenges import kind_text
from bot.presenter.matches.results import headline
from bot.presenter.page_wording import local_pair
from bot.presenter.positions import scenes
from bot.presenter.wording import Wording
from bot.presenter.wording.catalogue import LANGUAGES
from bot.presenter.wording.choices import CHOICE, VARIANT_CHOICE
from bot.presenter.wording.figures import score_for
from bot.rules.errors import Refusal
from bot.rules.match import MAX_LENGTH, Match, Seat, Session, Variant
from bot.web.requests import Request
from bot.web.tables import position_json
from bot.web.text import Json, spans
from bot.web.windows import Window
from render.themes import THEMES


class Start(Request, type="start"):
    """Asks for all that the start screen shows, after any change of language or theme."""

    language: str | None = None
    theme: str | None = None

    async def obey(self, window: Window) -> Json:
        services, who = window.services, await _local_visitor(window)
        if self.language not in (None, *LANGUAGES) or self.theme not in (None, *THEMES):
            raise Refusal(Cause.UNREADABLE_MESSAGE)
        own = who.player.settings
        language = self.language or own.language or window.wording.language
        theme = self.theme or own.theme
        if (language, theme) != (own.language, own.theme):
            await settings.change_own(services, who.caller, language=language, theme=theme)
        window.speak(language)
        wording = window.wording
        pair = local_pair(wording)
        for caller in pair.callers():
            await settings.refresh_name(services, caller)
        saved = await local_games.saved(services, pair)
        finished = await local_games.finished(services, pair)
        latest = max(saved + finished, key=lambda table: table.id, default=None)
        choice = Choice.of(latest) if latest else Choice(Strength.BEGINNER, 0, False)
        outage = services.engine.outage
        start = {
            "language": language,
            "theme": theme,
            "languages": {each: Wording(each).say("language.name") for each in LANGUAGES},
            "themes": {each: wording.say(CHOICE[each]) for each in THEMES},
            "levels": {each: wording.say(CHOICE[each]) for each in Strength},
            "choice": choice._replace(position=None)._asdict(),
            "variants": {each: wording.say(VARIANT_CHOICE[each]) for each in Variant},
            "outage": outage and spans(wording.refusal(Refusal(outage))),
            "openings": {each: _opening(wording, each) for each in Variant},
            "saved": [_listed(wording, table) for table in saved],
            "finished": [_listed(wording, table) for table in finished],
        }
        return {"start": start}


class Begin(Request, type="begin"):
    computer: str | None
    length: int
    cube: bool
    variant: str = Variant.BACKGAMMON
    session: str | None = None
    position: str | None = None

    async def obey(self, window: Window) -> Json:
        is_known = self.variant in tuple(Variant) and self.session in (None, *Session)
        if self.length > MAX_LENGTH or self.computer not in (None, *Strength) or not is_known:
            raise Refusal(Cause.UNREADABLE_MESSAGE)
        level = Strength(self.computer) if self.computer else None
        session = Session(self.session) if self.session else None
        terms = self.length or None, self.cube, Variant(self.variant), session, self.position
        return await begin(window, Choice.asked_for(level, *terms))


async def rematch(window: Window, table: Table) -> Json:
    """There is nobody to ask, so it begins at once."""
    return await begin(window, Choice.of(table))


async def begin(window: Window, choice: Choice) -> Json:
    await _local_visitor(window)
    pair = local_pair(window.wording)
    return {"go": {"table": (await local_games.begin(window.services, pair, choice)).id}}


async def _local_visitor(window: Window) -> Visitor:
    return await sign_ins.visitor(window.services, TERMINAL, window.secrets.get(TERMINAL, ""))


def _opening(wording: Wording, variant: Variant) -> Json:
    match = Match(position=variant.start)
    return position_json(scenes.match_scene(wording, match, [("",), ("",)], Seat.CHALLENGER))


def _listed(wording: Wording, table: Table) -> Json:
    match, black = table.match, table.sides[Seat.OPPONENT]
    stands = headline(wording, table) if match.over else kind_text(wording, table.terms)
    if (match.length or match.session) and not match.over:
        stands += f" · {score_for(match, Seat.CHALLENGER)}"
    # The browser is on this machine, and so in its time zone, but may not know the language.
    day = format_date(date.fromtimestamp(table.timer.touched_at), "medium", wording.language)
    return {
        "id": table.id,
        "title": wording.name(black) if table.is_practice else wording.say("local.two_people"),
        "note": spans(f"{stands} · {day}"),
    }
