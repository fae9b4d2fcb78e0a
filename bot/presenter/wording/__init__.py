"""Messages in each language, and keeping people's own text apart from our markup."""

from bot.presenter.wording.catalogue import Family
from bot.presenter.wording.sentences import Wording

__all__ = ["Family", "Wording"]
