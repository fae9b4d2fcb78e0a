"""Tournaments with made-up results."""

from dataclasses import replace

from bot.app.core.parties import Player
from bot.app.tournaments.overview import Sheet
from bot.tournaments.competition import Competition, Kind, Result
from bot.tournaments.draw import draw
from bot.tournaments.formats import next_pairings


def lower_id_wins(pairing):
    first_wins = pairing.first < pairing.second
    return Result(Kind.PLAYED, min(pairing.first, pairing.second), (5, 2) if first_wins else (2, 5))


def forfeited(pairing):
    return Result(Kind.FORFEIT, min(pairing.first, pairing.second))


def nobody_comes(pairing):
    return Result(Kind.DOUBLE_FORFEIT, None)


def sheet_of(format, size, decide=lower_id_wins, name="P{}".format, title="Friday"):
    """Entrant N is seed N. It plays on until `decide` leaves every open match without a result."""
    ids = range(1, size + 1)
    competition = Competition(format, draw(format, ids, {n: -n for n in ids}, b""))
    while due := next_pairings(competition):
        settled = (each if each.result else replace(each, result=decide(each)) for each in due)
        competition = replace(competition, pairings=(*competition.pairings, *settled))
    parties = {n: Player(id=n, user_id=n, name=name(n), username=f"user{n}") for n in ids}
    return Sheet(title, competition, parties)


def withdraw(sheet, entrant):
    competition = sheet.competition
    entrants = tuple(replace(each, withdrawn=each.id == entrant) for each in competition.entrants)
    return sheet._replace(competition=replace(competition, entrants=entrants))
