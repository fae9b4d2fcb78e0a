"""What a review had to leave out of a record, in words."""

from collections.abc import Sequence

from bot.presenter.wording import Wording
from bot.presenter.wording.catalogue import Family
from bot.records.record import Remark, RemarkKind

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
