"""The options with which `golf serve` and `golf site` make the page an operator's own."""

import re
from collections.abc import Sequence
from typing import Annotated

import typer

from golf_solitaire.game.errors import GolfError
from golf_solitaire.web.site.publisher import Publisher

TitleOption = Annotated[str, typer.Option(help="The site's own name.", show_default=False)]
LegalOption = Annotated[
    str, typer.Option(metavar="URL", help="A legal notice, linked from Help.", show_default=False)
]
PublicOption = Annotated[
    str,
    typer.Option(
        metavar="URL", help="The page's address, for previews of links.", show_default=False
    ),
]

_LONGEST_TITLE = 60
_ORIGIN = r"https?://(\*\.)?([a-z0-9-]+\.)*[a-z0-9-]+(:\d{1,5})?"


def publisher(title: str, legal: str, public: str, origins: Sequence[str] = ()) -> Publisher:
    title = " ".join(title.split())
    if len(title) > _LONGEST_TITLE or re.search("[\0-\x1f\ud800-\udfff]", title):
        raise GolfError(f"--title takes plain text of at most {_LONGEST_TITLE} characters")
    if legal and not (re.fullmatch(r"(https?://|\.{0,2}/)\S+", legal) and legal.isprintable()):
        raise GolfError(f"--legal-url takes an address or a path such as /legal, not {legal!r}")
    if public and not (
        re.fullmatch(r"https?://[\w.:-]+(/[^\s?#]*)?", public) and public.isprintable()
    ):
        raise GolfError(f"--public-url takes one such as https://golf.example/, not {public!r}")
    folder = public and f"{public.removesuffix('index.html').rstrip('/')}/"
    return Publisher(title, legal, folder, tuple(map(_origin, origins)))


def _origin(given: str) -> str:
    origin = given.lower().rstrip("/")
    if not re.fullmatch(_ORIGIN, origin, re.ASCII):
        raise GolfError(f"--embed-origin takes one such as https://blog.example, not {given!r}")
    return origin
