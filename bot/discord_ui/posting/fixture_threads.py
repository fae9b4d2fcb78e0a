"""Looks after each fixture's thread: opening it, its card, its deadlines, and archiving it."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass

from bot.app.services import Services
from bot.app.tournaments.fixtures import deadlines, delivery
from bot.app.tournaments.fixtures.delivery import FixtureView
from bot.app.tournaments.tournament import Delay, Status
from bot.discord_ui.posting.poster import Poster
from bot.discord_ui.send_errors import THREAD_LIMIT, UNKNOWN_MESSAGE, NotPosted
from bot.presenter.tournaments.fixture_cards import fixture_card, thread_name, thread_prefix
from bot.presenter.wording import Wording


@dataclass(frozen=True, slots=True)
class FixtureThreads:
    services: Services
    poster: Poster
    can_hear: Callable[[int], Awaitable[bool]]
    """Whether a tap made in a server would be reaching us."""

    async def open_all(self, tournament_id: int) -> None:
        """One at a time, which leaves most of the bot's requests to other games."""
        unchanged = False
        for fixture_id in await delivery.homeless(self.services, tournament_id):
            view = await delivery.view(self.services, fixture_id)
            if view.tournament.status is not Status.RUNNING:
                return
            if view.fixture.thread_id and not await self.poster.is_closed(view.thread):
                # Its match is parked for want of a permission, and resumes when that is back.
                unchanged = True
            elif view.fixture.is_open and not await self._open(view):
                return
        if unchanged:
            await delivery.delayed(self.services, tournament_id, None)

    async def _open(self, view: FixtureView) -> bool:
        tournament, delay = view.tournament, Delay.NO_PERMISSION
        if self.poster.thread_parent(tournament.where):
            try:
                thread_id = await self.poster.threads.start_alone(
                    tournament.where,
                    thread_name(_wording(view), view),
                    thread_prefix(view.fixture),
                    [user_id for side in view.sides for user_id in side.user_ids],
                )
            except NotPosted as failure:
                if not failure.permanent:
                    await delivery.delayed(self.services, tournament.id, None)
                    return False
                delay = Delay.THREAD_LIMIT if failure.code == THREAD_LIMIT else delay
            else:
                await delivery.housed(self.services, view.fixture.id, thread_id)
                return True
        await delivery.delayed(self.services, tournament.id, delay)
        return False

    async def show(self, fixture_id: int) -> None:
        view = await delivery.view(self.services, fixture_id)
        fixture, card = view.fixture, fixture_card(_wording(view), view)
        if fixture.show_at is None:
            return
        if self.poster.is_forbidden(view.thread):
            await deadlines.put_off(self.services, fixture_id)
            return
        key = f"fixture {fixture.id} {fixture.thread_id} {fixture.revision}"
        try:
            # An edit pings nobody.
            old_id = None if fixture.call else fixture.message_id
            message_id = await self.poster.keep(view.thread, old_id, card, key)
        except NotPosted as failure:
            await self._failed(view, failure)
            return
        await delivery.shown(self.services, fixture, message_id)
        # The card of a match that has begun stays, since its ID is in the dice.
        if fixture.message_id not in (None, message_id) and fixture.match_id is None:
            with suppress(NotPosted):
                await self.poster.delete(view.thread, fixture.message_id or 0)

    async def attend(self, fixture_id: int) -> None:
        """Nobody forfeits unless the card with their Ready button is found in its place."""
        view = await delivery.view(self.services, fixture_id)
        fixture = view.fixture
        if fixture.due_at is None or fixture.due_at > view.now:
            return
        try:
            if not fixture.is_open:
                await self._archive(view)
            elif fixture.is_waiting and self.poster.is_forbidden(view.thread):
                await delivery.card_gone(self.services, fixture_id)
            elif fixture.is_waiting and await self.poster.is_closed(view.thread):
                await delivery.thread_gone(self.services, view.thread.channel_id)
            elif await self.can_hear(view.thread.server_id):
                if fixture.is_waiting:
                    await self.poster.look_at(view.thread, fixture.message_id or 0)
                await deadlines.do_due_work(self.services, fixture)
        except NotPosted as failure:
            await self._failed(view, failure)

    async def _archive(self, view: FixtureView) -> None:
        if not await delivery.may_archive(self.services, view.fixture):
            await deadlines.put_off(self.services, view.fixture.id)
            return
        try:
            await self.poster.threads.archive(view.thread)
        except NotPosted as failure:
            if not failure.permanent:
                raise
        await delivery.archived(self.services, view.fixture)

    async def _failed(self, view: FixtureView, failure: NotPosted) -> None:
        if failure.channel_closed:
            await delivery.thread_gone(self.services, view.thread.channel_id)
        elif failure.code == UNKNOWN_MESSAGE:
            await delivery.card_gone(self.services, view.fixture.id)
        else:
            await deadlines.put_off(self.services, view.fixture.id, for_long=failure.permanent)


def _wording(view: FixtureView) -> Wording:
    return Wording(view.server.language)
