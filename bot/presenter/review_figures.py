"""A review's PR and luck in words, for its summary, its export and the match's result.

Luck is told in winning chances for a match, and in equity for money.
"""

from collections.abc import Sequence

from bot.app.core.parties import Party
from bot.app.matches.table import Table
from bot.engine.reviews import Review
from bot.presenter.cards import lines
from bot.presenter.wording import Wording
from bot.presenter.wording.figures import signed


def pr_text(pr: float | None) -> str:
    return "–" if pr is None else f"{pr:.1f}"


def overall_lines(
    wording: Wording, players: Sequence[Party], review: Review, is_match: bool
) -> list[str]:
    """Returns a line for each player, with their PR and luck."""
    lucks = luck_figures(review, is_match)
    return [
        wording.say("review.overall", player=player, pr=pr_text(played.ratings["pr"]), luck=luck)
        for player, played, luck in zip(players, review.players, lucks, strict=True)
    ]


def result_notes(wording: Wording, table: Table, review: Review) -> str:
    """Returns what a match's result gains once the match has been reviewed."""
    told = overall_lines(wording, table.sides, review, table.match.length > 0)
    return lines(*told, wording.say("review.on_result"))


def luck_figures(review: Review, is_match: bool) -> list[str]:
    """Returns each player's figure, or dashes where the review has none that can be trusted."""
    if review.lacks_luck(is_match):
        return ["–" for _ in review.players]
    if percents := _percents(review):
        return [f"{signed(each, 1)}%" for each in percents]
    return [signed(each.luck, 2) for each in review.players]


def net_luck(wording: Wording, players: Sequence[Party], review: Review) -> list[str]:
    """Returns the line that says whom the dice favoured in a match, and none for money."""
    if not (percents := _percents(review)):
        return []
    net = percents[0] - percents[1]
    if not net:
        return [wording.say("review.luck_even")]
    return [wording.say("review.luck_net", player=players[net < 0], luck=f"{abs(net):.1f}%")]


def about_luck(wording: Wording, review: Review) -> str:
    key = "review.about_match_luck" if _percents(review) else "review.about_luck"
    return wording.say(key, depth=review.depth)


def _percents(review: Review) -> list[float]:
    """Returns each player's luck rounded as it is shown, so that the net figure adds up."""
    found = (each.match_luck for each in review.players)
    return [round(100 * each, 1) or 0.0 for each in found if each is not None]
