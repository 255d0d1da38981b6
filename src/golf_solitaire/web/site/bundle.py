"""The page's files as they are published, by a server or into a folder."""

import json
import re
from hashlib import sha256
from pathlib import Path
from typing import Literal

from golf_solitaire.web.site.publisher import Publisher

FOLDER = Path(__file__).parents[2] / "page"

# Spelled out, because some systems' own tables call JavaScript plain text.
TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".json": "application/json",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
}
MARK = b'<meta name="golf-server" content='


def bundle(
    server: Literal["none", "local", "hosted"], publisher: Publisher | None = None
) -> dict[str, bytes]:
    """Each file by its address. The service worker is last, since it announces the release."""
    files = {
        path.relative_to(FOLDER).as_posix(): path.read_bytes()
        for path in sorted(FOLDER.rglob("*"))
        if path.suffix in TYPES
    }
    files["index.html"] = files["index.html"].replace(
        MARK + b'"none"', MARK + f'"{server}"'.encode()
    )
    files |= (publisher or Publisher()).sign(files)
    worker = files.pop("sw.js")
    release = b"const RELEASE = %s;" % json.dumps(_release(files)).encode()
    return files | {"sw.js": re.sub(rb"const RELEASE = .*", lambda _: release, worker)}


def _release(files: dict[str, bytes]) -> dict[str, object]:
    """What a device keeps: every file, but only the words of a language in use."""
    words: dict[str, list[str]] = {}
    version = sha256()
    for name, content in files.items():
        version.update(name.encode() + content)
        if name.startswith("words/"):
            words.setdefault(Path(name).stem, []).append(name)
    rest = [name.replace("index.html", "./") for name in files if not name.startswith("words/")]
    return {"version": version.hexdigest()[:16], "files": rest, "words": words}
