"""Games with no Discord, in a terminal or a browser: White against Black or the computer."""

import asyncio
import logging
from itertools import count
from typing import NamedTuple

from bot.app.core import sight
from bot.app.core.callers import TERMINAL, Caller, Person
from bot.app.core.parties import Computer, Player
from bot.app.core.services import Services
from bot.app.games import open_games
from bot.app.matches import computer, loading, turns
from bot.app.matches.challenges import answering, offering, set_positions
from bot.app.matches.table import Status, Table
from bot.app.matches.terms import Terms
from bot.engine.opponent import Strength
from bot.rules.actions import Cancel, NextGame
from bot.rules.clock import Pace
from bot.rules.match import Phase, Seat, Session, Variant
from data.errors import StorageError
from data.play import matches

FINISHED_LISTED = 50
RETRY_SECONDS = 5

logger = logging.getLogger(__name__)


class Choice(NamedTuple):
    """The kind of game that is wanted. With no `computer`, two people share the screen."""

    computer: Strength | None
    length: int
    cube: bool
    variant: Variant = Variant.BACKGAMMON
    session: Session | None = None
    position: str | None = None

    @classmethod
    def asked_for(
        cls,
        computer: Strength | None,
        length: int | None,
        cube: bool | None,
        variant: Variant | None = None,
        session: Session | None = None,
        position: str | None = None,
    ) -> "Choice":
        """Raises Refusal for a bad position, or for terms that cannot go together."""
        terms = Terms.asked_for(
            length, cube, None, Pace.NONE, variant or Variant.BACKGAMMON, session
        )
        if position:
            terms = set_positions.with_position(terms, position, length, cube)
        return cls.on(computer, terms)

    @classmethod
    def on(cls, computer: Strength | None, terms: Terms) -> "Choice":
        return cls(computer, terms.length, terms.cube, terms.variant, terms.session, terms.position)

    @classmethod
    def of(cls, table: Table) -> "Choice":
        black = table.sides[Seat.OPPONENT]
        strength = black.strength if isinstance(black, Computer) else None
        return cls.on(strength, table.terms)

    @property
    def terms(self) -> Terms:
        return Terms(
            self.length,
            self.cube,
            rated=not (self.session or self.position),
            variant=self.variant,
            session=self.session,
            position=self.position,
        )


class Pair(NamedTuple):
    """The two people. White has a side in every game, and is the one who signs in."""

    white: Person
    black: Person

    @classmethod
    def named(cls, white: str, black: str) -> "Pair":
        return cls(Person(1, white, white), Person(2, black, black))

    def callers(self, channel_id: int = 0) -> list[Caller]:
        return [Caller(person, TERMINAL, channel_id) for person in self]


def is_untouched(table: Table) -> bool:
    """Returns whether no person has acted in a game, so that ending it would lose nothing."""
    match = table.match
    computer_began = table.is_practice and match.turn is Seat.CHALLENGER and table.seq == 2
    return table.seq == 1 or (
        computer_began and match.turns_played == 1 and not match.from_position
    )


async def saved(services: Services, pair: Pair) -> list[Table]:
    """Returns the games under way, the most lately touched first."""
    return await open_games.being_played(services, pair.callers()[0], pair.white)


async def finished(services: Services, pair: Pair) -> list[Table]:
    """Returns the latest games that were not cancelled."""
    viewer = sight.viewer(pair.callers()[0])
    found = await matches.recent(services.db.reader, viewer, Status.FINISHED, FINISHED_LISTED)
    return [table for table in loading.readable(found) if not table.match.cancelled]


async def begin(services: Services, pair: Pair, choice: Choice) -> Table:
    """Begins a game. The saved ones are kept, except those that nobody has moved in.

    An untouched game of this very kind is returned instead, so asking twice begins only one.
    """
    if choice.computer:
        services.engine.require()
    taken = set()
    for table in await saved(services, pair):
        if not is_untouched(table):
            taken.add(table.place.channel_id)
        elif Choice.of(table) == choice:
            return table
        else:
            await turns.act(services, pair.callers(table.place.channel_id)[0], Cancel())
    # A channel holds one game. Even ones are for two people and odd ones for the computer, and
    # the terminal plays in the first of each.
    channels = count(int(choice.computer is not None), 2)
    white, black = pair.callers(next(each for each in channels if each not in taken))
    challenge = await offering.offer(services, white, choice.computer or pair.black, choice.terms)
    return await answering.accept(services, black, challenge.id, None)


async def resume_or_begin(services: Services, pair: Pair, choice: Choice) -> Table:
    alike = (table for table in await saved(services, pair) if Choice.of(table) == choice)
    return next(alike, None) or await begin(services, pair, choice)


async def ready_for_both(services: Services, table: Table) -> Table:
    """Begins a session's next game once it is asked for, since two at one screen ask as one."""
    match = table.match
    if table.server.id != TERMINAL or match.phase is not Phase.BETWEEN or not any(match.ready):
        return table
    if table.is_practice or not isinstance(other := table.actor, Player):
        return table
    person = Person(other.user_id, other.name, other.username)
    return await turns.act(
        services, Caller(person, TERMINAL, table.place.channel_id), NextGame(), table.ref
    )


async def keep_computer_playing(services: Services, pair: Pair) -> None:
    """Takes the computer's turns that a restart or a failure left undone.

    A match's own job is not run for these games, since it would forfeit one that was left for long.
    """
    while True:
        try:
            for table in await saved(services, pair):
                if not services.engine.outage:
                    await computer.take_turns(services, table)
        except StorageError as error:
            logger.error("the computer is waiting for the database: %s", error)
        await asyncio.sleep(RETRY_SECONDS)
