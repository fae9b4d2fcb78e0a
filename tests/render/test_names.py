import pytest

from render.drawing.fonts import Style, cut_short, has_glyph, line_mask
from render.drawing.names import drawable, drawable_name


@pytest.mark.parametrize(
    ("name", "drawn"),
    [
        ("Xoán Núñez", "Xoán Núñez"),
        ("Nguye\u0302\u0303n", "Nguyễn"),
        ("Αλέξανδρος", "Αλέξανδρος"),
        ("Жанна", "Жанна"),
        ("𝓐𝓵𝓲𝓬𝓮", "Alice"),
        ("Ａｌｉｃｅ", "Alice"),
        ("Ⓐⓛⓘⓒⓔ", "Alice"),
        ("🅰🅻🅸🅲🅴", "ALICE"),
        ("🎲 Alice 👩\u200d👩\u200d👧❤\ufe0f🇪🇸🈚", "Alice"),
        ("꧁Alice꧂", "Alice"),
        ("\u202eAl\0ice\n\tB\ud800", "Alice B"),
        ("Z" + "\u0351\u036b\u0343\u036a" * 40 + "ed", "Zed"),
        ("Z" + "\u0351\u200d" * 10 + "ed", "Zed"),
        ("李小龙", "fallback"),
        ("Bruce 李", "fallback"),
        ("محمد", "محمد"),
        ("علی\u200cرضا", "علی\u200cرضا"),
        ("דוד", "דוד"),
        ("น้ำผึ้ง", "น้ำผึ้ง"),
        ("ज़ूँ", "ज़ूँ"),
        ("ก" + "\u0e47" * 30, "ก"),
        ("ᏣᎳᎩ", "fallback"),
        ("🎲🎲", "fallback"),
        ("\u3164", "fallback"),
        ("", "fallback"),
    ],
)
@pytest.mark.usefixtures("no_system_fonts")
def test_a_name_is_tidied_or_gives_way_to_the_next(name: str, drawn: str) -> None:
    assert drawable_name((name, "fallback")) == drawn


def test_the_last_name_is_used_whatever_it_is(no_system_fonts) -> None:
    assert drawable_name(("李", "_._")) == "_._"
    assert drawable_name(()) == ""


def test_other_text_keeps_its_punctuation_and_drops_what_is_missing(no_system_fonts) -> None:
    assert drawable("¡李 1º · 2–0…!") == "¡ 1º · 2–0…!"


def test_missing_glyphs_are_told_from_present_ones(no_system_fonts) -> None:
    assert all(map(has_glyph, "aÑΩЖ×·…אم"))
    assert not any(map(has_glyph, "李🎲"))


@pytest.mark.parametrize("room", [5, 40, 200, 600])
@pytest.mark.parametrize(
    "text",
    [
        "W" * 120,
        "i" * 60 + "W" * 60,
        "a b " * 30,
        "",
        "محمد " * 20,
        "W" * 32 + " (" + "w" * 32 + ")",
    ],
)
def test_a_line_never_outgrows_its_room(text: str, room: int) -> None:
    assert line_mask(text, Style(38, smallest=30), room).width <= room


@pytest.mark.parametrize(
    ("length", "cut"), [(16, "Alexan… (alex92)"), (10, "alex92"), (5, "alex…"), (1, "")]
)
def test_the_username_of_a_namesake_is_cut_last(length, cut):
    assert cut_short("Alexander the Great (alex92)", length) == cut
