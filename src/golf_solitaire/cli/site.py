"""`golf site`: the game as static files."""

import re
from pathlib import Path
from typing import Annotated
from urllib.parse import quote

import typer

from golf_solitaire.cli.publishing import LegalOption, PublicOption, TitleOption, publisher
from golf_solitaire.game.errors import GolfError

_KEPT_IN_PATHS = "/%!$&'()*+,:;=@[]"


def site(
    folder: Annotated[Path, typer.Argument(help="Made if need be. Other files in it stay.")],
    title: TitleOption = "",
    legal_url: LegalOption = "",
    public_url: PublicOption = "",
    storage_name: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help="Keep players' games under this name, whatever folder serves the site.",
        ),
    ] = None,
) -> None:
    """Write the game as static files, for any folder of any file server."""
    from golf_solitaire.web.site.bundle import bundle
    from golf_solitaire.web.site.folder import write_site

    own = publisher(title, legal_url, public_url)
    if storage_name is not None:
        own = own._replace(storage_name=_storage_name(storage_name))
    write_site(folder, bundle("none", own))
    print(f"Golf is in {folder}. Publish that folder; over HTTPS the game also works offline.")


def _storage_name(given: str) -> str:
    """A path names the folder where players' games are now, and is spelt as their browsers do."""
    name = given.strip()
    if name.isprintable() and re.fullmatch(r"/(?!/)[^?#\\]*", name):
        return quote(f"{name.removesuffix('index.html').rstrip('/')}/", safe=_KEPT_IN_PATHS)
    if re.fullmatch(r"\w[\w .-]{0,63}", name):
        return name
    raise GolfError(
        "--storage-name takes up to 64 letters, digits, spaces, dots and dashes, such as my-golf, "
        f"or the path of the site's earlier folder, such as /games/golf/, not {given!r}"
    )
