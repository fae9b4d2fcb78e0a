"""A match as it stands, with what is needed to show it."""

from dataclasses import dataclass

from bot.app.attention import Steps
from bot.app.matches import archive, loading
from bot.app.matches.table import Table
from bot.app.matches.terms import Stake
from bot.app.ranking import fair_play
from bot.app.ranking.ratings import RatingChange, changes_in
from bot.app.services import Services
from bot.engine.workers import Outage
from bot.rules.events import Event, GameBegan, Rolled
from bot.rules.match import Seat

# Enough actions to hold the last few turns, with a roll before each and some offers between.
_RECENT = 12


@dataclass(frozen=True, slots=True)
class Outcome:
    stake: Stake
    """What the result counted for, which can be less than the terms say."""
    ratings: list[RatingChange]
    """Each side's, if the match moved ratings."""
    walked_out: Seat | None
    record: archive.File


@dataclass(frozen=True, slots=True)
class Update:
    table: Table
    unshown: list[Event]
    """What has happened since the board that the channel last saw."""
    news: list[Event]
    """The same, or else the last thing worth telling."""
    earlier: list[Event]
    """What came just before the news."""
    now: float
    draft: Steps = ()
    engine_outage: Outage | None = None
    outcome: Outcome | None = None

    @property
    def is_only_a_roll(self) -> bool:
        return _only_a_roll(self.unshown)

    @property
    def begins_another_game(self) -> bool:
        return begins_another_game(self.unshown)


def begins_another_game(events: list[Event]) -> bool:
    return any(isinstance(event, GameBegan) and event.game > 1 for event in events)


def _only_a_roll(events: list[Event]) -> bool:
    return len(events) == 1 and isinstance(events[0], Rolled)


async def update_for(services: Services, table: Table) -> Update:
    db, over, behind = services.db.reader, table.match.over, table.seq - table.delivery.shown_seq
    log = await loading.log_of(db, table, after=0 if over else table.seq - behind - _RECENT)
    told = max(behind, 1)
    unshown = loading.flattened(log[-told:]) if behind else []
    # A roll is no news by itself, so the play before it stays in view.
    told += _only_a_roll(loading.flattened(log[-told:]))
    return Update(
        table,
        unshown,
        news=loading.flattened(log[-told:]),
        earlier=loading.flattened(log[-told - _RECENT : -told]),
        now=services.now(),
        draft=services.attention.draft(table),
        engine_outage=services.engine.outage if table.computer_to_act else None,
        outcome=await _outcome(services, table, loading.flattened(log)) if over else None,
    )


async def latest(services: Services, table: Table) -> Update:
    """For the table as it is stored now, which another request may have changed."""
    return await update_for(services, await loading.reload(services.db.reader, table))


async def _outcome(services: Services, table: Table, events: list[Event]) -> Outcome:
    return Outcome(
        fair_play.stake_of(table.terms, events),
        await changes_in(services.db.reader, table.id),
        fair_play.walked_out(services, table, events),
        archive.record_file(table, events),
    )
