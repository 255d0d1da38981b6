"""What a publisher may make their own of the page. The fields are the keys of `--config`.

A check raises a ValueError whose message continues the key's name: "title takes plain text".
"""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import quote

from pydantic import AfterValidator, BaseModel, ValidationInfo

from golf_solitaire.club.settings import Settings
from golf_solitaire.web.site.own_files import PHOTOS, PICTURES, read_file, read_stylesheet

_LOOKS = Path(__file__).parents[2] / "page" / "css" / "looks.css"
_ADDRESS = r"https?://[\w.:-]+(/[^\s?#]*)?"
_ORIGIN = r"https?://(\*\.)?([a-z0-9-]+\.)*[a-z0-9-]+(:\d{1,5})?"
# Browsers leave these as they are in the path of an address.
_KEPT_IN_PATHS = "/%!$&'()*+,:;=@[]"


def _text(longest: int) -> AfterValidator:
    """Plain text, whose only line breaks are the blank lines between paragraphs."""

    def check(given: str) -> str:
        paragraphs = (" ".join(part.split()) for part in re.split(r"\n\s*\n", given.strip()))
        text = "\n".join(paragraphs)
        if not 0 < len(text) <= longest or re.search("[\0-\t\v-\x1f\ud800-\udfff]", text):
            raise ValueError(f"takes plain text of 1 to {longest} characters")
        return text.replace("\n", "\n\n")

    return AfterValidator(check)


def _like(pattern: str, wanted: str) -> AfterValidator:
    def check(given: str) -> str:
        if not (re.fullmatch(pattern, given) and given.isprintable()):
            raise ValueError(f"takes {wanted}, not {given!r}")
        return given

    return AfterValidator(check)


def _file(read: Callable[[Path], object]) -> AfterValidator:
    """A file that can be read. The validation's context is the folder that paths start from."""

    def check(given: Path, info: ValidationInfo) -> Path:
        path = Path(info.context or "", given)
        read(path)
        return path.absolute()

    return AfterValidator(check)


def _page_address(address: str) -> str:
    return address if re.search(r"//.*/.*\.html?$", address) else f"{address.rstrip('/')}/"


def _origin(given: str) -> str:
    origin = given.lower().rstrip("/")
    if not re.fullmatch(_ORIGIN, origin, re.ASCII):
        raise ValueError(f"takes a site with no path, such as https://blog.example, not {given!r}")
    # Browsers name an origin without its default port.
    return origin.removesuffix(":443" if origin.startswith("https") else ":80")


def _storage_name(given: str) -> str:
    """A path names the folder where players' games are now, and is spelt as their browsers do."""
    name = given.strip()
    if name.isprintable() and re.fullmatch(r"/(?!/)[^?#\\]*", name):
        return quote(f"{name.removesuffix('index.html').rstrip('/')}/", safe=_KEPT_IN_PATHS)
    if re.fullmatch(r"\w[\w .-]{0,63}", name):
        return name
    raise ValueError(
        "takes up to 64 letters, digits, spaces, dots and dashes, such as my-golf, "
        f"or the path of the site's earlier folder, such as /games/golf/, not {given!r}"
    )


def _settings(given: dict[str, Any]) -> dict[str, Any]:
    settings = Settings.model_validate(given).model_dump(mode="json", exclude_unset=True)
    # Settings accept any felt or back, in case a later release chose it. A publisher's must exist.
    for look in settings.keys() & {"felt", "back"}:
        known = dict.fromkeys(re.findall(rf'data-{look}="(\w+)"', _LOOKS.read_text("utf-8")))
        if settings[look] not in known:
            raise ValueError(f"takes a {look} among {', '.join(known)}, not {settings[look]!r}")
    return settings


_Name = Annotated[str, AfterValidator(lambda name: " ".join(name.split())), _text(60)]
_Href = Annotated[
    str, _like(r"(https?://|\.{0,2}/)\S*", "an address that begins with https://, / or ./")
]


class Link(BaseModel, extra="forbid", frozen=True):
    name: _Name
    url: _Href


class Publisher(BaseModel, extra="forbid", frozen=True):
    title: _Name | None = None
    description: Annotated[str, _text(500)] | None = None
    # Replaces the game's own statement that it has no ads and no tracking.
    privacy: Annotated[str, _text(5000)] | None = None
    legal_url: _Href | None = None
    # The game's own address.
    public_url: (
        Annotated[
            str,
            _like(_ADDRESS, "an address such as https://golf.example/"),
            AfterValidator(_page_address),
        ]
        | None
    ) = None
    # The page that frames the game, if shared links should lead there.
    share_url: (
        Annotated[str, _like(_ADDRESS, "an address with no ? or #, such as https://a.example/golf")]
        | None
    ) = None
    embed_origins: tuple[Annotated[str, AfterValidator(_origin)], ...] = ()
    # What browsers keep the games under, in place of the page's folder.
    storage_name: Annotated[str, AfterValidator(_storage_name)] | None = None
    stylesheet: Annotated[Path, _file(read_stylesheet)] | None = None
    icon: Annotated[Path, _file(lambda path: read_file(path, [".png", ".svg"]))] | None = None
    preview: Annotated[Path, _file(lambda path: read_file(path, PHOTOS))] | None = None
    card_back: Annotated[Path, _file(lambda path: read_file(path, PICTURES))] | None = None
    # Of an installed app's opening screen, which no stylesheet reaches.
    theme_color: Annotated[str, _like(r"#[\da-fA-F]{6}", "a colour such as #1f6b48")] | None = None
    # Settings that hold for a player who has not chosen them.
    defaults: Annotated[dict[str, Any], AfterValidator(_settings)] = {}
    links: tuple[Link, ...] = ()
