"""The background work of tournaments."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from bot.app.services import Services
from bot.app.tournaments import advancing, announcements, card_delivery
from bot.app.tournaments.fixtures import deadlines, delivery
from bot.discord_ui.gateway.background import Duty
from bot.discord_ui.posting import event_channel
from bot.discord_ui.posting.fixture_threads import FixtureThreads
from bot.discord_ui.posting.poster import Poster


def tournament_duties(
    services: Services, poster: Poster, can_hear: Callable[[int], Awaitable[bool]]
) -> list[Duty[Any]]:
    threads = FixtureThreads(services, poster, can_hear)
    event_aside = partial(advancing.set_aside, services)
    fixture_aside = partial(deadlines.put_off, services)
    return [
        Duty(
            "advance event",
            partial(advancing.due, services),
            partial(advancing.advance, services),
            event_aside,
            at_once=1,
        ),
        Duty(
            "show event",
            partial(card_delivery.behind, services),
            partial(event_channel.show_card, services, poster),
            event_aside,
            at_once=4,
        ),
        Duty(
            "announce",
            partial(announcements.due, services),
            partial(event_channel.announce, services, poster),
            partial(announcements.remove, services),
            at_once=4,
        ),
        Duty(
            "open threads of event",
            partial(delivery.short_of_threads, services),
            threads.open_all,
            event_aside,
        ),
        Duty("show fixture", partial(delivery.behind, services), threads.show, fixture_aside, 4),
        Duty(
            "attend to fixture", partial(deadlines.due, services), threads.attend, fixture_aside, 4
        ),
    ]
