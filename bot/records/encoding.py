"""Text files as editors and other programs save them."""

import codecs

_MARKED = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
]


def decode(content: bytes) -> str:
    """UTF-8, UTF-16 or UTF-32, and failing those Windows-1252. Only names can come out wrong."""
    for mark, encoding in _MARKED:
        if content.startswith(mark):
            return content.decode(encoding, "replace")
    # Without a mark, UTF-16 shows in the zero that goes with each Latin letter.
    high, low = content[0::2].count(0), content[1::2].count(0)
    if abs(high - low) > len(content) // 8:
        return content.decode("utf-16-be" if high > low else "utf-16-le", "replace")
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        return content.removeprefix(codecs.BOM_UTF8).decode("cp1252", "replace")
