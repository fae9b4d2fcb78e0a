"""Turns a file's bytes into text."""

# Left to choose among all encodings, the library garbles Spanish names.
_ENCODINGS = "utf_8 utf_16 utf_16_le utf_16_be utf_32 utf_32_le utf_32_be cp1252 latin_1"


def decode(content: bytes) -> str:
    # It is imported here, so that a process that reads no file never loads it.
    from charset_normalizer import from_bytes

    return str(from_bytes(content, threshold=1, cp_isolation=_ENCODINGS.split()).best() or "")
