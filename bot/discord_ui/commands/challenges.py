"""Starting a game."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Annotated

import discord

from bot.app.core.errors import Cause
from bot.app.core.parties import Computer, Player
from bot.app.core.places import Link, Where
from bot.app.core.rate_limits import Allowance
from bot.app.matches.challenges import answering, calling, offering, seeking, set_positions
from bot.app.matches.challenges.challenge import Challenge
from bot.app.matches.challenges.offering import Opponent
from bot.app.matches.terms import Terms
from bot.app.sign_ins import Links
from bot.discord_ui.commands.declaring import Length, Option, VariantOption, command
from bot.discord_ui.interactions.requests import Request, person
from bot.discord_ui.interactions.taps import on_tap
from bot.discord_ui.transport.send_errors import SEND_ERRORS, NotPosted
from bot.engine.opponent import Strength
from bot.presenter.cards import Card
from bot.presenter.matches import taps
from bot.presenter.matches.challenges import accepted_card, challenge_card
from bot.presenter.matches.seeking import PostOwn, TakeUp, like_challenge_card
from bot.presenter.servers.confirmations import forget_button
from bot.presenter.study.diagrams import play_question_card, position_of
from bot.presenter.study.taps import PlayFrom, StartFrom
from bot.presenter.wording.choices import CLOCKS, SESSION_CHOICE
from bot.presenter.wording.venues import Venue
from bot.rules.clock import Pace
from bot.rules.errors import Refusal
from bot.rules.match import Session, Variant

SessionOption = Annotated[str | None, Option("option.session", Session, SESSION_CHOICE)]
PositionOption = Annotated[str | None, "option.start_position"]


@command("command.challenge", public=True)
async def challenge(
    request: Request,
    opponent: Annotated[discord.User | None, "option.opponent"] = None,
    cube: Annotated[bool | None, "option.cube"] = None,
    length: Length = None,
    clock: Annotated[str | None, Option("option.clock", CLOCKS)] = None,
    rated: Annotated[bool | None, "option.rated"] = None,
    session: SessionOption = None,
    variant: VariantOption = None,
    position: PositionOption = None,
) -> None:
    invited: Opponent = person(opponent) if opponent else None
    the_bot = request.interaction.client.user
    if opponent and the_bot and opponent.id == the_bot.id:
        invited = Strength.BEGINNER
    elif opponent and opponent.bot:
        raise Refusal(Cause.CHALLENGE_BOT)
    pace = Pace(clock) if clock else offering.usual_clock(request.caller)
    terms = _terms(length, cube, rated, pace, session, variant, position)
    await (_offer(request, invited, terms) if invited else _seek(request, terms))


@command("command.practice", public=True)
async def practice(
    request: Request,
    level: Annotated[str, Option("option.strength", Strength)] = Strength.BEGINNER.value,
    length: Length = None,
    cube: Annotated[bool | None, "option.cube"] = None,
    session: SessionOption = None,
    variant: VariantOption = None,
    position: PositionOption = None,
) -> None:
    terms = _terms(length, cube, False, Pace.NONE, session, variant, position)
    await _offer(request, Strength(level), terms)


def _terms(
    length: int | None,
    cube: bool | None,
    rated: bool | None,
    clock: Pace,
    session: str | None,
    variant: str | None,
    position: str | None,
) -> Terms:
    played_as, kind = Variant(variant or Variant.BACKGAMMON), Session(session) if session else None
    terms = Terms.asked_for(length, cube, rated, clock, played_as, kind)
    return set_positions.with_position(terms, position, length, cube, rated) if position else terms


@on_tap
async def open_challenge(request: Request, tap: taps.OpenChallenge) -> None:
    await _seek(request, Terms(clock=offering.usual_clock(request.caller)))


async def _seek(request: Request, terms: Terms) -> None:
    """Posts an open challenge, unless one on the same terms is waiting and can be offered."""
    if waiting := await seeking.waiting_on(request.services, request.caller, terms):
        await request.reply.private(like_challenge_card(await request.own_wording(), waiting))
    else:
        await _offer(request, None, terms)


@on_tap
async def post_own(request: Request, tap: PostOwn) -> None:
    terms = await seeking.terms_of(request.services, request.caller, tap.challenge_id)
    await _offer(request, None, terms)


@on_tap
async def start_practice(request: Request, tap: taps.StartPractice) -> None:
    await _offer(request, Strength.BEGINNER, Terms())


@on_tap
async def play_from(request: Request, tap: PlayFrom) -> None:
    """Starts at once, unless that would show a private position or cancel a practice game."""
    services, caller, match = request.services, request.caller, position_of(tap)
    terms = set_positions.for_practising(match)
    level, old = await offering.usual_level(services, caller), None
    if request.poster.thread_parent(request.where) is None:
        old = await offering.practice_here(services.db.reader, caller)
    if old is None and request.reply.on_public_message:
        await _offer(request, level, terms)
        return
    request.spend(Allowance.DIAGRAMS)
    await set_positions.check_free(services, caller, terms)
    card = play_question_card(await request.own_wording(), match, level, old.id if old else 0)
    await request.reply.private(card)


@on_tap
async def start_from(request: Request, tap: StartFrom) -> None:
    terms = set_positions.for_practising(position_of(tap))
    await _offer(request, tap.level, terms, instead_of=tap.instead_of)


@on_tap
async def rematch(request: Request, tap: taps.Rematch) -> None:
    table, other = await offering.rematch(request.services, request.caller, tap.ref.match_id)
    if isinstance(other, Challenge):
        await _begin(request, other.id, other.message_id or 0)
        return
    # A challenge in a finished game's thread would be easy to miss. But a game that was moved
    # keeps its old parent, whose readers may not be this channel's.
    above = table.place.parent and table.place.parent.where
    is_below = above is not None and above.channel_id == request.caller.parent_id
    await _offer(request, other, table.terms, above if is_below and not table.is_practice else None)


async def _offer(
    request: Request,
    opponent: Opponent,
    terms: Terms,
    elsewhere: Where | None = None,
    instead_of: int = 0,
) -> None:
    if request.reply.is_kept_private and not isinstance(opponent, Strength):
        raise Refusal(Cause.KEPT_PRIVATE)
    request.spend(Allowance.CHALLENGES)
    where = elsewhere if elsewhere and request.poster.may_post(elsewhere) else request.where
    caller = request.caller
    if where != request.where:
        caller = replace(caller, channel_id=where.channel_id, parent_id=None)
    offered = await offering.offer(
        request.services,
        caller,
        opponent,
        terms,
        can_have_thread=request.poster.thread_parent(where) is not None,
        own_language=(await request.own_wording()).language,
        instead_of=instead_of,
    )
    message_id = await _post(request, offered)
    await offering.posted(request.services, offered, message_id)
    if isinstance(offered.opponent, Computer):
        try:
            await _begin(request, offered.id, message_id)
        except Refusal:
            await answering.withdraw(request.services, request.caller, offered.id)
            with suppress(NotPosted):
                await request.boards.messages.delete(where, message_id)
            raise


async def _post(request: Request, offered: Challenge) -> int:
    all_have_commands = request.venue is Venue.HOME_SERVER
    has_live_board = all_have_commands and bool(request.services[Links].address)
    where = offered.place.where
    called = await calling.call(request.services, offered, partial(request.poster.can_view, where))
    card = challenge_card(request.wording(offered.place.language), offered, has_live_board, called)
    if where == request.where:
        sent = await request.reply.public(_with_forgetting(request, offered, card))
        request.boards.messages.remember(sent)
        return sent.id
    with suppress(NotPosted):
        message_id = await request.poster.post(where, card, f"challenge {offered.id}")
        await request.tell("challenge.posted", link=Link(where, message_id))
        return message_id
    await answering.withdraw(request.services, request.caller, offered.id)
    raise Refusal(Cause.NOT_POSTED)


@on_tap
async def accept(request: Request, tap: taps.Accept) -> None:
    assert request.reply.tapped is not None
    await _begin(request, tap.match_id, request.reply.tapped.id)


@on_tap
async def take_up(request: Request, tap: TakeUp) -> None:
    await _begin(request, tap.challenge_id)


async def _begin(request: Request, match_id: int, message_id: int | None = None) -> None:
    reply = request.reply
    table = await seeking.take_up(request.services, request.caller, match_id, message_id)
    if isinstance(table, Challenge):
        if reply.tapped and reply.tapped.id == table.message_id:
            # The ping is about to replace this message. It stays only where the bot cannot post.
            with suppress(*SEND_ERRORS):
                await reply.edit(challenge_card(request.wording(table.place.language), table))
        else:
            await request.tell("refusal.awaiting_ready", player=table.challenger)
    elif table.place.where == request.where:
        await request.boards.show(table, reply)
    elif reply.tapped and reply.tapped.id == message_id:
        await reply.edit(accepted_card(table))
    elif reply.on_private_message and message_id is None:
        wording, channel_id = await request.own_wording(), table.place.channel_id
        await reply.edit(Card(wording.say("seek.begun", other=table.sides[0], channel=channel_id)))
    elif not reply.has_message:
        await request.tell("challenge.playing_in", channel=table.place.channel_id)


@on_tap
async def close_challenge(request: Request, tap: taps.Decline | taps.Withdraw) -> None:
    close = answering.decline if isinstance(tap, taps.Decline) else answering.withdraw
    closed = await close(request.services, request.caller, tap.match_id)
    card = challenge_card(request.wording(closed.place.language), closed)
    await request.reply.edit(_with_forgetting(request, closed, card))


def _with_forgetting(request: Request, challenge: Challenge, card: Card) -> Card:
    """Whoever is challenged is stored, but may have no `/forget` and never see a board's More."""
    if request.venue is Venue.HOME_SERVER or not isinstance(challenge.opponent, Player):
        return card
    button = forget_button(request.wording(challenge.place.language))
    return replace(card, rows=[*card.rows, [button]])
