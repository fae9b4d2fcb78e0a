"""A review's luck, and what it had to leave out of a record, in words.

Luck is told in winning chances for a match, and in equity for money.
"""

from collections.abc import Sequence

from bot.app.core.parties import Party
from bot.engine.reviews import Review
from bot.presenter.wording import Wording
from bot.presenter.wording.catalogue import Family
from bot.presenter.wording.figures import signed
from bot.records.record import Remark, RemarkKind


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


MOST_SHOWN = 5

REMARK = Family("remark.", RemarkKind)

BEAVERS = (RemarkKind.BEAVER, RemarkKind.RACCOON)


def remark_lines(wording: Wording, remarks: Sequence[Remark]) -> list[str]:
    """Returns as many remarks as fit beside a review, with the many beavers last."""
    shown = sorted(remarks, key=lambda remark: remark.kind in BEAVERS)[:MOST_SHOWN]
    lines = [_line(wording, remark) for remark in shown]
    if rest := len(remarks) - len(shown):
        lines.append(wording.say("remarks.more", n=rest))
    return lines


def _line(wording: Wording, remark: Remark) -> str:
    if remark.line:
        place = wording.say("remarks.line", game=remark.game, move=remark.move, line=remark.line)
    else:
        place = wording.say("remarks.move", game=remark.game, move=remark.move)
    return wording.say(REMARK[remark.kind], place=place, text=f"`{remark.text}`")
