"""Two people at one keyboard, or one against the computer."""

import asyncio
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from bot.app.core.callers import Caller
from bot.app.core.services import Services
from bot.app.games import local_games
from bot.app.games.local_games import Choice
from bot.app.matches import acting, computer, turns
from bot.app.matches.challenges import answering, offering
from bot.app.matches.delivery import old_messages, showing, updates
from bot.app.matches.delivery.showing import BOTH_SIDES
from bot.app.matches.table import BoardRef, Table
from bot.app.matches.terms import Terms
from bot.app.ranking import leaderboard
from bot.app.ranking.leaderboard import LeaderboardView
from bot.app.study import hints
from bot.engine.opponent import Strength
from bot.presenter.learning.rules import LESSON, lesson_scene
from bot.presenter.matches.board_cards import position_card
from bot.presenter.matches.challenges import terms_text
from bot.presenter.matches.results import final_board_card
from bot.presenter.page_wording import action_named, local_pair
from bot.presenter.ranking.leaderboards import leaderboard_card
from bot.presenter.refusals import refusal_card
from bot.presenter.study.advice import advice_text
from bot.presenter.tables import shared_card
from bot.presenter.wording import Wording
from bot.presenter.wording.choices import TOPICS
from bot.presenter.wording.markup import verbatim
from bot.rules import actions
from bot.rules.errors import Refusal
from bot.rules.match import MAX_LENGTH, Level, Phase, Variant
from bot.rules.match import Session as SessionKind
from bot.terminal.screen import Screen
from render.board.picture import draw_board
from render.scene import Scene

MAX_LINE = 1000

_COMMAND = re.compile(r"/?(?!(?:barra|bar|b)\b)([a-z]+)\b\s*(.*)", re.IGNORECASE)


@dataclass
class Session:
    services: Services
    wording: Wording
    terms: Terms
    computer: Strength | None
    picture: Path

    def __post_init__(self) -> None:
        self._screen = Screen(self.wording)
        self._last_shown = BoardRef(0, 0)
        # A channel each, so that a game for two and one against the computer can both be open.
        self._callers = local_pair(self.wording).callers(int(self.computer is not None))

    async def start(self, insist: bool) -> None:
        """Resumes or begins a game. With `insist`, an untouched one on other terms gives way."""
        self._say("terminal.practice" if self.computer else "terminal.welcome")
        self._say("terminal.picture", path=verbatim(self.picture))
        table = await self._open_table()
        if table and (not insist or not self._gives_way(table, self.terms)):
            self._say("terminal.resumed")
            self._last_shown = table.ref
            self._screen.say(terms_text(self.wording, table.terms))
            await self._show(await computer.take_turns(self.services, table))
            if insist and Choice.of(table) != Choice.on(self.computer, self.terms):
                self._say("terminal.other_terms")
        else:
            await self._begin(self.terms)

    async def obey(self, line: str) -> bool:
        """Carries out a typed line, and returns False when it is time to leave."""
        if len(line) > MAX_LINE:
            self._say("terminal.too_long", limit=MAX_LINE)
            return True
        line = line.lstrip("\ufeff").strip()
        command = _COMMAND.fullmatch(line)
        name, option = command.groups() if command else ("move", line)
        name = name.lower()
        # A position's ID keeps its capitals.
        option = option if name == "challenge" else option.lower()
        if name in ("quit", "exit"):
            return False
        try:
            if action := action_named(self.wording, line) or action_named(self.wording, name):
                await self._act(action)
            elif line:
                await self._run(name, option)
        except Refusal as refusal:
            self._screen.say(refusal_card(self.wording, refusal).all_text)
        return True

    async def _run(self, name: str, option: str) -> None:
        match name:
            case "move":
                await self._act(actions.Move(option))
            case "resign" if level := read_level(option):
                await self._act(actions.Resign(level))
            case "resign":
                self._say("terminal.bad_option", example="/resign gammon")
            case "challenge" if terms := read_terms(option, self.terms):
                await self._begin(terms)
            case "challenge":
                self._say("terminal.bad_option", example="/challenge length:5 cube:true")
            case "board":
                await self._show(await computer.take_turns(self.services, await self._table()))
            case "hint":
                await self._hint()
            case "position":
                self._screen.say(position_card(self.wording, await self._table()).all_text)
            case "leaderboard":
                board = await leaderboard.leaderboard(
                    self.services, self._callers[0], LeaderboardView()
                )
                self._screen.say(leaderboard_card(self.wording, board).all_text)
            case "rules" if option in ("", *TOPICS):
                topic = option or TOPICS[0]
                self._screen.draw(lesson_scene(self.wording, topic))
                self._say(LESSON[topic])
                self._say("terminal.topics", topics=[f"`/rules {each}`" for each in TOPICS])
            case "rules":
                self._say("terminal.bad_option", example="/rules hitting")
            case "help":
                self._say("terminal.help")
            case _:
                self._say("terminal.unknown")

    async def _begin(self, terms: Terms) -> None:
        white, black = self._callers
        if table := await self._open_table():
            if not self._gives_way(table, terms):
                self._say("terminal.playing")
                return
            await turns.act(self.services, white, actions.Cancel())
            self._say("terminal.replaced")
        challenge = await offering.offer(self.services, white, self.computer or black.person, terms)
        self._screen.say(terms_text(self.wording, challenge.terms))
        await self._show(await answering.accept(self.services, black, challenge.id, None))

    def _gives_way(self, table: Table, terms: Terms) -> bool:
        """Whether a game on other terms may replace this one: only if no person has acted in it."""
        wanted = Choice.on(self.computer, terms)
        return local_games.is_untouched(table) and Choice.of(table) != wanted

    async def _actor(self) -> Caller:
        return self._callers[0 if self.computer else (await self._table()).match.actor]

    async def _act(self, action: actions.Action) -> None:
        table = await acting.act_as_typed(self.services, await self._actor(), action)
        assert isinstance(table, Table)
        await self._show(await local_games.ready_for_both(self.services, table))

    async def _hint(self) -> None:
        table, advised = await hints.hint(self.services, await self._actor())
        self._screen.say(advice_text(self.wording, table.match, advised))

    async def _table(self) -> Table:
        return (await turns.own_table(self.services, self._callers[0]))[0]

    async def _open_table(self) -> Table | None:
        with suppress(Refusal):
            return await self._table()
        return None

    async def _show(self, table: Table) -> None:
        since = self._last_shown.seq if self._last_shown.match_id == table.id else 0
        shown = await showing.of(
            self.services, await updates.update_for(self.services, table, since)
        )
        card = shared_card(self.wording, shown)
        assert isinstance(card.picture, Scene)
        await self._save(self.picture, await asyncio.to_thread(draw_board, card.picture))
        final = await old_messages.final_board(self.services, table, since, table.seq)
        # A session has stopped to show how its game ended.
        if final and not table.match.session:
            self._screen.say(str(final_board_card(self.wording, final).panel))
        self._screen.draw(card.picture)
        self._screen.say(card.all_text)
        if table.match.phase is Phase.BETWEEN:
            self._say("terminal.between")
        elif table.match.may_beaver and not (table.match.resignation or table.computer_to_act):
            self._say("terminal.beaver", value=table.match.cube.value * 4)
        for file in card.files:
            path = self.services.db.path.with_name(file.name)
            if await self._save(path, file.content):
                self._say("terminal.record", path=verbatim(path))
        self._last_shown = table.ref
        await showing.report(self.services, shown, BOTH_SIDES)

    async def _save(self, path: Path, content: bytes) -> bool:
        try:
            await asyncio.to_thread(path.write_bytes, content)
        except OSError as error:
            self._say("terminal.not_saved", path=verbatim(path), cause=error.strerror)
            return False
        return True

    def _say(self, key: str, **facts: object) -> None:
        self._screen.say(self.wording.say(key, **facts))


_LEVELS = {level.name.lower(): level for level in Level} | {"": Level.SINGLE}
_TERM = re.compile(
    r"\s*(?:(?:length\b[:= ]*)?(?P<length>\d{1,2})\b"
    r"|(?P<cube>cube)\b(?:[:= ]*(?:true|yes|on|(?P<no>false|no|off))\b)?"
    r"|(?:variant\b[:= ]*)?(?P<variant>[bn]ackgammon)\b"
    r"|(?P<session>session)\b(?:[:= ]*(?:standard|(?P<plain>plain))\b)?"
    r"|position\b[:= ]*(?P<position>.+))",
    re.IGNORECASE,
)


def read_level(text: str) -> Level | None:
    return _LEVELS.get(re.sub(r"^level[:= ]*", "", text))


def read_terms(text: str, usual: Terms) -> Terms | None:
    """Reads terms such as `length:5 cube:false`, `5` or `session`. Returns None for anything else.

    A position's ID runs to the end of the line. Terms that cannot go together raise Refusal.
    """
    if not text:
        return usual
    length, cube, variant, session, position, at = None, None, None, None, None, 0
    while at < len(text):
        if (term := _TERM.match(text, at)) is None:
            return None
        if term["cube"]:
            cube = not term["no"]
        elif term["variant"]:
            variant = Variant(term["variant"].lower())
        elif term["session"]:
            session = SessionKind.PLAIN if term["plain"] else SessionKind.STANDARD
        elif term["position"]:
            position = term["position"]
        else:
            length = int(term["length"])
        at = term.end()
    if length is not None and not 1 <= length <= MAX_LENGTH:
        return None
    return Choice.asked_for(None, length, cube, variant, session, position).terms
