"""Writes the page's files into a folder that may also hold its owner's files.

The service worker of each release lists the files that were written with it, so the folder's
`sw.js` says which files may be replaced.
"""

import json
import os
import re
from collections.abc import Collection
from itertools import chain
from pathlib import Path
from typing import Any

from golf_solitaire.game.errors import GolfError
from golf_solitaire.web.site.bundle import integrity

_WORKER = "sw.js"
_MOST_NAMED = 5


def write_site(folder: Path, files: dict[str, bytes], optional: Collection[str] = ()) -> list[str]:
    """Replace the release in the folder, or refuse before anything is written.

    An optional file gives way to the owner's file of that name. Returns those that did.
    """
    try:
        recorded = _recorded_hashes(folder)
        present = {name: _hash_of(folder / name) for name in files | recorded}
        changed = [name for name in files if present[name] != integrity(files[name])]
        ours = {name for name, known in recorded.items() if known and known == present[name]}
        in_the_way = [name for name in changed if present[name] is not None and name not in ours]
        if needed := [name for name in in_the_way if name not in optional]:
            raise GolfError(_refusal(folder, needed))
        changed = [name for name in changed if name not in in_the_way]
        for name in changed:
            _check_writable(folder / name)

        for name in changed:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(files[name])
        for name in ours - files.keys():
            (folder / name).unlink()
    except OSError as error:
        raise GolfError(f"Cannot write {error.filename or folder}: {error.strerror}") from None
    return in_the_way


def _recorded_hashes(folder: Path) -> dict[str, str | None]:
    """The files of the release in the folder, with the hashes that they were written with."""
    try:
        worker = (folder / _WORKER).read_bytes()
        (listing,) = re.findall(rb'^const RELEASE = (\{"version": "\w{16}", .*\});', worker, re.M)
        release = json.loads(listing)
    except (OSError, ValueError):
        return {}
    hashes = release.get("hashes") or _hashes_of_2_0(folder, release)
    inside = {name: known for name, known in hashes.items() if _is_inside(name)}
    return inside | {_WORKER: None if _is_edited(worker) else integrity(worker)}


def _is_edited(worker: bytes) -> bool:
    """Before release 4.0 a worker did not end with its own hash, and is taken as it stands."""
    line = re.search(rb"// (sha256-\S{44})\s*", worker)
    return bool(line and line[1].decode() != integrity(worker.replace(line[0], b"")))


def _hashes_of_2_0(folder: Path, release: dict[str, Any]) -> dict[str, str | None]:
    """Release 2.0 recorded no hashes, so the files that it listed are taken as they stand."""
    names = [*release["files"], *chain(*release["words"].values())]
    page = folder / "index.html"
    if page.is_file() and b'name="golf-server"' in page.read_bytes():
        names.append(page.name)
    return {name: _hash_of(folder / name) for name in names if _is_inside(name)}


def _is_inside(name: str) -> bool:
    return not Path(name).anchor and ".." not in Path(name).parts


def _hash_of(path: Path) -> str | None:
    """None if nothing is there, and empty for a link or a folder, which this never writes."""
    if not os.path.lexists(path):
        return None
    return integrity(path.read_bytes()) if path.is_file() and not path.is_symlink() else ""


def _check_writable(path: Path) -> None:
    nearest = next(one for one in (path, *path.parents) if os.path.lexists(one))
    if nearest != path and not nearest.is_dir():
        raise GolfError(f"Cannot write {path}: {nearest} is not a folder")
    if not os.access(nearest, os.W_OK):
        raise GolfError(f"Cannot write {nearest}: Permission denied")


def _refusal(folder: Path, names: list[str]) -> str:
    more = f" and {len(names) - _MOST_NAMED} more" if len(names) > _MOST_NAMED else ""
    return (
        f"Nothing was written. The game would replace files in {folder} that golf site did not "
        f"write, or that were edited since: {', '.join(names[:_MOST_NAMED])}{more}. "
        "Move them away, undo the edits, or choose an empty folder"
    )
