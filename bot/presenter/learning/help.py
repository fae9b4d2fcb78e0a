"""`/help`: where to begin, and the commands by topic.

Discord lists commands by name alone, so each description begins with its topic.
"""

from bot.presenter.cards import Accent, Button, Card, Panel, Row, Tone, lines, paragraphs
from bot.presenter.learning import taps
from bot.presenter.learning.exercises import Lesson
from bot.presenter.matches.taps import OpenChallenge, StartPractice
from bot.presenter.wording import Family, Wording
from bot.presenter.wording.venues import needed_by

TOPICS = {
    "start": ["challenge", "practice", "learn", "rules", "help"],
    "game": [
        "move",
        "roll",
        "double",
        "take",
        "pass",
        "beaver",
        "resign",
        "board",
        "open",
        "position",
    ],
    "club": ["tournament", "report", "team", "chouette", "games", "watch", "leaderboard"],
    "study": ["puzzle", "drill", "hint", "review", "replay", "diagram"],
    "you": ["profile", "history", "settings", "holiday", "forget"],
}

TOPIC = Family("help.topic_", TOPICS)
DESCRIPTION = Family("command.", [name for names in TOPICS.values() for name in names])

_TOPIC_OF = {DESCRIPTION[name]: topic for topic, names in TOPICS.items() for name in names}
TIPS = Family("help.tips_", TOPICS)


def help_card(wording: Wording) -> Card:
    more = Button(wording.say("button.commands"), taps.ListCommands())
    panel = Panel(Accent.INVITATION, wording.say("help.welcome"), wording.say("help.heading"))
    return Card("", [_ways_in(wording), [more]], panel=panel)


def commands_card(wording: Wording) -> Card:
    told = [
        lines(f"**{wording.say(TOPIC[topic])}**", " ".join(f"`/{name}`" for name in names))
        for topic in TOPICS
        if (names := _offered(wording, topic))
    ]
    text = paragraphs(*told, wording.say("help.pick"))
    return Card("", _topics(wording), panel=Panel(Accent.QUIET, text))


def topic_card(wording: Wording, topic: str) -> Card:
    names = _offered(wording, topic)
    described = [f"`/{name}` {wording.say(DESCRIPTION[name])}" for name in names]
    is_away = topic == "club" and not wording.offers("tournament")
    text = paragraphs(lines(*described), wording.say("help.tips_away" if is_away else TIPS[topic]))
    return Card("", _topics(wording), panel=Panel(Accent.QUIET, text, wording.say(TOPIC[topic])))


def _offered(wording: Wording, topic: str) -> list[str]:
    return [name for name in TOPICS[topic] if wording.venue >= needed_by(name)]


def _topics(wording: Wording) -> list[Row]:
    buttons = [Button(wording.say(TOPIC[topic]), taps.HelpTopic(topic)) for topic in TOPICS]
    return [buttons, _ways_in(wording)]


def _ways_in(wording: Wording) -> Row:
    return [
        Button(wording.say("button.help_learn"), taps.OpenLesson(Lesson.MOVE), Tone.GO),
        Button(wording.say("button.help_practise"), StartPractice(), Tone.MAIN),
        Button(wording.say("button.help_challenge"), OpenChallenge(), Tone.MAIN),
    ]


def picker_text(wording: Wording, key: str) -> str:
    """Returns a command's, an option's or a choice's words, as Discord's picker shows them."""
    if topic := _TOPIC_OF.get(key):
        return f"{wording.say(TOPIC[topic])} · {wording.say(key)}"
    return wording.say(key)
