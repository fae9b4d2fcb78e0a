"""A chouette's game: judging and storing each action."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from bot.app.core.callers import Caller
from bot.app.core.errors import Cause
from bot.app.core.parties import Party, parties_by_id
from bot.app.core.services import Services
from bot.app.groups.chouettes.sitting import Sitting, fresh_clock
from bot.app.groups.group import Group, GroupCause, load_to_act, member_with, of_match, save
from bot.app.matches import lifecycle, loading
from bot.app.matches.delivery.attention import Attention
from bot.app.matches.hooks import Answer, Noted, PrivateAnswer
from bot.app.matches.table import BoardRef, Table
from bot.app.matches.terms import GroupKind
from bot.groups.choices import action_for, choice_for
from bot.groups.chouette.game import TEAM, Game
from bot.groups.chouette.moves import ChouetteAction, Happening, Report
from bot.groups.chouette.referee import Referee
from bot.rules.actions import Action, Double, Move, Resign
from bot.rules.drafts import Draft, Moves
from bot.rules.errors import Refusal
from bot.rules.events import Played
from bot.rules.match import Level
from data.storage.database import Reader, Transaction

REPORTS_KEPT = 4
_ANSWERS = (
    Happening.TOOK,
    Happening.PASSED,
    Happening.BOX_TOOK,
    Happening.BOX_PASSED,
    Happening.BOX_RESIGNED,
    Happening.DECLINED,
)


@dataclass(frozen=True, slots=True)
class Seated:
    """Somebody at a chouette's table, at one moment."""

    group: Group
    sitting: Sitting
    game: Game
    table: Table
    player: int
    """0 for an onlooker."""
    parties: dict[int, Party]

    @property
    def ref(self) -> BoardRef:
        """A chouette's buttons name its step, where others name the match's sequence number."""
        return BoardRef(self.table.id, self.game.step)

    @property
    def is_crew(self) -> bool:
        return self.player not in (self.game.box, self.game.captain)

    def opponents(self, only: int) -> list[int]:
        """Returns the opponents that a button's bits stand for, one bit for each stake."""
        return [stake.player for place, stake in enumerate(self.game.stakes) if only >> place & 1]

    def referee(self) -> Referee:
        return Referee(self.game, self.table.match, self.table.dice)

    def judge(self, action: ChouetteAction, only: Collection[int] = ()) -> Referee:
        if self.game.over:
            raise Refusal(GroupCause.BETWEEN_GAMES, link=self.table.link)
        if isinstance(action, Move) and may_suggest(self):
            raise Refusal(GroupCause.CAPTAIN_MOVES, captain=self.parties[self.game.mover(TEAM)])
        referee = self.referee()
        try:
            referee.act(self.player, action, only)
        except Refusal as refusal:
            if isinstance(awaited := refusal.facts.get("awaited"), list):
                refusal.facts["awaited"] = [self.parties[each] for each in awaited]
            refusal.facts.setdefault("other", self.table.sides[self.player == self.game.box])
            raise
        return referee


@dataclass(frozen=True, slots=True)
class ChouetteQuestion(PrivateAnswer):
    """A player is asked this to confirm a double, a pass or a resignation."""

    at: Seated
    choice: str
    only: int


async def seated(
    services: Services,
    caller: Caller,
    match_id: int,
    step: int | None = None,
    db: Reader | None = None,
) -> Seated:
    """Loads the chouette at this match. If `step` is given, the game must still be at it."""
    db = db or services.db.reader
    group = await load_to_act(db, caller, GroupKind.CHOUETTE, (await of_match(db, match_id)).id)
    member = await member_with(db, group, caller.user_id)
    at = await seated_at(db, group, member.player_id if member else 0)
    services[Attention].note(at.table.ref, caller.user_id)
    if step not in (None, at.game.step):
        raise Refusal(Cause.OLD_BOARD)
    return at


async def seated_at(db: Reader, group: Group, player: int = 0) -> Seated:
    sitting, table = Sitting.of(group), await loading.load(db, group.match_id or 0)
    assert sitting.game is not None
    parties = await parties_by_id(db, group.server_id, sitting.game.players)
    return Seated(group, sitting, sitting.game, table, player, parties)


async def act(
    services: Services,
    caller: Caller,
    match_id: int,
    step: int | None,
    action: ChouetteAction,
    only: Collection[int] = (),
) -> None:
    async with services.db.transaction() as db:
        at = await seated(services, caller, match_id, step, db)
        await store(services, db, at, at.judge(action, only), caller.request_id)


async def decide(
    services: Services, caller: Caller, ref: BoardRef, action: Action, only: int = 0
) -> Answer:
    """One of the crew who asks to double changes nothing that the table is waiting for."""
    at = await seated(services, caller, *ref)
    if isinstance(action, Double) and at.is_crew:
        return await change_own_cube(services, caller, ref.match_id, action)
    await act(services, caller, *ref, action, at.opponents(only))
    return at.table


async def change_own_cube(
    services: Services, caller: Caller, match_id: int, action: ChouetteAction
) -> Noted:
    await act(services, caller, match_id, None, action)
    return Noted(match_id)


async def ask(
    services: Services, caller: Caller, ref: BoardRef, choice: str, only: int = 0
) -> Answer:
    """Returns the question before an action, provided that the caller may take it."""
    at = await seated(services, caller, *ref)
    at.judge(Resign(Level.BACKGAMMON) if choice == "resign" else action_for(choice))
    if choice == "double" and at.is_crew:
        return await change_own_cube(services, caller, ref.match_id, Double())
    return ChouetteQuestion(at, choice, only)


async def redraft(services: Services, caller: Caller, ref: BoardRef, steps: Moves) -> Table:
    """Changes what the mover has tapped so far. Nothing is stored."""
    at = await seated(services, caller, *ref)
    match = at.table.match
    if match.roll is None or at.game.awaited(match) != [at.player] or at.game.unanswered:
        at.judge(Move(steps))
    assert match.roll is not None
    play = Draft.tapped(match.position, match.roll, steps).only_play()
    if play and at.parties[at.player].settings.quick:
        await act(services, caller, *ref, Move(str(play)))
        return await loading.reload(services.db.reader, at.table)
    services[Attention].note(at.table.ref, caller.user_id, steps)
    return at.table


def may_suggest(at: Seated) -> bool:
    match, game = at.table.match, at.game
    is_crew = game.stake_of(at.player) is not None and at.player != game.captain
    return is_crew and match.turn is TEAM and match.roll is not None and not game.unanswered


async def suggest(services: Services, caller: Caller, ref: BoardRef, move: Move) -> Noted:
    """Each of the crew has one suggestion at a time."""
    async with services.db.transaction() as db:
        at = await seated(services, caller, *ref, db)
        if not may_suggest(at):
            raise Refusal(GroupCause.NOTHING_TO_SUGGEST)
        play = choice_for(at.table.match, move)
        others = [each for each in at.sitting.suggestions if each[0] != at.player]
        sitting = replace(at.sitting, suggestions=(*others, (at.player, play)))
        await save(services, db, sitting.stored_in(at.group))
    return Noted(ref.match_id)


async def forfeit_stake(services: Services, db: Transaction, group: Group, player: int) -> None:
    """Forfeits the stake of a player who is gone for good."""
    at = await seated_at(db, group)
    referee = at.referee()
    referee.forfeit(player, Happening.LEFT)
    if referee.game != at.game:
        await store(services, db, at, referee)


async def store(
    services: Services, db: Transaction, at: Seated, referee: Referee, request_id: int | None = None
) -> None:
    now, group, game = services.now(), at.group, referee.game
    before, after = at.table.match, referee.match
    if game.unanswered and set(game.unanswered) <= set(at.game.unanswered):
        # A new captain begins no new wait for those who are still asked. Their answers may be on
        # the way, and they have been pinged once.
        game = replace(game, step=at.game.step)
    clock, timed = at.sitting.clock, at.game.on_the_clock(before)
    turn = game.step, game.captain, game.on_the_clock(after)
    if turn != (at.game.step, at.game.captain, timed):
        if timed is not None and group.countdown_since and not services.is_cut_off(group.server_id):
            clock = clock.charged(timed, now - group.countdown_since)
        group = replace(group, countdown_since=now if group.waiting_for == game.step else None)
    if after.turns_played != before.turns_played or _is_doubled(game) != _is_doubled(at.game):
        clock = clock.next_turn()
    if game.captain != at.game.captain:
        bank, spent = TEAM.put(clock.bank, fresh_clock().bank[TEAM]), TEAM.put(clock.spent, 0)
        clock = replace(clock, bank=bank, spent=spent)
    # What happened to the stakes stays in view until the next play.
    has_played = any(isinstance(event, Played) and not event.forced for event in referee.events)
    earlier = () if has_played else at.sitting.reports
    keeps_own = dict.fromkeys(at.sitting.own_cubes, True)
    keeps_own |= {stake.player: not stake.follows for stake in game.stakes}
    sitting = replace(
        at.sitting,
        game=game,
        clock=clock,
        reports=_gathered([*earlier, *referee.reports], game)[-REPORTS_KEPT:],
        suggestions=() if referee.events else at.sitting.suggestions,
        own_cubes=tuple(player for player, keeps in keeps_own.items() if keeps),
    )
    await save(services, db, sitting.stored_in(group))
    if referee.events:
        await lifecycle.record(services, db, at.table, after, referee.events, request_id)


def _gathered(reports: list[Report], game: Game) -> tuple[Report, ...]:
    """Merge consecutive answers of one kind, and drop news of a captain who is now out."""
    told: list[Report] = []
    for report in reports:
        if report.what is Happening.NEW_CAPTAIN and not game.stake_of(report.players[0]):
            continue
        if told and told[-1].what is report.what and report.what in _ANSWERS:
            told[-1] = Report(report.what, tuple(dict.fromkeys(told[-1].players + report.players)))
        else:
            told.append(report)
    return tuple(told)


def _is_doubled(game: Game) -> bool:
    return any(stake.doubled_by is not None for stake in game.live)
