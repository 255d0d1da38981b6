"""What users install."""

import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from hatchling.metadata.core import ProjectMetadata
from hatchling.plugin.manager import PluginManager
from packaging import tags
from packaging.requirements import Requirement

ROOT = Path(__file__).parents[1]


def test_the_wheel_holds_the_page_the_migrations_and_the_command(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    (path,) = tmp_path.glob("*.whl")
    source = {
        file.relative_to(ROOT / "src").as_posix()
        for file in (ROOT / "src").rglob("*")
        if file.is_file() and "__pycache__" not in file.parts
    }
    assert "golf_solitaire/page/index.html" in source
    with zipfile.ZipFile(path) as wheel:
        assert source - set(wheel.namelist()) == set()
        (entry_points,) = (name for name in wheel.namelist() if name.endswith("entry_points.txt"))
        assert "golf = golf_solitaire.cli:main" in wheel.read(entry_points).decode()


@pytest.mark.parametrize(
    ("tag", "system", "machine", "python", "has_numba"),
    [
        ("manylinux_2_28_x86_64", "linux", "x86_64", "3.11", True),
        ("musllinux_1_2_x86_64", "linux", "x86_64", "3.13", False),
        ("win_amd64", "win32", "AMD64", "3.11", True),
        ("win_arm64", "win32", "ARM64", "3.11", False),
        ("win_arm64", "win32", "ARM64", "3.12", True),
    ],
)
def test_numba_is_required_where_it_has_wheels(
    monkeypatch, tag, system, machine, python, has_numba
):
    monkeypatch.setattr(tags, "platform_tags", lambda: [tag])
    place = {"sys_platform": system, "platform_machine": machine, "python_version": python}
    listed = map(Requirement, ProjectMetadata(str(ROOT), PluginManager()).core.dependencies)
    names = {each.name for each in listed if not each.marker or each.marker.evaluate(place)}
    assert ("numba" in names, "wasmtime" in names) == (has_numba, True)
