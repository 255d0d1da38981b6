"""The build hook that gives the dependencies listed in pyproject.toml, less Numba on Alpine.

Numba has no wheels for musl, and no environment marker tells musl from glibc.
"""

from hatchling.metadata.plugin.interface import MetadataHookInterface
from packaging import tags
from packaging.requirements import Requirement


class Dependencies(MetadataHookInterface):
    def update(self, metadata):
        is_musl = any(tag.startswith("musllinux") for tag in tags.platform_tags())
        metadata["dependencies"] = [
            line
            for line in self.config["dependencies"]
            if not (is_musl and Requirement(line).name == "numba")
        ]
