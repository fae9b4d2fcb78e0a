import tomllib
from pathlib import Path

import pytest
from packaging.tags import cpython_tags, mac_platforms

import hatch_build

ROOT = Path(__file__).parents[1]


def glibc(minor, machine="x86_64"):
    return [f"manylinux_2_{each}_{machine}" for each in range(minor, 4, -1)] + [f"linux_{machine}"]


@pytest.mark.parametrize(
    ("abi", "platforms", "has_engine"),
    [
        ("cp311", glibc(36), True),
        ("cp314", glibc(27), True),
        ("cp312", ["win_amd64"], True),
        ("cp313", list(mac_platforms((14, 0), "arm64")), True),
        ("cp313", list(mac_platforms((12, 0), "x86_64")), True),
        ("cp311", glibc(26), False),
        ("cp311", glibc(36, "aarch64"), False),
        ("cp311", glibc(36, "i686"), False),
        ("cp312", ["musllinux_1_2_x86_64", "linux_x86_64"], False),
        ("cp312", ["win32"], False),
        ("cp314t", glibc(36), False),
        ("cp315", glibc(36), False),
    ],
)
def test_the_engine_is_required_only_where_it_has_a_wheel(monkeypatch, abi, platforms, has_engine):
    tags = cpython_tags((3, int(abi[3:5])), [abi], platforms)
    monkeypatch.setattr(hatch_build, "sys_tags", lambda: tags)
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["hatch"]["metadata"]
    metadata = {}
    hatch_build.EngineWhereItRuns(str(ROOT), settings["hooks"]["custom"]).update(metadata)
    assert any(each.startswith("bgsage") for each in metadata["dependencies"]) is has_engine
    assert any(each.startswith("discord.py") for each in metadata["dependencies"])
