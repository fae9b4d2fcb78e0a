"""Makes the engine a dependency only where it has a build.

An environment marker cannot tell Alpine, an old glibc or a 32-bit Python from a system that has
one, and there pip would try to compile it. The tags of its wheels can.
"""

from collections.abc import Iterable

from hatchling.metadata.plugin.interface import MetadataHookInterface
from packaging.tags import Tag, sys_tags

# The wheels of the version that pyproject.toml pins.
PYTHONS = {"cp311", "cp312", "cp313", "cp314"}
PLATFORMS = {"manylinux_2_27_x86_64", "win_amd64", "macosx_10_15_x86_64", "macosx_11_0_arm64"}


def engine_runs_with(tags: Iterable[Tag]) -> bool:
    return any(tag.abi in PYTHONS and tag.platform in PLATFORMS for tag in tags)


class EngineWhereItRuns(MetadataHookInterface):
    def update(self, metadata: dict) -> None:
        engine = [self.config["engine"]] if engine_runs_with(sys_tags()) else []
        metadata["dependencies"] = [*self.config["dependencies"], *engine]
