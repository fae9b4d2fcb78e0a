"""Lets numbers be typed on any keyboard."""

import re

_OTHER_DIGIT = re.compile(r"(?![0-9])\d")


def with_ascii_digits(text: str) -> str:
    """Returns the text with every decimal digit, such as an Arabic one, as one of 0 to 9."""
    return _OTHER_DIGIT.sub(lambda digit: str(int(digit[0])), text)
