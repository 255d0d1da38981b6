"""The page's files as they are published, by a server or into a folder."""

import json
import re
import struct
from base64 import b64encode
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import Literal
from urllib.parse import urljoin

from golf_solitaire.club.settings import LANGUAGES, Settings
from golf_solitaire.web.site.own_files import read_stylesheet
from golf_solitaire.web.site.publisher import Publisher
from golf_solitaire.web.site.templates import ARTICLES, render, translator

FOLDER = Path(__file__).parents[2] / "page"
SITEMAP = "sitemap.xml"

# Spelled out, because some systems' own tables call JavaScript plain text.
TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".json": "application/json",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".jpg": "image/jpeg",
    ".jpeg": "image/jpeg",
    ".webp": "image/webp",
    ".woff": "font/woff",
    ".woff2": "font/woff2",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
    ".xml": "application/xml",
}
# Templates and the article's words, which are published only as the pages that they make.
_SOURCES = "*.html", "*.xml", "words/rules/*"
# A comment that has its lines to itself, or else a line's indentation.
_FOR_READERS = re.compile(rb"^ */\*(?:(?!\*/).)*\*/$|^ *//[^\n]*|^ +", re.MULTILINE | re.DOTALL)


def bundle(
    server: Literal["none", "local", "hosted"], publisher: Publisher | None = None
) -> dict[str, bytes]:
    """Each file by its address. The service worker is last, since it announces the release."""
    site = publisher or Publisher()
    files = {
        path.relative_to(FOLDER).as_posix(): _read(path)
        for path in sorted(FOLDER.rglob("*"))
        if path.suffix in TYPES and not any(map(path.match, _SOURCES))
    }
    worker, add_slash = files.pop("sw.js"), files.pop("js/add-slash.js")
    settings = "js/club/settings.js"
    files[settings] = _fill_in(files[settings], "SITE_DEFAULTS", site.defaults)
    icon, preview = _add_look(files, site)
    _add_manifests(files, site, icon)
    # A server adds the slash itself, and allows no script inside the page.
    script = add_slash.decode() if server == "none" else ""
    _add_pages(files, site, server=server, add_slash=script, icon=icon, preview=preview)

    contents = b"".join(name.encode() + content for name, content in files.items())
    version = sha256(contents).hexdigest()[:16]
    for page in "index.html", *ARTICLES.values():
        ending = f'<span hidden data-release="{version}"></span></body>'
        files[page] = files[page].replace(b"</body>", ending.encode())
    release = {
        "version": version,
        "hashes": {name: integrity(content) for name, content in files.items()},
        "words": {tag: [f"words/{tag}.json", ARTICLES[tag]] for tag in LANGUAGES if tag != "en"},
        "unkept": [preview, SITEMAP],
    }
    worker = _fill_in(worker, "RELEASE", release)
    # The worker cannot list its own hash, so that goes on a last line, by which an edit shows.
    return files | {"sw.js": worker + f"// {integrity(worker)}\n".encode()}


def integrity(content: bytes) -> str:
    """A file's hash, in the form that browsers check."""
    return f"sha256-{b64encode(sha256(content).digest()).decode()}"


def _read(path: Path) -> bytes:
    """Scripts and styles lose their comments and indentation. Lines keep their numbers."""
    content = path.read_bytes()
    if path.suffix not in (".js", ".css"):
        return content
    return _FOR_READERS.sub(lambda found: b"\n" * found[0].count(b"\n"), content)


def _fill_in(script: bytes, constant: str, value: object) -> bytes:
    """Give a value to a constant that the script declares on one line."""
    line = f"const {constant} = {json.dumps(value)};".encode()
    return re.sub(f"const {constant} = .*".encode(), lambda _: line, script)


def _add_look(files: dict[str, bytes], site: Publisher) -> tuple[str, str]:
    """Add the publisher's files under `site/`. Returns the icon's and preview's addresses."""

    def replace(ours: str, name: str, theirs: Path | None) -> str:
        """Publish their picture, and point the game's scripts and styles at it."""
        if theirs is None:
            return ours
        address = f"site/{name}{theirs.suffix.lower()}"
        for user in [one for one in files if one.startswith(("js/", "css/"))]:
            files[user] = files[user].replace(ours.encode(), address.encode())
        del files[ours]
        files[address] = theirs.read_bytes()
        return address

    if site.stylesheet:
        files |= {f"site/{name}": one for name, one in read_stylesheet(site.stylesheet).items()}
        if re.search(rb"--felt\s*:", files["site/style.css"]):
            _call_house_look(files, "felt")
    if site.card_back:
        replace("img/back-classic.svg", "back", site.card_back)
        _call_house_look(files, "back")
    icon = replace("img/icon.svg", "icon", site.icon)
    return icon, replace("img/preview.png", "preview", site.preview)


def _call_house_look(files: dict[str, bytes], look: Literal["felt", "back"]) -> None:
    """The publisher's look replaces the game's first, whose name in Settings no longer fits it."""
    for language in LANGUAGES:
        words = json.loads(files[f"words/{language}.json"])
        name = translator(FOLDER, language)("article.houseLook").unescape()
        words["settings"][look][getattr(Settings(), look)] = name
        files[f"words/{language}.json"] = json.dumps(words, ensure_ascii=False).encode()


def _add_manifests(files: dict[str, bytes], site: Publisher, icon: str) -> None:
    manifest = json.loads(files["manifest.webmanifest"])
    own: dict[str, object] = {
        "name": site.title,
        "short_name": site.title,
        "description": site.description,
        "background_color": site.theme_color,
        "theme_color": site.theme_color,
    }
    if site.icon:
        # A PNG has its width and height at a fixed place in its header.
        size = (
            "{}x{}".format(*struct.unpack_from(">II", files[icon], 16)) if ".png" in icon else "any"
        )
        own["icons"] = [{"src": icon, "sizes": size, "type": TYPES[Path(icon).suffix]}]
    manifest |= {key: value for key, value in own.items() if value}
    files["manifest.webmanifest"] = json.dumps(manifest).encode()
    files["index.webmanifest"] = json.dumps(manifest | {"start_url": "index.html"}).encode()


def _add_pages(files: dict[str, bytes], site: Publisher, **facts: str) -> None:
    defaults = Settings.model_validate(site.defaults)
    public = partial(urljoin, site.public_url or "")
    write = partial(render, FOLDER, site=site, defaults=defaults, public=public, **facts)
    language = "en" if defaults.language == "auto" else defaults.language
    files["index.html"] = write("index.html", language)
    files |= {name: write("rules.html", tag) for tag, name in ARTICLES.items()}
    if site.public_url:
        files[SITEMAP] = write(SITEMAP, language)
