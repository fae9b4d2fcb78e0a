"""Holds the database against what the bot sent, and against itself."""

import re
from collections import defaultdict
from contextlib import suppress
from math import isclose, sqrt

from bot.app.core import codec
from bot.presenter.taps import Key, Tap
from bot.rules.dice import seeded_dice
from bot.rules.errors import Refusal
from bot.rules.events import Ending, Opened, Rolled, Stalled, evolve
from bot.rules.match import Match, Phase, Seat
from tests.faults.restoring import secret_of_roll

ON_TIME = (Ending.TIMED_OUT, Ending.ABANDONED)


def moment_in(custom_ids):
    """The match whose board has these buttons, and its sequence number if one of them holds it."""
    taps = []
    for custom_id in filter(None, custom_ids):
        # A menu's own ID is not a tap.
        with suppress(Refusal):
            taps.append(Tap.read(custom_id))
    if not any(tap.verb in ("view", "rematch") for tap in taps):
        return None
    taps = [tap.pad if isinstance(tap, Key) else tap for tap in taps]
    refs = (tuple(tap.ref) for tap in taps if getattr(tap, "ref", None))
    return next(refs, None) or next((tap.match_id, None) for tap in taps if tap.verb == "view")


def board_in(request):
    """The match, sequence number and alt text of a board that a request tried to show."""
    body = request.json if isinstance(request.json, dict) else {}
    body = body.get("data") or body
    buttons = {
        part["custom_id"]: part
        for row in body.get("components") or []
        for part in row["components"]
        if "custom_id" in part
    }
    ref = moment_in(buttons)
    if ref is None or not body.get("attachments"):
        return None
    draft = any(
        re.fullmatch(r"done:.*:[a-z]\d.*|done:\d+:1:.*", custom_id) for custom_id in buttons
    )
    return *ref, None if draft else body["attachments"][0]["description"]


def audit(db, shown, late=()):
    """`late` lists the matches in which someone had already run out of time."""
    problems = [
        f"integrity: {row}" for row in db.execute("PRAGMA integrity_check") if row != ("ok",)
    ]
    problems += [f"foreign key: {row}" for row in db.execute("PRAGMA foreign_key_check")]
    moments = {}
    sql = """SELECT id, length, cube, secret, later_secrets, mix, seq, state FROM matches
        WHERE state IS NOT NULL"""
    for match_id, length, cube, secret, later, mix, last, state in db.execute(sql).fetchall():
        match, seq = Match(length, bool(cube)), 0
        log = db.execute("SELECT seq, events FROM log WHERE match_id = ? ORDER BY seq", [match_id])
        for seq, entry in log.fetchall():
            for event in codec.read_events([entry]):
                dice = seeded_dice(secret_of_roll(secret, later, match.rolls_drawn), mix)
                if isinstance(event, Opened | Rolled) and event.roll != dice(match.rolls_drawn):
                    problems.append(f"match {match_id}: a roll at {seq} is not the secret's")
                on_time = isinstance(event, Stalled) or getattr(event, "ending", None) in ON_TIME
                if on_time and match_id not in late:
                    problems.append(f"match {match_id}: a prompt player lost on time")
                match = evolve(match, event)
            moments[match_id, seq] = match
        if (seq, match) != (last, codec.read_match(state)):
            problems.append(f"match {match_id}: its state disagrees with its log")
        winners = db.execute(
            "SELECT won FROM results WHERE match_id = ? ORDER BY id", [match_id]
        ).fetchall()
        expected = [] if match.winner is None else [(seat is match.winner,) for seat in Seat]
        if db.execute("SELECT group_kind FROM matches WHERE id = ?", [match_id]).fetchone()[0]:
            expected = []
        if winners != expected:
            problems.append(f"match {match_id}: its results are {winners}")
    # A chouette's buttons count its own steps, so its board may be of any stored moment.
    chouettes = {
        row[0] for row in db.execute("SELECT id FROM matches WHERE group_kind = 'chouette'")
    }
    histories = defaultdict(list)
    for (match_id, _), match in moments.items():
        histories[match_id].append(match)
    for match_id, seq, alt in shown:
        if seq is None or match_id in chouettes:
            if not any(not alt or _describes(alt, match) for match in histories[match_id]):
                problems.append(f"match {match_id}: a board was shown and is not stored: {alt}")
        elif (match_id, seq) not in moments:
            problems.append(f"match {match_id}: move {seq} was shown and is not stored")
        elif alt and not _describes(alt, moments[match_id, seq]):
            problems.append(f"match {match_id}: move {seq} was shown otherwise: {alt}")
    return problems + _audit_openings(db) + _audit_ratings(db)


def _audit_openings(db):
    """A challenge, a fixture and a group's game each have one dice secret, and so one match."""
    sql = """SELECT group_concat(id) FROM matches WHERE state IS NOT NULL
        GROUP BY secret HAVING count(*) > 1
        UNION SELECT group_concat(id) FROM matches WHERE status = 'playing'
        GROUP BY channel_id HAVING count(*) > 1"""
    return [f"matches {ids} are one match opened twice" for (ids,) in db.execute(sql)]


def _describes(alt, match):
    bottom = Seat("numbered for Black" in alt)
    for seat, listed in zip((bottom, bottom.other), re.findall(r"\): (.*?);", alt), strict=True):
        points = {int(point): int(n) for n, point in re.findall(r"(\d+) on (\d+)", listed)}
        own = range(1, 25) if seat is bottom else range(24, 0, -1)
        if tuple(points.get(point, 0) for point in own) != match.checkers(seat)[1:25]:
            return False
    dice = re.search(r"to play ([\d, and]+)\.", alt)
    rolled = match.roll.dice if match.phase is Phase.MOVE else ()
    return tuple(map(int, re.findall(r"\d", dice[1] if dice else ""))) == rolled


def _audit_ratings(db):
    """The FIBS formula again, written apart from the bot's own."""
    rating, experience, wins = defaultdict(lambda: 1500.0), defaultdict(int), defaultdict(int)
    sql = (
        "SELECT player_id, opponent_id, length, stake FROM results WHERE won AND stake != 'nothing'"
    )
    for winner, loser, length, stake in db.execute(f"{sql} ORDER BY id"):
        wins[winner] += 1
        if stake == "rating":
            upset = 1 / (10 ** (abs(rating[winner] - rating[loser]) * sqrt(length) / 2000) + 1)
            share = upset if rating[winner] > rating[loser] else 1 - upset
            for player, sign in ((winner, 1), (loser, -1)):
                boost = max(1, 5 - experience[player] / 100)
                rating[player] += sign * 4 * boost * sqrt(length) * share
                experience[player] += length
    stored = db.execute("SELECT player_id, rating, wins FROM standings WHERE month = ''").fetchall()
    problems = [
        f"player {player}: rated {value} with {won} wins, not {rating[player]} with {wins[player]}"
        for player, value, won in stored
        if not isclose(value, rating[player]) or won != wins[player]
    ]
    missing = set(wins) - {row[0] for row in stored}
    return problems + [f"player {player}: has wins and no standing" for player in missing]
