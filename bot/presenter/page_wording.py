"""The words of a page, where no slash command can be typed."""

from bot.presenter.wording import Wording

ON_A_PAGE = {
    "confirm.or_less": "on_page.or_less",
    "refusal.answer_double": "on_page.answer_double",
    "refusal.bad_draft": "on_page.bad_draft",
    "refusal.gone": "on_page.gone",
    "refusal.match_over": "on_page.match_over",
    "refusal.not_seen": "on_page.moved_on",
    "refusal.old_board": "on_page.moved_on",
    "refusal.resign_higher": "on_page.resign_higher",
    "refusal.roll_first": "on_page.roll_first",
    "refusal.unknown_control": "refusal.unreadable_message",
    "reply.failed": "on_page.failed",
    "typed.over": "on_page.over",
}
"""The messages that name a command, and what a page says in their place."""


class PageWording(Wording):
    def say(self, key: str, **facts: object) -> str:
        return super().say(ON_A_PAGE.get(key, key), **facts)
