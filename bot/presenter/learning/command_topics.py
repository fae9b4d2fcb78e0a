"""The commands by topic. Discord lists them by name alone, so each description begins with one."""

from bot.presenter.wording import Family, Wording

TOPICS = {
    "start": ["challenge", "practice", "learn", "rules", "help"],
    "game": ["move", "roll", "double", "take", "pass", "resign", "board", "position"],
    "club": ["tournament", "team", "chouette", "games", "watch", "leaderboard"],
    "study": ["puzzle", "drill", "hint", "review", "replay", "diagram"],
    "you": ["profile", "history", "settings", "forget"],
}

TOPIC = Family("help.topic_", TOPICS)
DESCRIPTION = Family("command.", [name for names in TOPICS.values() for name in names])

_TOPIC_OF = {DESCRIPTION[name]: topic for topic, names in TOPICS.items() for name in names}


def picker_text(wording: Wording, key: str) -> str:
    """A command's, an option's or a choice's words, as Discord's picker shows them."""
    if topic := _TOPIC_OF.get(key):
        return f"{wording.say(TOPIC[topic])} · {wording.say(key)}"
    return wording.say(key)
