import pytest

from render.drawing import font_files, names, shaping


@pytest.fixture
def no_system_fonts(monkeypatch):
    """Leaves only the fonts that come with the bot."""
    caches = font_files.font_files, shaping.file_with, names.drawable_name
    monkeypatch.setattr(font_files, "SYSTEM_FOLDERS", ())
    for cache in caches:
        cache.cache_clear()
    yield
    for cache in caches:
        cache.cache_clear()
