"""Where the fonts are: some come with the bot, and the large ones are the system's."""

import os
from functools import cache
from importlib.resources import files
from pathlib import Path


def _packaged(package: str, name: str) -> Path:
    return Path(str(files(package) / "files" / name))


NOTO_SANS = _packaged("fontpkg_noto_sans", "NotoSans[wdth,wght].ttf")
"""It has Latin, Greek, Cyrillic and Devanagari."""

SYSTEM_FOLDERS = (
    "/usr/share/fonts",
    "/usr/local/share/fonts",
    "~/.local/share/fonts",
    "~/.fonts",
    "/System/Library/Fonts",
    "/Library/Fonts",
    "~/Library/Fonts",
    "%WINDIR%/Fonts",
)
# The lines are for Linux, macOS and Windows. Emoji fonts lead, since the others have a few emoji.
_SYSTEM_FONTS = (
    *("NotoColorEmoji.ttf", "NotoSansCJK-Bold.ttc", "NotoSansCJK-VF.ttc"),
    *("Apple Color Emoji.ttc", "Hiragino Sans GB.ttc", "AppleSDGothicNeo.ttc"),
    *("seguiemj.ttf", "msyhbd.ttc", "YuGothB.ttc", "malgunbd.ttf"),
)


@cache
def font_files() -> tuple[Path, ...]:
    """Returns every font that text may be drawn in, in the order in which to try them."""
    installed = {
        name: Path(folder, name)
        for root in SYSTEM_FOLDERS
        for folder, _, names in os.walk(os.path.expandvars(os.path.expanduser(root)))  # noqa: PTH111
        for name in names
    }
    return (
        NOTO_SANS,
        _packaged("fontpkg_noto_sans_arabic", "NotoSansArabic[wdth,wght].ttf"),
        _packaged("fontpkg_heebo", "Heebo[wght].ttf"),
        _packaged("fontpkg_noto_sans_thai", "NotoSansThai[wdth,wght].ttf"),
        *(installed[name] for name in _SYSTEM_FONTS if name in installed),
    )
