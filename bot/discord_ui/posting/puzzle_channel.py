"""Posts a server's daily puzzle."""

from bot.app.puzzles import posts
from bot.app.services import Services
from bot.discord_ui.posting.poster import Poster
from bot.discord_ui.send_errors import NotPosted
from bot.presenter.puzzles.cards import post_card
from bot.presenter.wording import Wording
from bot.rules.errors import Refusal


async def post_puzzle(services: Services, poster: Poster, server_id: int) -> None:
    """It waits while the bot may not post or has no engine. A refusal costs that day's post."""
    if (where := await posts.channel(services, server_id)) is None:
        return
    # Before the puzzle is opened: one that nobody could see would break every streak.
    if not poster.may_post(where):
        await posts.put_off(services, server_id)
        return
    try:
        if (post := await posts.read(services, server_id)) is None:
            return
        if not post.daily.posted:
            wording = Wording(post.server.language, can_attach=poster.may_attach(post.where))
            await poster.post(post.where, post_card(wording, post), f"puzzle {post.daily.id}")
    except Refusal:
        await posts.put_off(services, server_id)
    except NotPosted as failure:
        await (posts.skip_today if failure.permanent else posts.put_off)(services, server_id)
    else:
        await posts.posted(services, post)
