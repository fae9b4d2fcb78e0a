"""Holds the database against what the bot sent, and against itself."""

import json
import re
import sqlite3
from collections import defaultdict
from contextlib import suppress
from math import inf, isclose, sqrt

from bot.app.core import codec
from bot.app.matches.terms import Terms
from bot.presenter.taps import Key, Tap
from bot.rules.dice import seeded_dice
from bot.rules.errors import Refusal
from bot.rules.events import Ending, Opened, Rolled, Stalled, evolve
from bot.rules.match import Phase, Seat, Session, Variant
from tests.fake_discord.server import FakeDiscord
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


class WatchedDiscord(FakeDiscord):
    """Notes in `shown` every board that the bot sends, for the audit."""

    def __init__(self, **options):
        super().__init__(**options)
        self.shown = set()

    def record(self, request):
        if board := board_in(request):
            self.shown.add(board)
        super().record(request)


def audit(db, shown, late=()):
    """`late` lists the matches in which someone had already run out of time."""
    problems = [
        f"integrity: {row}" for row in db.execute("PRAGMA integrity_check") if row != ("ok",)
    ]
    problems += [f"foreign key: {row}" for row in db.execute("PRAGMA foreign_key_check")]
    boards = defaultdict(list)
    for match_id, moment, alt in shown:
        boards[match_id].append((moment, alt))
    cursor = db.execute("SELECT * FROM matches WHERE state IS NOT NULL")
    cursor.row_factory = sqlite3.Row
    for row in cursor.fetchall():
        moments, found = _replay(db, row, row["id"] in late)
        found += _audit_results(db, row) + _audit_boards(
            db, row, moments, boards.pop(row["id"], [])
        )
        problems += [f"match {row['id']}: {problem}" for problem in found]
    problems += [f"match {match_id}: it was shown and is not stored" for match_id in boards]
    return problems + _audit_openings(db) + _audit_ratings(db)


def _replay(db, row, was_late):
    """Returns the match at each sequence number of its log, and what is wrong with that log."""
    terms = Terms(
        row["length"],
        bool(row["cube"]),
        variant=Variant(row["variant"]),
        session=row["session"] and Session(row["session"]),
        position=row["position"],
    )
    match, seq, moments, problems = terms.start, 0, {}, []
    log = db.execute("SELECT seq, events FROM log WHERE match_id = ? ORDER BY seq", [row["id"]])
    for seq, entry in log.fetchall():
        for event in codec.read_events([entry]):
            secret = secret_of_roll(row["secret"], row["later_secrets"], match.rolls_drawn)
            dice = seeded_dice(secret, row["mix"])
            if isinstance(event, Opened | Rolled) and event.roll != dice(match.rolls_drawn):
                problems.append(f"a roll at {seq} is not the secret's")
            on_time = isinstance(event, Stalled) or getattr(event, "ending", None) in ON_TIME
            if on_time and not was_late:
                problems.append("a prompt player lost on time")
            match = evolve(match, event)
        moments[seq] = match
    if (seq, match) != (row["seq"], codec.read_match(row["state"])):
        problems.append("its state disagrees with its log")
    return moments, problems


def _audit_results(db, row):
    match = codec.read_match(row["state"])
    sql = "SELECT won FROM results WHERE match_id = ? ORDER BY id"
    winners = [won for (won,) in db.execute(sql, [row["id"]])]
    counts = match.over and not match.cancelled and not row["group_kind"]
    expected = [seat is match.winner for seat in Seat] if counts else []
    return [] if winners == expected else [f"its results are {winners}"]


def _audit_boards(db, row, moments, boards):
    problems = [
        f"a board was shown and is not stored: {alt}"
        for moment, alt in boards
        if moment is None and alt and not any(_describes(alt, each) for each in moments.values())
    ]
    numbered = [(moment, alt) for moment, alt in boards if moment is not None]
    if row["group_kind"] == "chouette":
        return problems + _audit_steps(db, row["id"], list(moments.values()), numbered)
    for seq, alt in numbered:
        if seq not in moments:
            problems.append(f"move {seq} was shown and is not stored")
        elif alt and not _describes(alt, moments[seq]):
            problems.append(f"move {seq} was shown otherwise: {alt}")
    return problems


def _audit_steps(db, match_id, history, boards):
    """A chouette's buttons count steps, which the log lacks. But every move begins a new step.

    So the boards of one step show one moment, and those of a later step show no earlier one.
    """
    problems = []
    sitting = db.execute("SELECT state FROM group_tables WHERE match_id = ?", [match_id]).fetchone()
    last = json.loads(sitting[0])["game"]["step"] if sitting else inf
    for step in sorted({step for step, _ in boards}):
        alts = [alt for each, alt in boards if each == step and alt]
        fits = [all(_describes(alt, match) for alt in alts) for match in history]
        if step > last:
            problems.append(f"step {step} was shown and is not stored")
        elif any(fits):
            history = history[fits.index(True) :]
        else:
            problems.append(f"step {step} was shown otherwise: {alts}")
    return problems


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
