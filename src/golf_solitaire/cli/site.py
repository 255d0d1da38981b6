"""`golf site`: the game as static files."""

from pathlib import Path
from typing import Annotated

import typer

from golf_solitaire.cli.publishing import LegalOption, PublicOption, TitleOption, publisher
from golf_solitaire.game.errors import GolfError


def site(
    folder: Annotated[Path, typer.Argument(help="Made if need be. Other files in it stay.")],
    title: TitleOption = "",
    legal_url: LegalOption = "",
    public_url: PublicOption = "",
) -> None:
    """Write the game as static files, for any folder of any file server."""
    from golf_solitaire.web.site.bundle import MARK, bundle

    index = folder / "index.html"
    try:
        if index.exists() and MARK not in index.read_bytes():
            raise GolfError(f"{index} is another site's page: choose another folder, or remove it")
        for name, content in bundle("none", publisher(title, legal_url, public_url)).items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
    except OSError as error:
        raise GolfError(f"Cannot write {error.filename or folder}: {error.strerror}") from None
    print(f"Golf is in {folder}. Publish that folder; over HTTPS the game also works offline.")
