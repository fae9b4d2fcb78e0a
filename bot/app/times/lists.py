"""Several times in one text."""

import re

_BETWEEN = re.compile(r"[,;]|\s(?:or|and|o|y|ou|e)\s")
_WHOLE = re.compile(r"\d[:.]\d\d|\d\s*([ap]\.?m|h)|noon|midnight|<t:|^\s*(in|en|dentro)\s", re.I)


def each_time(typed: str) -> list[str]:
    """A comma parts two times only after a whole one, so that "Friday, 8pm" stays together."""
    times = [""]
    for part in _BETWEEN.split(typed):
        times[-1:] = [times[-1], part] if _WHOLE.search(times[-1]) else [f"{times[-1]} {part}"]
    return [each.strip() for each in times if each.strip()] or [typed]
