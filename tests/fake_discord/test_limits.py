import io

import discord
import pytest

from .attachments import SIZE_LIMIT
from .conftest import seated
from .schema import SPEC


def button(custom_id="b", **fields):
    return {"type": 2, "style": 1, "label": "Go", "custom_id": custom_id} | fields


def menu(*values, **fields):
    options = [{"label": "Pick", "value": str(value)} | fields for value in values]
    return {"type": 3, "custom_id": "m", "options": options}


def rows(*contents):
    return {"components": [{"type": 1, "components": list(row)} for row in contents]}


def option(name="o", **fields):
    return {"type": 3, "name": name, "description": "d"} | fields


def file(name="a.png", data=b"png", **fields):
    return discord.File(io.BytesIO(data), name, **fields)


def post(table, body):
    quiet = {"content": "hi", "allowed_mentions": {"parse": []}}
    return table.send("POST", f"/channels/{table.channel.id}/messages", quiet | body)


BAD_MESSAGES = {
    "content has length 2001": {"content": "a" * 2001},
    "list of rows": rows(*([button(str(n))] for n in range(6))),
    "a row has length 6": rows([button(str(n)) for n in range(6)]),
    "a row has length 0": rows([]),
    "custom_id has length 101": rows([button("a" * 101)]),
    "custom_id 'b' is repeated": rows([button()], [button()]),
    "button's label": rows([button(label="a" * 81)]),
    "needs a label": rows([button(label=None)]),
    "not an emoji": rows([button(emoji={"name": "⚂"})]),
    "link button": rows([button(style=5)]),
    "alone in its row": rows([menu(1), button()]),
    "list of options": rows([menu(*range(26))]),
    "option value '1' is repeated": rows([menu(1, 1)]),
    "option's label": rows([menu(1, label="a" * 101)]),
    "more defaults": rows([menu(1, 2, default=True)]),
    "nonce": {"nonce": "1" * 26},
    "text of the embeds": {"embeds": [{"description": "a" * 3001}] * 2},
    "both parses users": {"allowed_mentions": {"parse": ["users"], "users": ["1"]}},
    "neither uploaded": {"attachments": [{"id": 0}]},
    "privately": {"flags": 64},
    "classic components": {"flags": 1 << 15},
}

LONG_CHOICES = [{"name": "n" * 100, "value": "v" * 100}] * 25
BAD_COMMANDS = {
    "name 'Move'": {"name": "Move"},
    "name 'a b'": {"name_localizations": {"es-ES": "a b"}},
    "description has length 0": {"description": ""},
    "description has length 101": {"description_localizations": {"es-ES": "a" * 101}},
    "'gl' is not a Discord locale": {"description_localizations": {"gl": "Xogar"}},
    "list of options": {"options": [option(f"o{n}") for n in range(26)]},
    "option 'o' is repeated": {"options": [option(), option()]},
    "required option after": {"options": [option(), option("p", required=True)]},
    "mixes subcommands": {"options": [option(), option("p", type=1)]},
    "both choices": {"options": [option(choices=LONG_CHOICES, autocomplete=True)]},
    "8000": {"options": [option(name, choices=LONG_CHOICES) for name in "ab"]},
}


@pytest.mark.parametrize("violation", BAD_MESSAGES)
async def test_message_limit(unvalidated, violation):
    await unvalidated.refused(post(unvalidated, BAD_MESSAGES[violation]), 50035, violation)
    assert unvalidated.channel.messages == []


@pytest.mark.parametrize("violation", BAD_COMMANDS)
async def test_command_limit(unvalidated, violation):
    path = f"/applications/{unvalidated.fake.application_id}/commands"
    command = {"name": "move", "description": "Play"} | BAD_COMMANDS[violation]
    await unvalidated.refused(unvalidated.send("PUT", path, [command]), 50035, violation)


async def test_a_message_at_every_limit_is_accepted(table):
    full = [[button(f"{r}{n}" * 50, label="a" * 80) for n in range(5)] for r in range(4)]
    await post(table, {"content": "a" * 2000, "nonce": "1" * 25} | rows(*full, [menu(*range(25))]))
    [message] = table.channel.messages
    assert (len(message.rows), len(message.buttons), len(message.menus[0].options)) == (5, 20, 25)


@pytest.mark.skipif(not SPEC.exists(), reason="Discord's openapi.json is not at hand")
async def test_requests_are_checked_against_openapi(table):
    await table.refused(post(table, {"tts": "yes"}), 50035, "$.tts")
    where = "$.components[0].components[0].style"
    await table.refused(post(table, rows([button(style=9)])), 50035, where)


async def test_a_message_cannot_be_or_become_empty(table):
    await table.refused(table.outlet.send(" "), 50006, "empty")
    sent = await table.outlet.send(file=file())
    await table.refused(sent.edit(attachments=[]), 50006, "empty")
    assert table.channel.messages[0].attachments


async def test_file_limits(unvalidated):
    send, refused = unvalidated.outlet.send, unvalidated.refused
    await refused(send(file=file(description="a" * 1025)), 50035, "alt text")
    await refused(send(file=file(data=bytes(SIZE_LIMIT + 1))), 40005, "10 MiB")
    await refused(send(file=file(data=b"")), 50035, "used up")


async def test_an_edit_keeps_only_the_attachments_it_lists(table):
    sent = await table.outlet.send("hi", files=[file("a"), file("b")])
    [message] = table.channel.messages

    def names():
        return [attachment.filename for attachment in message.attachments]

    await sent.edit(content="no list")
    assert names() == ["a", "b"]
    await sent.edit(attachments=[sent.attachments[1], file("c")])
    assert names() == ["b", "c"]
    await table.refused(sent.attachments[0].read(), 0)

    route = discord.http.Route("PATCH", f"/channels/{table.channel.id}/messages/{sent.id}")
    form = [{"name": "files[0]", "value": b"1", "filename": "d"}]
    await table.client.http.request(route, form=form)
    assert names() == ["b", "c", "d"]


@pytest.mark.parametrize("allowed", [None, {"parse": ["everyone"]}, {"roles": ["1"]}])
async def test_leaving_a_crowd_open_to_pings_is_a_violation(table, allowed):
    await post(table, {"allowed_mentions": allowed})
    assert "could ping @everyone" in table.fake.violations.pop()


async def test_an_unknown_route_is_a_violation(table):
    await table.refused(table.client.fetch_user(1), 0, "no such route")


async def test_the_global_rate_limit():
    async with seated(requests_per_second=10) as table:
        for _ in range(11):
            await table.outlet.send("hi")
        assert "more than 10 requests" in table.fake.violations[0]
        table.fake.violations.clear()
