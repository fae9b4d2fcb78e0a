"""Cleans a typed play of Discord's formatting and of other keyboards' digits.

The stars that mark hits are kept.
"""

import re

# A word just after ``` names the code's language, unless a play can begin with it.
_FENCE = re.compile(r"```(?:(?!(?:b|bar|barra|from|de|move|play)\s)[a-z]+(?=\s))?", re.IGNORECASE)
_LINE_MARKS = re.compile(r"^(?:[ \t]*(?:>+|-?#+|[-*•](?= )))+", re.MULTILINE)
_WRAPPERS = re.compile(r"\|\||~~|_")
# A hit's star follows a point, so stars in front of a word open bold or italics. But "*2" repeats.
_OPENING_STARS = re.compile(r"(?<![^\s_~|:\"'“«])\*{1,3}(?![2-4](?:\s|$))(?=[\w~|\"'“«])")


def without_formatting(text: str) -> str:
    text = _FENCE.sub(" ", text).replace("`", "").replace("\\*", "*")
    text = _without_emphasis(_LINE_MARKS.sub("", text))
    # No hit comes before the first point: stars left there opened something that is not closed.
    return _WRAPPERS.sub(" ", text).strip().lstrip("*")


def _without_emphasis(text: str) -> str:
    """Removes bold and italics, pairing each opening run of stars with the next to close it."""
    for opening in reversed(list(_OPENING_STARS.finditer(text))):
        closing = rf"(?<=\S){re.escape(opening[0])}(?![*/(0-9])"
        rest, closed = re.subn(closing, "", text[opening.end() :], count=1)
        if closed:
            text = text[: opening.start()] + rest
    return text


_OTHER_DIGIT = re.compile(r"(?![0-9])\d")


def with_ascii_digits(text: str) -> str:
    """Returns the text with every decimal digit, such as an Arabic one, as one of 0 to 9."""
    return _OTHER_DIGIT.sub(lambda digit: str(int(digit[0])), text)
