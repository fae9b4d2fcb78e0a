"""A whole tournament between computer players, with no Discord, database or engine."""

from dataclasses import replace
from itertools import product
from random import Random

from bot.app.core.parties import Party
from bot.app.tournaments.overview import Sheet
from bot.rules import actions, racing, referee
from bot.rules.dice import Dice, seeded_dice
from bot.rules.match import Match, Seat
from bot.rules.plays import Play, legal_plays
from bot.rules.position import BAR, pips, rearmost
from bot.tournaments.competition import Competition, Format, Kind, Pairing, Result
from bot.tournaments.draw import draw
from bot.tournaments.formats import next_pairings

_NAMES = (
    "Ada", "Brais", "Chen", "Dara", "Elif", "Farid", "Greta", "Hugo", "Inés", "Jonas", "Kofi",
    "Lena", "Mateo", "Nikos", "Omar", "Priya", "Quinn", "Rosa", "Sami", "Tomás", "Uxía", "Vera",
    "Wanda", "Xoán", "Yuki", "Zoe", "Amir", "Bea", "Cem", "Dina", "Emil", "Freya",
)  # fmt: skip
_SUFFIXES = ("", *(f" {initial}." for initial in "BCDFGLM"))


def play_event(name: str, format: Format, players: int, seed: int) -> Sheet:
    """Every match is to one point. The same seed gives the same event."""
    secret, ids = Random(seed).randbytes(32), range(1, players + 1)
    names = (first + suffix for suffix, first in product(_SUFFIXES, _NAMES))
    parties = {entrant: Party(name=next(names)) for entrant in ids}
    competition = Competition(format, draw(format, ids, None, secret), secret=secret)
    while due := next_pairings(competition):
        played = (_settled(pairing, secret) for pairing in due)
        competition = replace(competition, pairings=(*competition.pairings, *played))
    return Sheet(name, competition, parties)


def _settled(pairing: Pairing, secret: bytes) -> Pairing:
    if pairing.result:
        return pairing
    assert pairing.second is not None
    winner = _play_match(seeded_dice(secret, ":".join(map(str, pairing.slot))))
    entrant = (pairing.first, pairing.second)[winner]
    return replace(pairing, result=Result(Kind.PLAYED, entrant, winner.put((0, 0), 1)))


def _play_match(dice: Dice) -> Seat:
    match, _ = referee.begin(Match(1, has_cube=False), dice)
    # With no cube the referee rolls, so the only choices are plays.
    while not match.over:
        assert match.roll is not None
        plays = legal_plays(match.position, match.roll)
        play = max(plays, key=_merit) if match.position.has_contact else racing.choose(plays)
        move = actions.Move(tuple((step.start, step.die) for step in play.steps))
        match, _ = referee.apply(match, match.turn, move, dice)
    return max(Seat, key=lambda seat: match.score[seat])


def _merit(play: Play) -> int:
    """A beginner's rule: hit, make points, and leave no blot where the opponent has yet to pass."""
    mine, theirs = play.result
    exposed = mine[BAR - rearmost(theirs) + 1 : BAR].count(1)
    return pips(theirs) + 3 * sum(count > 1 for count in mine[1:BAR]) - 4 * exposed
