"""A chouette as a kind of table: who sits where, what an action does, and what is shown."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.app.core import codec
from bot.app.core.callers import Caller
from bot.app.core.errors import Cause
from bot.app.core.parties import Party, parties_by_id
from bot.app.core.services import Services
from bot.app.groups.chouettes import joining, playing
from bot.app.groups.chouettes.playing import seated_at, store
from bot.app.groups.chouettes.sitting import Sitting, Wait, waits
from bot.app.groups.group import (
    ATTEND_GROUP,
    Group,
    Stage,
    load,
    member_with,
    of_match,
    save,
    save_unseen,
)
from bot.app.matches.delivery.attention import Attention
from bot.app.matches.delivery.feed import Change, Feed
from bot.app.matches.delivery.showing import Sightings, everyone_is_looking
from bot.app.matches.delivery.update import Update
from bot.app.matches.due_work import RETRY_SECONDS
from bot.app.matches.hooks import Answer, Seating, Waiting
from bot.app.matches.table import BoardRef, Table
from bot.groups.choices import open_choices
from bot.groups.chouette.game import BOX, TEAM, Game
from bot.groups.chouette.moves import Happening
from bot.rules.actions import Action, Forfeit, Move
from bot.rules.errors import Refusal
from bot.rules.match import Seat
from data.play import chouettes
from data.storage.database import Reader, Transaction


@dataclass(frozen=True, slots=True)
class ChouetteView:
    group: Group
    sitting: Sitting
    table: Table
    game: Game
    number: int
    parties: dict[int, Party]
    totals: list[tuple[int, int]]
    """Once the game has ended, this holds each player's points so far, the best first."""
    next_commitment: str
    to_ping: list[int]

    @property
    def is_latest(self) -> bool:
        return self.group.match_id == self.table.id


def _to_ping(services: Services, view: ChouetteView) -> list[int]:
    """Returns who to ping of those who must act: at once if they are away, or later if they have
    done nothing since.
    """
    group, sitting, table, attention = view.group, view.sitting, view.table, services[Attention]
    if not view.is_latest or group.stage is Stage.ENDED:
        return []
    awaited = [
        user for each in sitting.awaited(table.match) for user in view.parties[each].user_ids
    ]
    if group.waiting_for != sitting.step:
        return [user for user in awaited if not attention.is_present(table, user)]
    waited = services.now() - (group.waiting_since or 0)
    return [u for u in awaited if sitting.is_calling and attention.seconds_away(table, u) >= waited]


class Chouette:
    forget = staticmethod(joining.forget)

    async def seating(self, db: Reader, table: Table, user_id: int) -> Seating | None:
        ended = await chouettes.game(db, table.id)
        group = await (load(db, ended["group_id"]) if ended else of_match(db, table.id))
        if group.match_id != table.id or (member := await member_with(db, group, user_id)) is None:
            return None
        at, seat = await seated_at(db, group, member.player_id), None
        if at.player in at.game.players:
            seat = BOX if at.player == at.game.box else TEAM
        is_awaited = at.player in at.sitting.awaited(table.match)
        choices = open_choices(at.judge)
        if playing.may_suggest(at) or (
            is_awaited and table.match.roll and not (ended or at.game.unanswered)
        ):
            choices |= {"play"}
        return Seating(seat, at.ref, is_awaited, choices)

    async def waiting(self, db: Reader, table: Table) -> Waiting:
        ended = await chouettes.game(db, table.id)
        group = await (load(db, ended["group_id"]) if ended else of_match(db, table.id))
        if group.match_id != table.id or group.stage is not Stage.PLAYING:
            return Waiting((), False)
        sitting = Sitting.of(group)
        parties = await parties_by_id(db, group.server_id, set(sitting.awaited(table.match)))
        user_ids = [user_id for party in parties.values() for user_id in party.user_ids]
        return Waiting(user_ids, group.waiting_for != sitting.step)

    async def ask(
        self, services: Services, caller: Caller, table: Table, choice: str, ref: BoardRef
    ) -> Answer:
        return await playing.ask(services, caller, ref, choice)

    async def act(
        self, services: Services, caller: Caller, table: Table, action: Action, ref: BoardRef | None
    ) -> Answer:
        at = await playing.seated(services, caller, table.id, ref.seq if ref else None)
        if isinstance(action, Move) and playing.may_suggest(at):
            return await playing.suggest(services, caller, at.ref, action)
        if isinstance(action, Forfeit):
            return await playing.ask(services, caller, at.ref, "resign")
        if not (ref or await services[Sightings].could_see(at.table, table.match.actor, caller)):
            at.judge(action)
            raise Refusal(Cause.NOT_SEEN)
        return await playing.decide(services, caller, at.ref, action)

    async def attend(self, services: Services, group: Group) -> float | None:
        async with services.db.transaction() as db:
            now, at = services.now(), await seated_at(db, await load(db, group.id))
            group, match = at.group, at.table.match
            begun = group.stage is Stage.PLAYING and group.waiting_for == at.game.step
            ends = waits(group, match, now) if begun else {}
            if Wait.CALL in ends and await everyone_is_looking(services, db, at.table):
                ends[Wait.CALL] = max(ends[Wait.CALL], now + RETRY_SECONDS)
            referee = at.referee()
            if (run_out := next((wait for wait, end in ends.items() if end <= now), None)) is None:
                return min(ends.values(), default=None)
            services[Feed].tell_on_commit(db, Change(group.server_id, at.table.id))
            match run_out:
                case Wait.IDLE:
                    await save(services, db, replace(group, stage=Stage.ENDED))
                    return None
                case Wait.CALL:
                    calling = replace(at.sitting, is_calling=True, called_at_step=at.game.step)
                    await save(services, db, calling.stored_in(group))
                    return None
                case Wait.CLOCK:
                    late = at.game.on_the_clock(match)
                    referee.forfeit(at.game.mover(late or BOX), Happening.OUT_OF_TIME)
                case Wait.ANSWERS:
                    referee.answers_lapse()
                case Wait.LOOK:
                    referee.crew_have_looked()
            await store(services, db, at, referee)
        return None

    async def view(self, services: Services, update: Update, asked_for: bool) -> ChouetteView:
        db, table, totals, next_commitment = services.db.reader, update.table, [], ""
        if ended := await chouettes.game(db, table.id):
            group, number = await load(db, ended["group_id"]), ended["number"]
            sitting, game = Sitting.of(group), codec.read(ended["stakes"], Game)
            totals = await chouettes.totals(db, group.id, number)
            next_commitment = ended["next_commitment"]
        else:
            group = await of_match(db, table.id)
            sitting = Sitting.of(group)
            assert sitting.game is not None
            game, number = sitting.game, sitting.number
        people = {*game.players, *sitting.order, *dict(totals)}
        parties = await parties_by_id(db, group.server_id, people)
        view = ChouetteView(
            group, sitting, table, game, number, parties, totals, next_commitment, []
        )
        return replace(view, to_ping=_to_ping(services, view))

    async def shown(
        self,
        services: Services,
        db: Transaction,
        table: Table,
        view: ChouetteView,
        sides: Sequence[Seat],
    ) -> Table:
        """A wait starts when its board arrives, and again after the channel was closed."""
        if not view.is_latest:
            return table
        now = services.now()
        group = replace(await load(db, view.group.id), shown_at=now)
        sitting = Sitting.of(group)
        if view.sitting.is_calling:
            sitting = replace(sitting, is_calling=False)
        is_new = group.waiting_for != sitting.step or table.delivery.parked
        if is_new and sitting.step == view.sitting.step and group.stage is Stage.PLAYING:
            group = replace(group, waiting_for=sitting.step, waiting_since=now, countdown_since=now)
            await ATTEND_GROUP.schedule(db, group.id, now)
            if view.to_ping:
                sitting = replace(sitting, called_at_step=sitting.step)
        await save_unseen(db, sitting.stored_in(group))
        return table
