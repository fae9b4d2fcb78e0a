from itertools import product

import pytest

from bot.app.core.parties import Player, Settings
from bot.discord_ui.commands import COMMANDS
from bot.presenter.cards import room_beside
from bot.presenter.learning import tutorial
from bot.presenter.learning.exercises import DOUBLED, EXERCISES
from bot.presenter.learning.rules import lesson_card
from bot.presenter.taps import moves_of
from bot.presenter.wording import Wording
from bot.presenter.wording.catalogue import LANGUAGES
from bot.presenter.wording.choices import TOPICS
from bot.rules import Roll, legal_plays
from tests.marks import needs_engine

# For each lesson, a wrong answer and then a right one.
ANSWERS = [
    ("13 24", "8 6"),
    ("13 13", "13 Undo 24 18"),
    ("8 6", "13 13"),
    ("13 8", "Swap 13 11"),
    ("bar 13", "bar 21"),
    ("13 13 13 13", "24 24 13 13"),
    ("5 5", "5 3"),
    ("Swap 9 7", "9 2"),
]


async def test_the_lessons_by_tapping_with_a_mistake_in_each_and_a_restart(world):
    card = (await world.command(world.carol, "learn")).message

    async def tap(*labels):
        for label in labels:
            await world.click(world.carol, card, label)
        return card.text

    for number, (wrong, right) in enumerate(ANSWERS, start=1):
        assert f"Lesson {number} of 9" in card.text
        assert ("**Pips**" in card.text) == (number == 6)
        assert "Not quite" in await tap(*wrong.split(), "Done")
        await tap("Try again", *right.split())
        if number == 4:
            await world.restart()
        assert "That's it" in await tap("Done")
        await tap("Next")
    assert "passing costs more" in await tap("Pass")
    assert "That's it" in await tap("Try again", "Take")
    assert "ready to play" in await tap("Next")
    assert card.ephemeral
    assert not [message for message in world.channel.messages if not message.ephemeral]
    assert await world.db.reader.value("SELECT count(*) FROM players") == 0


async def test_quick_taps_add_up_and_a_late_done_does_not_undo_an_undo(world):
    card = (await world.command(world.carol, "learn")).message

    async def quickly(labels):
        """Every tap is made on the same view of the pad."""
        buttons = [card.button(label) for label in labels.split()]
        for reply in [await world.carol.click(card, button, wait=False) for button in buttons]:
            await world.done(reply.answered())

    await world.tap(world.carol, card, "Skip " * 5)
    await quickly("24 24 13 13")
    assert "`24/18(2) 13/7(2)`" in card.text
    await quickly("Undo Done")
    assert "`24/18(2) 13/7 …`" in card.text and card.button("Done").disabled
    await world.tap(world.carol, card, "13 Done")
    assert "That's it" in card.text


@needs_engine
async def test_help_leads_through_the_lessons_to_a_practice_game(world):
    card = (await world.command(world.alice, "help")).message
    for label in ["Learn", *["Skip"] * 9, "Play the computer"]:
        await world.click(world.alice, card, label)
    assert (await world.table()).sides[1].strength == "beginner"


async def test_a_wrong_answer_can_be_skipped_and_a_real_board_is_explained(world):
    card = (await world.command(world.carol, "learn")).message
    for label in ["13", "24", "Done", "Skip"]:
        await world.click(world.carol, card, label)
    assert "Lesson 2 of 9" in card.text
    for label in [*["Skip"] * 7, "Pass", "Skip"]:
        await world.click(world.carol, card, label)
    assert "turns round" in card.text and "**More**" in card.text


async def test_help_is_short_and_a_button_lists_every_command(world):
    card = (await world.command(world.alice, "help")).message
    assert len(card.text) < 300
    await world.click(world.alice, card, "All commands")
    for name in {command.name for command in COMMANDS} - {"help", "admin", "Analyse"}:
        assert f"`/{name}" in card.text
        assert " · " in world.fake.commands[name]["description"]
    await world.click(world.alice, card, "In a game")
    assert "`/move bar/20`" in card.text and "`/take` Accept a double" in card.text


def test_the_odds_in_the_cube_lesson():
    rolls = [Roll(*dice) for dice in product(range(1, 7), repeat=2)]
    misses = [
        roll
        for roll in rolls
        if all(play.result.mover[0] < 15 for play in legal_plays(DOUBLED.position, roll))
    ]
    assert misses == [roll for roll in rolls if 1 in roll.dice]
    assert len(misses) == 11


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_page_fits_one_message_with_a_text_board(language):
    wording, viewer = Wording(language), Player(user_id=1, settings=Settings(text_board=True))
    cards = [tutorial.opening_card(wording, lesson, viewer) for lesson in tutorial.LESSONS]
    cards += [tutorial.answered_card(wording, take, viewer) for take in (True, False)]
    cards += [lesson_card(wording, topic, viewer) for topic in TOPICS]
    for lesson, exercise in EXERCISES.items():
        for play in legal_plays(exercise.position, exercise.roll):
            for card in (tutorial.draft_card, tutorial.played_card):
                cards.append(card(wording, lesson, moves_of(play.steps), viewer))
    assert min(room_beside(card.all_text) for card in cards) >= 0


def test_the_galician_rules_give_the_words_of_printed_rules():
    pages = " ".join(lesson_card(Wording("gl"), topic, Player(user_id=1)).text for topic in TOPICS)
    for word in ("blot", "golpear", "despegar", "punto aberto", "cuadrante", "taboleiro exterior"):
        assert word in pages


@needs_engine
async def test_a_hint_gives_words_and_chances_before_any_equity(world):
    await world.begin(31, rated=False)
    words, figures = (await world.command(world.alice, "hint")).message.text.split("`1.`")
    assert "for 3-1" in words
    assert "Play `8/5 6/5`. It wins about **5" in words
    assert "makes your 5-point" in words
    assert "+0." not in words
    assert "Equity is your average result" in figures
