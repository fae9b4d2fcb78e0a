"""The colours of each theme. Palettes and backgrounds are built from them on first use."""

from dataclasses import dataclass

from render.scene import Colour

RGB = tuple[int, int, int]


def snap(red: float, green: float, blue: float) -> RGB:
    """Rounds a colour to multiples of 4, since Pillow matches on six bits a channel."""
    return int(red) & 0xFC, int(green) & 0xFC, int(blue) & 0xFC


def mix(start: RGB, end: RGB, share: float) -> RGB:
    return snap(*(a + (b - a) * share + 2 for a, b in zip(start, end, strict=True)))


def _rgb(code: str) -> RGB:
    return snap(*bytes.fromhex(code))


@dataclass(frozen=True, slots=True)
class Material:
    """What one side's checkers and dice are made of."""

    face: RGB
    rim: RGB
    groove: RGB
    mark: RGB


# Compared by identity, because a theme is part of every cache key and must hash quickly.
@dataclass(frozen=True, slots=True, eq=False)
class Theme:
    backdrop: RGB
    text: RGB
    muted: RGB
    frame: RGB
    bevel: RGB
    well: RGB
    felt: RGB
    points: tuple[RGB, RGB]
    accent: RGB
    ink: RGB
    played: RGB
    draft: RGB
    hit: RGB
    white: Material
    black: Material

    def material(self, colour: Colour) -> Material:
        return self.white if colour is Colour.WHITE else self.black

    def faded(self, material: Material) -> Material:
        """Returns the material half sunk into the felt, as a used die is."""
        face, mark = (mix(colour, self.felt, 0.6) for colour in (material.face, material.mark))
        return Material(face, face, face, mark)


THEMES = {
    "club": Theme(
        backdrop=_rgb("1c1814"),
        text=_rgb("f8ecd4"),
        muted=_rgb("ccb898"),
        frame=_rgb("583420"),
        bevel=_rgb("845430"),
        well=_rgb("342014"),
        felt=_rgb("24684c"),
        points=(_rgb("d8bc84"), _rgb("a83c30")),
        accent=_rgb("e8bc60"),
        ink=_rgb("140c08"),
        played=_rgb("ffc428"),
        draft=_rgb("60dcff"),
        hit=_rgb("f83828"),
        white=Material(_rgb("fcf8ec"), _rgb("6c5c44"), _rgb("d8ccb0"), _rgb("140c08")),
        black=Material(_rgb("202024"), _rgb("9c9488"), _rgb("4c4c54"), _rgb("fcf8ec")),
    ),
    "midnight": Theme(
        backdrop=_rgb("0c101c"),
        text=_rgb("e8f0fc"),
        muted=_rgb("a4b4d0"),
        frame=_rgb("202c4c"),
        bevel=_rgb("3c5078"),
        well=_rgb("10182c"),
        felt=_rgb("34486c"),
        points=(_rgb("8ca4c8"), _rgb("7860b4")),
        accent=_rgb("84d4dc"),
        ink=_rgb("040810"),
        played=_rgb("ffbc48"),
        draft=_rgb("68f4b0"),
        hit=_rgb("fc4060"),
        white=Material(_rgb("f4f8fc"), _rgb("44506c"), _rgb("c0cce0"), _rgb("040810")),
        black=Material(_rgb("14141c"), _rgb("98a8c8"), _rgb("404458"), _rgb("f4f8fc")),
    ),
    # Everything here differs in lightness or shape, never in hue alone.
    "contrast": Theme(
        backdrop=_rgb("000000"),
        text=_rgb("ffffff"),
        muted=_rgb("e0e0e0"),
        frame=_rgb("404040"),
        bevel=_rgb("a0a0a0"),
        well=_rgb("585858"),
        felt=_rgb("8894a0"),
        points=(_rgb("d0dce8"), _rgb("0050a8")),
        accent=_rgb("ffdc30"),
        ink=_rgb("000000"),
        played=_rgb("ffdc30"),
        draft=_rgb("70d8ff"),
        hit=_rgb("d85c00"),
        white=Material(_rgb("ffffff"), _rgb("000000"), _rgb("c8c8c8"), _rgb("000000")),
        black=Material(_rgb("000000"), _rgb("ffffff"), _rgb("484848"), _rgb("ffffff")),
    ),
}


def theme_named(name: str) -> Theme:
    """Returns the theme, or the default one if a stored setting has outlived its theme."""
    return THEMES.get(name, THEMES["club"])
