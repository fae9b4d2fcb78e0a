"""Lots, which anyone can check once the tournament's secret is revealed."""

import hashlib
import hmac
import struct


def lot(secret: bytes, number: int) -> bytes:
    """HMAC-SHA256 of `seed:N`, keyed by the secret. The lowest comes first."""
    return hmac.digest(secret, f"seed:{number}".encode(), "sha256")


def round_lots(secret: bytes, round_number: int, count: int) -> tuple[int, ...]:
    """SHAKE-256 of the secret and `round:N`, read as big-endian 32-bit numbers."""
    stream = hashlib.shake_256(secret + f"round:{round_number}".encode()).digest(4 * count)
    return struct.unpack(f">{count}I", stream)
