"""When to ask again, by the FSRS model of memory."""

from datetime import UTC, datetime, timedelta

AFTER_A_MISS = timedelta(minutes=10)


def reschedule(memory: str | None, right: bool, now: float) -> tuple[str, float]:
    """The scheduler's new state, and when the drill is next due."""
    import fsrs

    scheduler = fsrs.Scheduler(
        learning_steps=[AFTER_A_MISS], relearning_steps=[AFTER_A_MISS], enable_fuzzing=False
    )
    # Without an ID, the library sleeps in order to make one from the time.
    card = fsrs.Card.from_json(memory) if memory else fsrs.Card(card_id=0)
    rating = fsrs.Rating.Good if right else fsrs.Rating.Again
    card, _ = scheduler.review_card(card, rating, datetime.fromtimestamp(now, UTC))
    return card.to_json(), card.due.timestamp()
