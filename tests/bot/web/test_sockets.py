"""The socket's limits, and what it never carries."""

import json
import random
import socket
import sqlite3
from contextlib import closing

import aiohttp
import pytest

from bot.app.core.rate_limits import Allowance, RateLimits
from bot.rules import actions
from bot.web import sockets
from bot.web.requests import MOST_BYTES, Request
from bot.web.sockets import MESSAGES_AT_ONCE, MOST_BYTES_READ, MOST_SOCKETS_EACH, REFUSED
from tests.bot.web.visiting import text_of
from tests.games import random_action, scripted


@pytest.fixture(autouse=True)
def patience(monkeypatch):
    """These browsers send no heartbeats."""
    monkeypatch.setattr(sockets, "SILENT_SECONDS", 600)


def told(refusal):
    return text_of(refusal["card"]["text"])


async def caught_up(browser, world):
    ref = (await world.table()).ref
    while not browser.table["moment"].startswith(f"{ref.match_id}:{ref.seq}:"):
        await browser.next("table")


async def test_an_oversized_message_is_refused(world, site):
    await world.begin(61)
    alice = await site.visit(world.alice)
    refusal = await alice.act("typed", text="13/7 8/7" + " " * MOST_BYTES)
    assert (refusal["id"], "too long" in told(refusal)) == (1, True)
    assert await alice.act("typed", text=" " * MOST_BYTES_READ) is None
    assert alice.socket.close_code == aiohttp.WSCloseCode.MESSAGE_TOO_BIG
    assert (await world.table()).match.turns_played == 0


async def test_too_fast_a_rate_is_refused(world, site, monkeypatch):
    await world.begin(61)
    texts, pings = await site.visit(world.alice), await site.visit(world.alice)
    monkeypatch.setattr(sockets, "MESSAGES_A_SECOND", 0)
    for _ in range(MESSAGES_AT_ONCE):
        await texts.socket.send_str("ping")
        await pings.socket.ping()
    for browser in (texts, pings):
        assert (await browser.next("refused"))["cause"] == "too_often"
        assert (await browser.next("refused"), browser.socket.close_code) == (None, REFUSED)


async def test_too_many_sockets_are_refused_until_one_closes(world, site, monkeypatch):
    await world.begin(61)
    first, *_, extra = [await site.visit(world.alice) for _ in range(MOST_SOCKETS_EACH + 1)]
    assert "Too many boards" in told(extra.received[0])
    assert (await extra.next("table"), extra.socket.close_code) == (None, REFUSED)
    bob = await site.visit(world.bob)
    await first.socket.close()
    alice = await site.visit(world.alice)
    assert (alice.table["own"], bob.table["own"]) == ("white", "black")

    monkeypatch.setattr(sockets, "MOST_SOCKETS", MOST_SOCKETS_EACH + 1)
    assert (await site.visit(world.carol)).received[0]["cause"] == "too_many_pages"


async def test_a_silent_page_is_dropped(world, site, monkeypatch):
    await world.begin(61)
    alice = await site.visit(world.alice)
    monkeypatch.setattr(sockets, "SILENT_SECONDS", 0.01)
    await alice.socket.send_str("ping")
    assert await alice.next("refused") is None


async def test_a_slow_reader_is_dropped_and_delays_nobody(world, site):
    await world.begin(61, 31)
    alice, bob = await site.visit(world.alice), await site.visit(world.bob)
    window = next(w for w in site.sockets._open if w.sent.user_id == world.alice.id)
    line = alice.socket._conn.transport
    line.pause_reading()
    line.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    unread = site.sockets._open[window].socket._req.transport.get_write_buffer_size
    while unread() < sockets.MOST_BYTES_UNREAD // 2:
        await window.send({"type": "pong", "filler": "x" * 50_000})

    # Her play reaches the other page and the channel, though she has not read its answer.
    play = {"type": "typed", "id": 1, "moment": alice.table["moment"], "text": "13/7 8/7"}
    await alice.socket.send_json(play)
    assert (await bob.next("table"))["mayPlay"]
    await world.eventually(lambda: "13/7 8/7" in world.board.text)

    await window.send({"type": "pong", "filler": "x" * 2 * sockets.MOST_BYTES_UNREAD})
    assert (await bob.act("typed", text="8/5 6/5"))["type"] == "done"
    await world.eventually(lambda: window not in site.sockets._open)


async def test_a_page_shares_the_commands_allowances(world, site):
    await world.begin(61)
    alice = await site.visit(world.alice)
    for _ in range(Allowance.STEPS.value[1] - 2):
        world.services[RateLimits].spend(Allowance.STEPS, world.alice.id)
    await world.more(world.alice)
    assert (await alice.ask("games"))["cause"] == "too_often"
    assert (await alice.open(alice.table["id"]))["cause"] == "too_often"
    world.time.advance(60)
    assert (await alice.ask("games"))["games"]


def malformed(rng, moment):
    """Returns a request that would be obeyed, with one thing wrong in it."""
    odd = [None, True, -1, 2**70, 1.5, "7", "\ud800", "\0", [], [[]], [[13]], {}, {"type": 1}]
    request = rng.choice(
        [
            {"type": "play", "steps": [[13, 6], [8, 1]]},
            {"type": "typed", "text": "13/7 8/7"},
            {"type": "tap", "tap": ":".join(map(str, ["roll", *rng.sample(odd, 2)]))},
        ]
    ) | {"moment": moment}
    name, text = rng.choice(list(request)), json.dumps(request)
    return rng.choice(
        [
            *[json.dumps(request | {name: rng.choice(odd)})] * 3,
            json.dumps({key: value for key, value in request.items() if key != name}),
            json.dumps(request | {"id": rng.choice(odd)}),
            json.dumps({"type": "play", "moment": moment, "steps": [rng.sample(range(40), 2)]}),
            json.dumps(rng.choice(odd)),
            text[: rng.randrange(len(text))],
            "[" * 3000,
            text.encode(),
        ]
    )


async def test_malformed_messages_change_nothing(world, site, monkeypatch):
    monkeypatch.setattr(sockets, "MESSAGES_A_SECOND", 10**9)
    await world.begin(61, 31)
    alice, rng = await site.visit(world.alice), random.Random(1)

    def stored():
        with closing(sqlite3.connect(world.path)) as db:
            tables = "matches", "players", "sign_ins", "visitors"
            return [db.execute(f"SELECT * FROM {name}").fetchall() for name in tables]

    await world.settled()
    before = stored()
    for _ in range(600):
        message = malformed(rng, alice.table["moment"])
        send = alice.socket.send_bytes if isinstance(message, bytes) else alice.socket.send_str
        await send(message)
        assert (await alice.next("refused"))["cause"] != "failed", message
    for kind, request in Request.KINDS.items():
        if fields := dict.fromkeys(request.__dataclass_fields__, 1.5):
            assert (await alice.ask(kind, **fields))["cause"] == "unreadable_message"
    assert stored() == before
    assert (await alice.act("typed", text="13/7 8/7"))["type"] == "done"


async def test_no_page_is_sent_the_dice_secret_before_the_end(world, site):
    world.use_dice(None)
    await world.begin(cube=False)
    pages = [await site.visit(member) for member in (world.alice, world.bob, world.carol)]
    for _ in range(6):
        table = await world.table()
        mover = pages[table.match.actor]
        await caught_up(mover, world)
        move = random_action(table.match, world.rng, 0, 0)
        assert isinstance(move, actions.Move)
        await mover.act("typed", text=move.play)
    for page in pages:
        await page.open(table.id)
        await caught_up(page, world)
        assert table.seed.secret.hex() not in str(page.received)


async def test_what_pages_are_sent_does_not_depend_on_the_rolls_to_come(world, site):
    await world.begin(61, 31, cube=True)
    await world.command(world.alice, "move", play="13/7 8/7")

    async def sent():
        pages = [await site.visit(member) for member in (world.alice, world.bob, world.carol)]
        for page in pages:
            await page.ask("games")
        return [page.received for page in pages]

    with_three_one = await sent()
    world.use_dice(scripted(61, 55, 66))
    assert await sent() == with_three_one


async def test_a_private_draft_is_sent_to_nobody(world, site):
    await world.begin(61)
    before = [await site.visit(member) for member in (world.bob, world.carol)]
    await world.tap(world.alice, await world.more(world.alice), "13 8")
    for page, member in zip(before, (world.bob, world.carol), strict=True):
        after = await site.visit(member)
        for each in (page, after):
            await each.ask("games")
        assert after.received == page.received
        assert [each["type"] for each in page.received] == ["table", "done"]


async def test_what_others_are_sent_does_not_depend_on_a_ballot(world, site):
    world.use_dice(scripted(61, 31))
    lobby = (await world.command(world.alice, "team", versus=True)).message
    for member in (world.bob, world.carol):
        await world.click(member, lobby, "Join")
    await world.click(world.alice, lobby, "Start")
    sent = []
    for play in ("13/7 8/7", "24/18 24/23"):
        await world.command(world.alice, "move", play=play)
        pages = [await site.visit(m) for m in (world.alice, world.bob, world.carol, world.admin)]
        sent.append([page.table for page in pages])
    assert [first == second for first, second in zip(*sent, strict=True)] == [False, *[True] * 3]
