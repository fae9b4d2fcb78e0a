import re

import pytest

from bot.app.core.parties import Player, Settings
from bot.presenter.learning import tutorial
from bot.presenter.learning.exercises import EXERCISES, Lesson
from bot.presenter.wording import Wording
from bot.presenter.wording.catalogue import LANGUAGES
from bot.rules.drafts import SWAP, Draft

LEARNER = Player(user_id=1)


def labels(card):
    return [[button.label for button in row] for row in card.rows]


def drafts(lesson, first=()):
    """Yields the taps of every draft that the keys can reach after `first`, and that draft."""
    draft = Draft.tapped(EXERCISES[lesson].position, EXERCISES[lesson].roll, first)
    yield first, draft
    for key in draft.steps_by_key():
        yield from drafts(lesson, (*first, (key, 0)))


@pytest.mark.parametrize("lesson", EXERCISES)
def test_the_keys_solve_each_task_and_only_the_lesson_on_swap_needs_it(lesson):
    def solvable(first):
        solved_by = EXERCISES[lesson].solved_by
        return any(each.is_whole and solved_by(each.position) for _, each in drafts(lesson, first))

    assert solvable(()) or solvable((SWAP,))
    assert solvable(()) == (lesson is not Lesson.SWAP)


@pytest.mark.parametrize("lesson", EXERCISES)
def test_no_tap_changes_a_label_or_adds_a_line(lesson):
    cards = [tutorial.draft_card(Wording(), lesson, taps, LEARNER) for taps, _ in drafts(lesson)]
    assert all(labels(card) == labels(cards[0]) for card in cards)
    assert len({card.all_text.count("\n") for card in cards}) == 1
    assert labels(cards[0])[-1] == ["Swap", "Undo", "Done", "Skip"]


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_lesson_names_only_keys_that_its_pad_has(language):
    wording = Wording(language)
    for lesson in EXERCISES:
        told = wording.say(tutorial.TASK[lesson]) + wording.say(tutorial.WRONG[lesson])
        named = set(re.findall("`(.+?)`", told)) - {"off"}
        rows = labels(tutorial.opening_card(wording, lesson, LEARNER))
        assert named and named <= {label for row in rows for label in row}


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_tasks_teach_each_control_by_its_label(language):
    wording = Wording(language)
    told = " ".join(wording.say(tutorial.TASK[lesson]) for lesson in EXERCISES)
    for label in labels(tutorial.opening_card(wording, Lesson.MOVE, LEARNER))[-1][:3]:
        assert f"**{label}**" in told
    assert f"**{wording.say('button.more')}**" in tutorial.closing_card(wording).text
    cube = tutorial.opening_card(wording, Lesson.CUBE, LEARNER)
    assert all(label.lower() in cube.panel.text.lower() for label in labels(cube)[0])


def test_the_picture_shows_the_swap_and_the_draft():
    def picture(*taps):
        return tutorial.draft_card(Wording(), Lesson.SWAP, taps, LEARNER).picture

    assert [(die.value, die.is_next) for die in picture(SWAP).dice] == [(2, True), (5, False)]
    hit = picture(SWAP, (13, 0))
    assert [die.is_next for die in hit.dice] == [False, True]
    assert [(arrow.start, arrow.end) for arrow in hit.arrows] == [(13, 11)]


def test_a_die_that_is_blocked_is_not_marked_as_next():
    dice = tutorial.opening_card(Wording(), Lesson.ENTER, LEARNER).picture.dice
    assert [(die.value, die.is_next) for die in dice] == [(6, False), (4, True)]


def test_a_text_board_says_what_each_key_would_do():
    reader = Player(user_id=1, settings=Settings(text_board=True))
    assert "`13/8`" in tutorial.opening_card(Wording(), Lesson.SWAP, reader).text
    assert "`13/11*`" in tutorial.draft_card(Wording(), Lesson.SWAP, (SWAP,), reader).text


def test_the_cube_answers_keep_out_of_the_row_where_done_was():
    card = tutorial.opening_card(Wording(), Lesson.CUBE, LEARNER)
    assert labels(card) == [["Take", "Pass"], ["Skip"]]
