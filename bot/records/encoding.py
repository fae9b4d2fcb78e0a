"""Turns a file's bytes into text."""

# Left to choose among all encodings, the library garbles Spanish names.
_ENCODINGS = "utf_8 utf_16 utf_16_le utf_16_be utf_32 utf_32_le utf_32_be cp1252 latin_1"


def decode(content: bytes) -> str:
    # It is imported here, so that a process that reads no file never loads it.
    from charset_normalizer import from_bytes

    # A record is in no language, and guessing at one has read UTF-8 names as Windows-1252.
    found = from_bytes(content, threshold=1, language_threshold=1, cp_isolation=_ENCODINGS.split())
    return str(found.best() or "")
