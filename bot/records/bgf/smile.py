"""Decodes Smile, the binary form of JSON that BGBlitz writes.

`gvformat` has a decoder, but it fails on a name with an accent, misreads text of 33 to 64 bytes,
and sets no limit on what it builds.
"""

MAGIC = b":)\n"
# An analysed turn has a few hundred values. This bounds the time and memory that decoding takes.
MAX_VALUES = 2_000_000
_DEEPEST = 50
_SHARED_KEPT = 1024
_END_ARRAY, _END_OBJECT, _END_TEXT = 0xF9, 0xFB, 0xFC
_CONSTANTS = {0x20: "", 0x21: None, 0x22: False, 0x23: True}
_FLOAT_BYTES = {0x28: 5, 0x29: 10}


class TooManyValues(Exception):
    """Decoding stopped at `MAX_VALUES`."""


def decode(content: bytes) -> object:
    """Decodes a file, leaving the analysis's fractions as None. Raises ValueError,
    TooManyValues."""
    try:
        return _Decoder(content).value(0)
    except IndexError:
        raise ValueError("cut short") from None


class _Decoder:
    def __init__(self, content: bytes) -> None:
        self.content, self.at, self.values = content, len(MAGIC) + 1, 0
        self.keys: list[str] = []
        self.texts: list[str] = []

    def byte(self) -> int:
        self.at += 1
        return self.content[self.at - 1]

    def ends(self, marker: int) -> bool:
        ended = self.content[self.at] == marker
        self.at += ended
        return ended

    def value(self, depth: int) -> object:
        self.values += 1
        if self.values > MAX_VALUES:
            raise TooManyValues
        token = self.byte()
        if token in _FLOAT_BYTES:
            self.at += _FLOAT_BYTES[token]
            return None
        if 0xC0 <= token <= 0xDF:
            return _signed(token - 0xC0)
        if token in _CONSTANTS:
            return _CONSTANTS[token]
        if token == 0xFA and depth < _DEEPEST:
            fields = {}
            while not self.ends(_END_OBJECT):
                key = self.key()
                fields[key] = self.value(depth + 1)
            return fields
        if token == 0xF8 and depth < _DEEPEST:
            items = []
            while not self.ends(_END_ARRAY):
                items.append(self.value(depth + 1))
            return items
        if token in (0x24, 0x25):
            return self.integer()
        if 0x40 <= token <= 0xBF:
            return _share(self.texts, self.text((token & 0x3F) + 1 + (token >= 0x80)))
        if token in (0xE0, 0xE4):
            return self.long_text()
        if 0x01 <= token <= 0x1F:
            return self.texts[token - 1]
        if 0xEC <= token <= 0xEF:
            return self.texts[(token & 3) << 8 | self.byte()]
        raise ValueError(f"value {token:#x}")

    def key(self) -> str:
        token = self.byte()
        if 0x40 <= token <= 0x7F:
            return self.keys[token - 0x40]
        if 0x30 <= token <= 0x33:
            return self.keys[(token & 3) << 8 | self.byte()]
        if 0x80 <= token <= 0xF7:
            return _share(self.keys, self.text((token & 0x3F) + 1 + (token >= 0xC0)))
        if token == 0x34:
            return _share(self.keys, self.long_text())
        if token == 0x20:
            return ""
        raise ValueError(f"key {token:#x}")

    def integer(self) -> int:
        """Reads a number of seven bits a byte, and six in the last, which has its top bit set."""
        number = 0
        for _ in range(10):
            byte = self.byte()
            if byte & 0x80:
                return _signed(number << 6 | byte & 0x3F)
            number = number << 7 | byte
        raise ValueError("endless number")

    def text(self, size: int) -> str:
        self.at += size
        return self.content[self.at - size : self.at].decode(errors="replace")

    def long_text(self) -> str:
        text = self.text(self.content.index(_END_TEXT, self.at) - self.at)
        self.at += 1
        return text


def _signed(zigzag: int) -> int:
    return (zigzag >> 1) ^ -(zigzag & 1)


def _share(seen: list[str], text: str) -> str:
    """Notes a text that later ones may refer back to."""
    if len(seen) == _SHARED_KEPT:
        seen.clear()
    seen.append(text)
    return text
