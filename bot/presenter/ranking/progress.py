"""A player's PR: its average, where it is lost, and its graph."""

from dataclasses import replace
from math import ceil

from bot.app.core.parties import Party
from bot.app.ranking.profiles import AVERAGED, Progress
from bot.engine.reviews import Area
from bot.presenter.cards import Accent, Card, Panel, lines, paragraphs, small
from bot.presenter.wording import Family, Wording
from render.charts.chart import Chart

AREA = Family("area.", Area)


def progress_lines(wording: Wording, progress: Progress) -> list[str]:
    if progress.pr is None:
        return []
    told = [wording.say("profile.pr", pr=f"{progress.pr:.1f}", n=progress.reviewed)]
    for area, part in progress.areas.items():
        figures = {"pr": f"{part.pr:.1f}", "share": f"{part.share:.0%}"}
        told.append(small(wording.say("profile.area", area=wording.say(AREA[area]), **figures)))
    if older := progress.reviewed - progress.split:
        told.append(small(wording.say("profile.older", n=older)))
    return told


def has_graph(wording: Wording, progress: Progress) -> bool:
    return len(progress.over_time) > 1 and wording.can_attach


def with_graph(wording: Wording, card: Card, progress: Progress, viewer: Party) -> Card:
    if not has_graph(wording, progress):
        return card
    values = progress.over_time
    # The scale has four steps, and each is a whole number.
    top = 4 * max(ceil(max(values) / 4), 1)
    title = wording.say("profile.pr_chart", n=min(AVERAGED, progress.reviewed))
    chart = Chart(tuple(values), title, 0, (0, top), theme=viewer.settings.theme)
    first, last, low, high = (f"{v:.1f}" for v in (values[0], values[-1], min(values), max(values)))
    alt = wording.say("profile.pr_alt", first=first, last=last, low=low, high=high)
    return replace(card, picture=chart, alt=alt)


def pr_card(wording: Wording, progress: Progress, viewer: Party) -> Card:
    told = lines(*progress_lines(wording, progress)) or wording.say("profile.no_pr")
    panel = Panel(Accent.QUIET, paragraphs(told, wording.say("review.about_pr")))
    card = Card(wording.say("profile.title", player=progress.player), panel=panel)
    return with_graph(wording, card, progress, viewer)
