"""`golf site`: the game as static files."""

from pathlib import Path

import click

from golf_solitaire.cli.output import note, printable
from golf_solitaire.cli.publishing import (
    config_option,
    legal_option,
    public_option,
    publisher,
    title_option,
)


@click.argument("folder", type=Path)
@config_option
@title_option
@legal_option
@public_option
@click.option(
    "--storage-name",
    metavar="NAME",
    help="Keep players' games under this name, whatever folder serves the site.",
)
def site(
    folder: Path,
    config_file: Path | None = None,
    title: str | None = None,
    legal_url: str | None = None,
    public_url: str | None = None,
    storage_name: str | None = None,
) -> None:
    """Write the game as static files, for any folder of any file server.

    FOLDER is made if need be, and other files in it stay.
    """
    from golf_solitaire.web.site.bundle import SITEMAP, bundle
    from golf_solitaire.web.site.folder import write_site

    own = publisher(
        config_file, storage_name, title=title, legal_url=legal_url, public_url=public_url
    )
    if write_site(folder, bundle("none", own), optional=[SITEMAP]):
        note(f"{folder / SITEMAP} is your own, and was kept. Add the game's pages to it.")
    where = printable(str(folder))
    print(f"Golf is in {where}. Publish that folder; over HTTPS the game also works offline.")
