"""Files with an illegal play, a beaver or a game cut short, from upload to export."""

import pytest

from bot.records.reading import read_record
from tests.bot.cli.process import run
from tests.bot.records.mat.test_quirks import quirk
from tests.fake_discord.attachments import Upload
from tests.marks import needs_engine


def game(points, *entries, name="Ann"):
    entries = ["31: 8/5 6/5", *entries, ""]
    pairs = zip(entries[::2], entries[1::2], strict=False)
    moves = "".join(f"  {n}) {left:28}{right}\n" for n, (left, right) in enumerate(pairs, 1))
    return f"0 point match\n Game 1\n {name} : 0{'':24}Ben : 0\n{moves}      Wins {points} points\n"


RACCOON = game(8, "42: 8/4 6/4", "Doubles => 2", "Beavers => 4", "Raccoons => 8", "Takes")
CUT_SHORT = game(2, "42: 8/4 6/4", "61: 3/2 20/14", "21: 6/3")


async def pages(world, record, review=False):
    file = Upload("game.mat", record.encode())
    if review:
        await world.command(world.alice, "review", file=file)
    shown = (await world.command(world.alice, "replay", file=file)).message
    texts = [shown.text]
    while not shown.button("Next").disabled:
        await world.click(world.alice, shown, "Next")
        texts.append(shown.text)
    return texts, shown


async def test_a_game_cut_short_is_not_called_resigned(world):
    texts, shown = await pages(world, CUT_SHORT)
    await world.click(world.alice, shown, "Share game")
    for text in (texts[-1], world.board.text):
        assert "cannot follow" in text and "**Ann** won 2 points" in text and "resign" not in text


@needs_engine
@pytest.mark.parametrize(("play", "told"), [("63: 8/2 6/2", "`8/2 6/2`"), ("63:", "moved nothing")])
async def test_an_illegal_play_is_named_and_gets_no_tick(world, play, told):
    (legal, illegal, *_), _ = await pages(world, game(1, play, "42: 8/4 6/4"), review=True)
    assert "✓" in legal and "illegal" not in legal
    assert told in illegal and "illegal" in illegal and "✓" not in illegal


@needs_engine
async def test_a_beaver_and_a_raccoon_are_told_as_such(world):
    (*_, beaver, raccoon, _), _ = await pages(world, RACCOON, review=True)
    assert "**Ben** beavered" in beaver and "to 4" in beaver and "✓" in beaver
    assert "raccoon" in raccoon and "at 8" in raccoon and "✓" not in raccoon


async def test_a_passed_beaver_is_no_resignation(world):
    record = game(2, "42: 8/4 6/4", "Doubles => 2", "Beavers => 4", "Drops")
    texts, _ = await pages(world, record.replace("Wins", " " * 28 + "Wins"))
    assert "**Ben** redoubled at once" in texts[-1] and "resign" not in texts[-1]


async def test_a_passed_raccoon_is_no_resignation(world):
    record = game(4, "42: 8/4 6/4", "Doubles => 2", "Beavers => 4", "Raccoons => 8", "Drops")
    texts, _ = await pages(world, record)
    assert "**Ann** redoubled at once" in texts[-1] and "resign" not in texts[-1]


@needs_engine
async def test_an_export_says_what_was_left_out(world):
    file = Upload("game.mat", CUT_SHORT.encode())
    summary = (await world.command(world.alice, "review", file=file)).message
    sent = (await world.click(world.alice, summary, "Export .sgf")).message.attachments[0].data
    assert b"I cannot follow the game" in sent and read_record(sent).end.score == (2, 0)


@needs_engine
def test_a_game_graded_for_money_is_exported_for_money(tmp_path):
    (tmp_path / "a.mat").write_text(quirk("jacoby-single-game"))
    run("review", "a.mat", "--sgf", "b.sgf")
    assert b"[length:0]" in (tmp_path / "b.sgf").read_bytes()


STEERING = "\x1b[31m\x9b2J\x07\x08\x7f\u202e"


@needs_engine
@pytest.mark.parametrize("flags", [(), ("--json",)])
@pytest.mark.parametrize(
    ("command", "play"), [("verify", ""), ("verify", STEERING), ("review", STEERING)]
)
def test_a_file_cannot_steer_the_terminal(tmp_path, command, play, flags):
    record = game(1, f"42: 8/4 6/4{play}", "61: 24/23 24/18", name=f"A{STEERING}nn")
    # With an escape character in it, UTF-8 can be taken for UTF-16, and no name would be printed.
    (tmp_path / "a.mat").write_text(record, encoding="utf-32")
    done = run(command, "a.mat", *flags)
    printed = done.stdout + done.stderr
    assert ("8/4" if play and command == "verify" else "Ben") in printed
    assert not set(printed) & {each for each in STEERING if not each.isprintable()}
