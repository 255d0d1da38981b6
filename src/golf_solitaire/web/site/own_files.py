"""Reads a publisher's pictures and stylesheet. A fault is a ValueError that says what is wanted."""

import re
from collections.abc import Collection
from hashlib import sha256
from pathlib import Path
from urllib.parse import unquote, urlsplit

# How each kind of file begins. The browser would silently show nothing for a misnamed one.
_BEGINNINGS = {
    ".png": rb"\x89PNG.{20}",
    ".jpg": rb"\xff\xd8",
    ".jpeg": rb"\xff\xd8",
    ".webp": rb"RIFF....WEBP",
    ".svg": rb".*<svg",
    ".woff2": rb"wOF2",
    ".woff": rb"wOFF",
    ".css": rb"",
}
PHOTOS = ".png", ".jpg", ".jpeg", ".webp"
PICTURES = (*PHOTOS, ".svg")
_FONTS = ".woff2", ".woff"
_LARGEST_MB = 5

# A comment is matched only so that an address inside it is skipped.
_REFERENCE = re.compile(
    rb"""/\*.*?(?:\*/|\Z) | (?:url\(|@import)\s*+ (?P<address>"[^"]*"|'[^']*'|(?!url\()[^\s)]+)""",
    re.DOTALL | re.VERBOSE | re.IGNORECASE,
)


def read_file(path: Path, suffixes: Collection[str]) -> bytes:
    suffix = path.suffix.lower()
    if suffix not in suffixes:
        raise ValueError(f"takes a {' or '.join(suffixes)} file, not {path}")
    try:
        if path.stat().st_size > _LARGEST_MB * 2**20:
            raise ValueError(f"takes a file of at most {_LARGEST_MB} MB, and {path} is larger")
        content = path.read_bytes()
    except OSError as error:
        raise ValueError(f"names {path}, which cannot be read: {error.strerror}") from None
    if not re.match(_BEGINNINGS[suffix], content, re.DOTALL):
        raise ValueError(f"names {path}, which is not really a {suffix} file")
    return content


def read_stylesheet(path: Path) -> dict[str, bytes]:
    """The stylesheet as `style.css`, with the pictures and fonts that it names by relative paths.

    They get plain names in one folder, wherever they were, and the stylesheet is changed to match.
    """
    files = {}

    def take_along(reference: re.Match[bytes]) -> bytes:
        address = urlsplit((reference["address"] or b"").strip(b"\"'").decode())
        if address.scheme or address.netloc or not address.path or address.path.startswith("/"):
            return reference[0]
        source = path.parent / unquote(address.path)
        if source.suffix.lower() not in PICTURES + _FONTS:
            raise ValueError(
                f"names {address.path}, but only pictures and WOFF fonts are published with it. "
                "Remove that address, or give one on your site that begins with /"
            )
        try:
            content = read_file(source, PICTURES + _FONTS)
        except ValueError as error:
            raise ValueError(f"has an address that {error}") from None
        name = sha256(content).hexdigest()[:12] + source.suffix.lower()
        files[name] = content
        published = f'"{name}#{address.fragment}"' if address.fragment else f'"{name}"'
        return reference[0].removesuffix(reference["address"]) + published.encode()

    style = read_file(path, [".css"])
    try:
        style.decode()
    except UnicodeDecodeError:
        raise ValueError(f"names {path}, which is not UTF-8 text: save it as UTF-8") from None
    style = _REFERENCE.sub(take_along, style)
    return files | {"style.css": style}
