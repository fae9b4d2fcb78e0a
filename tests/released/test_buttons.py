"""Each kind of button that the release posted still does what it did, on its database."""

import pytest

from tests.marks import needs_engine
from tests.released.restoring import SAVED, restore

# The button's ID, who taps it, and words in what the bot then shows.
TAPS = [
    ("accept:7", "Bob", "won the opening roll"),
    ("decline:7", "Bob", "declined the challenge"),
    ("withdraw:7", "Alice", "withdrew their challenge"),
    ("rematch:1:13", "Bob", "challenges you"),
    ("step:2:11:z5", "Alice", "`bar/20` so far"),
    ("step:6:10:y4", "Bob", "not your turn"),
    ("step:19:1:n5", "Alice", "`13/8` so far"),
    ("play:2:11:z5s1", "Alice", "`bar→5 7→8"),
    ("roll:3:8", "Alice", "play **"),
    ("ask_double:3:8", "Alice", "Double the game to 2 points?"),
    ("double:3:8", "Alice", "doubles, offering"),
    ("take:4:11", "Bob", "took the double"),
    ("ask_pass:4:11", "Bob", "Pass the double?"),
    ("pass:4:11", "Bob", "passed the double"),
    ("ask_resign:3:8", "Alice", "Give up this game?"),
    ("resign:3:8:1", "Alice", "offers to resign a single game"),
    ("resign:3:8:2", "Alice", "offers to resign a gammon"),
    ("resign:3:8:3", "Alice", "resigned a backgammon"),
    ("agree:5:16", "Bob", "resigned a single game"),
    ("play_on:5:16", "Bob", "declined the resignation"),
    ("cancel:3:8", "Alice", "Nothing has changed"),
    ("cancel", "Carol", "Nothing has changed"),
    ("view:3:8", "Bob", "from your side"),
    ("claim:6:10", "Bob", "**Bob** wins the match"),
    ("error:1:1", "Alice", "which cost 0.518"),
    ("rules:hitting", "Alice", "A checker alone on a point"),
    ("set:quick:quick", "Alice", "Tapping: Quick"),
    ("set:theme:contrast", "Alice", "Theme: High contrast"),
    ("set:home_left:left", "Alice", "Home board: Left"),
    ("set:text_board:text", "Alice", "Board: Text"),
    ("set:language:gl", "Alice", "Galego"),
    ("games:2", "Alice", "Page 2 of 2"),
    ("continue:2", "Alice", "own channel still works"),
    ("leaderboard:2:rating::1", "Alice", "Page 2 of 2"),
    ("leaderboard:2:wins:2027-01:1", "Alice", "by wins · this month"),
    ("history:2:22", "Carol", "Page 2 of 2"),
    ("record:18", "Carol", "The record of match #18"),
    ("season:2", "Dana", "Season 2 has begun"),
    ("forget:here", "Carol", "You are forgotten"),
    ("forget:everywhere", "Carol", "You are forgotten"),
]
ENGINE_TAPS = [
    ("hint:2:11", "Alice", "for 5-1"),
    ("review:1:13", "Bob", "PR **"),
    ("analyse:4HPwATDgc/ABMA:cInqAAAAAAAE:1", "Carol", "for 5-2"),
]


@pytest.fixture
async def messages(world):
    await world.stop()
    world.guild, members, _, messages = restore(world.fake, world.path)
    world.members = list(members.values())
    world.time.advance(SAVED["now"] - world.time())
    world.use_dice(None)
    await world.start()
    return messages


async def tap(world, messages, custom_id, name):
    member = next(each for each in world.members if each.name == name)
    for message in messages:
        for button in message.buttons:
            if button.custom_id == custom_id and not button.disabled:
                return await world.click(member, message, button)
        for menu in message.menus:
            if custom_id in [option.value for option in menu.options]:
                return await world.done(member.choose(message, custom_id, menu))
    raise AssertionError("the release posted no such button")


@pytest.mark.parametrize(
    ("custom_id", "name", "words"),
    [*TAPS, *(pytest.param(*each, marks=needs_engine) for each in ENGINE_TAPS)],
)
async def test_a_released_button(world, messages, custom_id, name, words):
    if custom_id.startswith("analyse"):
        # Its position is on the board in this match.
        await world.command(world.members[3], "admin end", channel=messages[0].channel, match="19")
    reply = await tap(world, messages, custom_id, name)
    shown = [reply.message, *reply.messages, *reply.channel.messages[-3:]]
    assert words in "\n".join(message.text for message in shown if message)


def test_every_kind_of_button_in_the_saved_messages_is_tapped():
    rows = [row for message in SAVED["messages"] for row in message["components"]]
    ids = [
        each.get("value") or each["custom_id"]
        for row in rows
        for item in row["components"]
        for each in item.get("options", [item])
    ]
    tapped = {custom_id.split(":")[0] for custom_id, *_ in TAPS + ENGINE_TAPS}
    assert tapped == {custom_id.split(":")[0] for custom_id in ids}
    assert len(tapped) == 32


async def test_a_match_left_in_the_middle_of_a_draft_is_played_to_its_end(world, messages):
    world.channel = (await tap(world, messages, "play:2:11:z5s1", "Alice")).channel
    world.match_id = 2
    await world.type_to_the_end(doubling=0.3)
    assert "wins the match" in world.board.text
