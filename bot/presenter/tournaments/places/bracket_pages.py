"""A knockout's bracket and its consolation, a page at a time."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from bot.app.tournaments.overview import Sheet
from bot.presenter.cards import lines, small
from bot.presenter.tournaments.names import Names, name_within_stage
from bot.presenter.tournaments.places.bracket_parts import Branch, Part, parts_of
from bot.presenter.wording import Family, Wording
from bot.tournaments import history
from bot.tournaments.brackets import Node, Side, Vacancy, layout
from bot.tournaments.competition import CONSOLATION, MAIN, Kind
from bot.tournaments.formats import champions
from render.charts.bracket import Box, Bracket, Line

STAGE = Family("stage.", (MAIN, CONSOLATION))

_WON = {
    Kind.PLAYED: "standings.beat",
    Kind.ADJUDICATED: "standings.beat_by_ruling",
    Kind.FORFEIT: "standings.beat_by_forfeit",
}


@dataclass(frozen=True, slots=True)
class BracketPage:
    wording: Wording
    sheet: Sheet
    own: int | None
    part: Part
    withdrawn: frozenset[int]

    @property
    def heading(self) -> str:
        return self.wording.plain(STAGE[self.part.stage])

    def text(self, names: Names) -> str:
        known = [place for place in self.part.places() if _entrants(place)]
        told = []
        for number, places in groupby(known, lambda place: place.slot.round):
            told.append(small(self._round_name(number)))
            for place in places:
                line = self.tell(names, place)
                is_own = self.own in _entrants(place)
                told.append(self.wording.say("standings.own", row=line) if is_own else line)
        return lines(*told) or self.wording.say("standings.nobody_yet")

    def picture(self, subtitle: str, theme: str) -> Bracket:
        heads = tuple(map(self._round_name, self.part.rounds))
        boxes = tuple(map(self._box, self.part.branches))
        return Bracket(self.sheet.name, subtitle, heads, boxes, theme)

    def _round_name(self, number: int) -> str:
        return name_within_stage(self.wording, self.part.stage, number, self.part.last_round)

    def tell(self, names: Names, place: Node) -> str:
        say, result, entrants = self.wording.say, place.result, _entrants(place)
        # The winner first.
        entrants.sort(key=lambda entrant: entrant != place.winner)
        first, *others = (self._written(names, place, entrant) for entrant in entrants)
        if not others:
            waiting = Vacancy.UNKNOWN in (place.first, place.second)
            return say("standings.waiting" if waiting else "standings.has_bye", player=first)
        if result is None:
            return say("standings.playing", first=first, second=others[0])
        if result.winner is None:
            return say("standings.both_forfeited", first=first, second=others[0])
        score = "–".join(self._score(place, entrant) for entrant in entrants)
        return say(_WON[result.kind], winner=first, loser=others[0], score=score.strip("–")).strip()

    def _written(self, names: Names, place: Node, entrant: int) -> str:
        name = names.bold(entrant) if entrant == place.winner else names.written(entrant)
        if entrant in self.withdrawn and entrant != place.winner:
            return f"{name} ({self.wording.say('standings.withdrew')})"
        return name

    def _box(self, branch: Branch) -> Box:
        place = branch.place
        sides = self._line(place, place.first), self._line(place, place.second)
        column = self.part.rounds.index(place.slot.round)
        return Box(column, sides, tuple(map(self._box, branch.fed_by)))

    def _line(self, place: Node, side: Side) -> Line:
        if isinstance(side, Vacancy):
            return (
                Line(note=self.wording.plain("standings.bye")) if side is Vacancy.EMPTY else Line()
            )
        return Line(
            Names(self.wording, self.sheet).drawn(side),
            score=self._score(place, side),
            won=side == place.winner,
            lost=place.result is not None and side != place.winner,
            marked=side == self.own,
            struck=side in self.withdrawn,
        )

    def _score(self, place: Node, entrant: int) -> str:
        result = place.result
        if result is None:
            return ""
        if result.kind in (Kind.FORFEIT, Kind.DOUBLE_FORFEIT):
            return "" if entrant == result.winner else self.wording.plain("standings.forfeit_mark")
        # A ruling can go against the score.
        if result.kind is not Kind.PLAYED or not any(result.points):
            return ""
        return str(result.points[entrant != place.first])


def bracket_pages(wording: Wording, sheet: Sheet, own: int | None) -> tuple[list[BracketPage], int]:
    """Returns the pages, and the index of the one with the reader's latest match or the final."""
    competition = sheet.competition
    parts = [part for stage in STAGE for part in parts_of(layout(competition, stage))]
    withdrawn = frozenset(history.withdrawn(competition))
    pages = [BracketPage(wording, sheet, own, part, withdrawn) for part in parts]
    for wanted in ({own}, set(champions(competition))):
        found = [
            (part.stage == CONSOLATION, place.slot.round, at)
            for at, part in enumerate(parts)
            for place in part.places()
            if wanted.intersection(_entrants(place))
        ]
        if found:
            return pages, max(found)[-1]
    return pages, 0


def liveliest(pages: Sequence[BracketPage]) -> int:
    """Returns the index of the page that matters most to an onlooker.

    That is the page with the final, while it has an open match and again at the end. Otherwise it
    is the one with the most open matches, in the main bracket if that has any.
    """

    def open_matches(at: int) -> int:
        return sum(
            len(_entrants(each)) == 2 and not each.result for each in pages[at].part.places()
        )

    main = [at for at, page in enumerate(pages) if page.part.stage == MAIN]
    last = main[-1] if main else 0
    if open_matches(last):
        return last
    busy = [at for at in range(len(pages)) if open_matches(at)]
    return max(busy, key=lambda at: (at in main, open_matches(at)), default=last)


def final_result(wording: Wording, sheet: Sheet) -> str:
    """Returns the line that tells how the main bracket's final went."""
    rounds = layout(sheet.competition, MAIN)
    page = BracketPage(wording, sheet, None, [*parts_of(rounds)][-1], frozenset())
    return page.tell(Names(wording, sheet), rounds[-1][0])


def _entrants(place: Node) -> list[int]:
    return [side for side in (place.first, place.second) if isinstance(side, int)]
