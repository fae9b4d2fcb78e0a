"""The background work of the daily puzzle."""

from functools import partial
from typing import Any

from bot.app.puzzles import posts, preparing
from bot.app.services import Services
from bot.discord_ui.gateway.background import Duty
from bot.discord_ui.posting.poster import Poster
from bot.discord_ui.posting.puzzle_channel import post_puzzle


def puzzle_duties(services: Services, poster: Poster) -> list[Duty[Any]]:
    return [
        Duty(
            "post puzzle of server",
            partial(posts.due, services),
            partial(post_puzzle, services, poster),
            partial(posts.skip_today, services),
            at_once=4,
        ),
        # One at a time leaves the other worker free for a review.
        Duty(
            "prepare puzzle of server",
            partial(preparing.due, services),
            partial(preparing.prepare_ahead, services),
            partial(preparing.put_off, services),
            at_once=1,
        ),
    ]
