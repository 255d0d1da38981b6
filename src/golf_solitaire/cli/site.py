"""`golf site`: the game as static files."""

from pathlib import Path
from typing import Annotated

import typer

from golf_solitaire.cli.output import note, printable
from golf_solitaire.cli.publishing import (
    ConfigOption,
    LegalOption,
    PublicOption,
    TitleOption,
    publisher,
)


def site(
    folder: Annotated[Path, typer.Argument(help="Made if need be. Other files in it stay.")],
    config_file: ConfigOption = None,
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
    from golf_solitaire.web.site.bundle import SITEMAP, bundle
    from golf_solitaire.web.site.folder import write_site

    own = publisher(
        config_file, storage_name, title=title, legal_url=legal_url, public_url=public_url
    )
    if write_site(folder, bundle("none", own), optional=[SITEMAP]):
        note(f"{folder / SITEMAP} is your own, and was kept. Add the game's pages to it.")
    where = printable(str(folder))
    print(f"Golf is in {where}. Publish that folder; over HTTPS the game also works offline.")
