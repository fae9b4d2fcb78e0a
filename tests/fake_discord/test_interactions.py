import asyncio
import io

import discord
import pytest

from .attachments import Upload
from .errors import Impossible, NoAnswer

USERS = discord.AllowedMentions(users=True)


class Step(discord.ui.DynamicItem[discord.ui.Button], template=r"step:(?P<number>\d+)"):
    def __init__(self, number):
        super().__init__(discord.ui.Button(label=f"Step {number}", custom_id=f"step:{number}"))
        self.number = number

    @classmethod
    async def from_custom_id(cls, interaction, item, match):
        return cls(int(match["number"]))

    async def callback(self, interaction):
        following = view_of(Step(self.number + 1))
        await interaction.response.edit_message(content=f"took {self.number}", view=following)


def view_of(*items):
    view = discord.ui.View(timeout=None)
    for item in items:
        view.add_item(item)
    return view


async def test_a_reply_is_recorded(table):
    reply, seen = await table.move()
    file = discord.File(io.BytesIO(b"\r\n--png\r\n"), "board.png", description="A board")
    sent = await seen.response.send_message(
        f"{table.bob.mention} to move, not {table.alice.mention}",
        file=file,
        allowed_mentions=discord.AllowedMentions(users=[discord.Object(table.bob.id)]),
    )
    message = await reply.shown()
    assert table.channel.messages == reply.messages == [message]
    assert (sent.message_id, message.pinged) == (message.id, {table.bob.id})
    [board] = message.attachments
    assert (board.filename, board.description) == ("board.png", "A board")
    assert board.data == await sent.resource.attachments[0].read() == b"\r\n--png\r\n"
    assert not reply.deferred and 0 < reply.latency < 3
    assert abs((discord.utils.utcnow() - seen.created_at).total_seconds()) < 3
    assert seen.app_permissions.value == 309237763072


async def test_options_reach_the_bot(table):
    options = {"opponent": table.bob, "length": 5, "cube": True, "file": Upload("a b.mat", b"1)")}
    await table.alice.command(table.channel, "challenge", wait=False, **options)
    given = (await table.client.take()).namespace
    assert (given.opponent.display_name, given.length, given.cube) == ("Bob", 5, True)
    assert await given.file.read() == b"1)"

    admin = table.guild.member("Uxía", locale="es-ES", manage_server=True)
    await admin.command(table.channel, "admin language", code="gl", wait=False)
    seen = await table.client.take()
    assert (seen.command.qualified_name, seen.namespace.code) == ("admin language", "gl")
    assert seen.permissions.manage_guild and seen.locale.value == "es-ES"


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("dance", {}),
        ("admin", {}),
        ("move", {}),
        ("move", {"play": 1}),
        ("move", {"play": "13/7", "speed": 1}),
        ("challenge", {"length": 26}),
        ("challenge", {"length": True}),
        ("admin language", {"code": "fr"}),
    ],
)
async def test_a_person_cannot_send_what_is_not_registered(table, name, options):
    with pytest.raises(Impossible):
        await table.alice.command(table.channel, name, **options)


async def test_autocomplete(table):
    assert await table.alice.autocomplete(table.channel, "move", play="13") == [("13/7", "13/7")]


@pytest.mark.parametrize(
    ("answer_type", "choices", "violation"),
    [
        (5, [], "cannot be answered with type 5"),
        (8, [{"name": "a", "value": "a"}] * 26, "list of choices"),
        (8, [{"name": "a" * 101, "value": "a"}], "choice's name"),
        (8, [{"name": "a", "value": "a" * 101}], "choice's value"),
        (8, [{"name": "a", "value": 1}], "wrong type"),
    ],
)
async def test_autocomplete_limits(unvalidated, answer_type, choices, violation):
    table = unvalidated
    typing = await table.alice.autocomplete(table.channel, "move", play="by hand", wait=False)
    path = f"/interactions/{typing.id}/{typing.token}/callback"
    body = {"type": answer_type, "data": {"choices": choices}}
    await table.refused(table.send("POST", path, body), 50035, violation)


async def test_a_stale_tap_reaches_its_dynamic_item(table):
    table.client.add_dynamic_items(Step)
    await table.outlet.send("go", view=view_of(Step(1)))
    [message] = table.channel.messages
    old = message.button("Step 1")
    await table.alice.click(message, "Step 1")
    await table.alice.click(message, "Step 2")
    with pytest.raises(Impossible):
        await table.alice.click(message, "Step 1")
    reply = await table.alice.click(message, old)
    assert (reply.message, reply.messages) == (message, [])
    assert (message.content, message.edits) == ("took 1", 3)


async def test_a_private_menu_is_for_one_person(table):
    reply, seen = await table.move()
    menu = discord.ui.Select(options=[discord.SelectOption(label="Oak", value="oak")])
    await seen.response.send_message(view=view_of(menu), ephemeral=True)
    assert reply.message.ephemeral and table.channel.messages == []
    with pytest.raises(Impossible):
        await table.bob.choose(reply.message, "Oak")
    await table.refused(table.outlet.fetch_message(reply.message.id), 10008)

    choice = await table.alice.choose(reply.message, "Oak", wait=False)
    seen = await table.client.take()
    assert seen.data["values"] == ["oak"]
    await seen.response.defer()
    assert choice.deferred and choice.message is None
    await seen.edit_original_response(content="Oak it is", view=None)
    assert await choice.shown() is reply.message and reply.message.menus == []


async def test_the_first_follow_up_after_thinking_is_an_edit(table):
    reply, seen = await table.move()
    await seen.response.defer()
    assert reply.deferred and reply.message.loading
    await seen.followup.send(table.bob.mention, ephemeral=True, allowed_mentions=USERS)
    sent = await seen.followup.send(table.bob.mention, allowed_mentions=USERS)
    first, second = reply.messages
    assert (first.ephemeral, first.pinged, second.pinged) == (False, set(), {table.bob.id})

    await sent.edit(content=table.alice.mention, allowed_mentions=USERS)
    assert (await seen.followup.fetch_message(sent.id)).content == table.alice.mention
    assert second.pinged == {table.bob.id}
    await seen.delete_original_response()
    assert table.channel.messages == [second]
    await table.refused(seen.original_response(), 10008)


async def test_a_second_answer_is_a_violation_unless_the_event_came_twice(table):
    reply, seen = await table.move()
    await seen.response.send_message("once")
    again = discord.InteractionResponse(seen).send_message("twice")
    await table.refused(again, 40060, "answered twice")

    redelivery = asyncio.create_task(reply.redeliver())
    await table.refused((await table.client.take()).response.send_message("twice"), 40060)
    assert await redelivery


async def test_a_late_answer(table):
    reply, seen = await table.move()
    reply.backdate(3)
    with pytest.raises(NoAnswer, match="/move by Alice"):
        await reply.answered()
    await table.refused(seen.response.send_message("late"), 10062, "answered late")


async def test_a_token_works_from_the_answer_until_it_expires(table):
    reply, seen = await table.move()
    await table.refused(seen.followup.send("early"), 10015, "before any answer")
    await seen.response.send_message("now")
    table.fake.expire_tokens()
    await table.refused(seen.followup.send("unlucky"), 50027)
    reply.backdate(15 * 60)
    await table.refused(seen.followup.send("late"), 50027, "after 15 minutes")
