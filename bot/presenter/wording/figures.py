"""Numbers as they are written in messages."""

from bot.rules.match import Match, Seat


def signed(value: float, places: int = 0) -> str:
    return f"{value:+.{places}f}".replace("-", "−")


def score_for(match: Match, seat: Seat) -> str:
    """That player's points first."""
    return f"{match.score[seat]}–{match.score[seat.other]}"
