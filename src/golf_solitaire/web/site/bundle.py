"""The page's files as they are published, by a server or into a folder."""

import json
import re
from base64 import b64encode
from collections import defaultdict
from hashlib import sha256
from pathlib import Path
from typing import Literal

from golf_solitaire.web.site.publisher import PAGES, Publisher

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
_JSDOC = re.compile(rb"^ */\*\*(?:(?!\*/).)*\*/$", re.MULTILINE | re.DOTALL)


def bundle(
    server: Literal["none", "local", "hosted"], publisher: Publisher | None = None
) -> dict[str, bytes]:
    """Each file by its address. The service worker is last, since it announces the release."""
    files = {
        path.relative_to(FOLDER).as_posix(): _read(path)
        for path in sorted(FOLDER.rglob("*"))
        if path.suffix in TYPES
    }
    worker, add_slash = files.pop("sw.js"), files.pop("js/add-slash.js")
    # A server adds the slash itself, and allows no script inside the page.
    script = b"<script>\n%s</script>" % add_slash if server == "none" else b""
    facts = b'%s"%s">%s' % (MARK, server.encode(), script)
    files["index.html"] = files["index.html"].replace(MARK + b'"none">', facts)
    files |= (publisher or Publisher()).sign(files)
    manifest = json.loads(files["manifest.webmanifest"])
    files["index.webmanifest"] = json.dumps(manifest | {"start_url": "index.html"}).encode()

    contents = b"".join(name.encode() + content for name, content in files.items())
    version = sha256(contents).hexdigest()[:16]
    for page in PAGES:
        ending = f'<span hidden data-release="{version}"></span></body>'
        files[page] = files[page].replace(b"</body>", ending.encode())
    release = b"const RELEASE = %s;" % json.dumps(_release(version, files)).encode()
    return files | {"sw.js": re.sub(rb"const RELEASE = .*", lambda _: release, worker)}


def integrity(content: bytes) -> str:
    """A file's hash, in the form that browsers check."""
    return f"sha256-{b64encode(sha256(content).digest()).decode()}"


def _read(path: Path) -> bytes:
    """Types are a sixth of what a first visit would download. Lines keep their numbers."""
    content = path.read_bytes()
    if path.suffix != ".js":
        return content
    return _JSDOC.sub(lambda types: b"\n" * types[0].count(b"\n"), content)


def _release(version: str, files: dict[str, bytes]) -> dict[str, object]:
    """What a device keeps: every file, but besides English only the words of a language in use."""
    hashes, words = {}, defaultdict(list)
    for name, content in files.items():
        hashes[name] = integrity(content)
        if name.startswith("words/") and Path(name).stem != "en":
            words[Path(name).stem].append(name)
    return {"version": version, "hashes": hashes, "words": words}
