"""`golf play`: one player, on this computer."""

from typing import Annotated

import typer

from golf_solitaire.cli.serving import (
    DEFAULT_PORT,
    DatabaseOption,
    QuotaOption,
    database_url,
)


def play(
    port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, help=f"By default {DEFAULT_PORT}, or any that is free."),
    ] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Do not open it.")] = False,
    database: DatabaseOption = None,
    quota_mb: QuotaOption = 1024,
) -> None:
    """Play in your browser. This is what `golf` alone does."""
    import webbrowser
    from threading import Thread

    from golf_solitaire.web import server
    from golf_solitaire.web.config import Config
    from golf_solitaire.web.services import check_database

    config = Config(database=database_url(database), quota_mb=quota_mb)
    check_database(config.database)
    wanted = DEFAULT_PORT if port is None else port
    listener = server.listen("127.0.0.1", wanted, or_any_port=port is None)
    address = f"http://127.0.0.1:{listener.getsockname()[1]}/"
    print(f"Golf is at {address} (Ctrl-C stops it)", flush=True)
    if not no_browser:
        # In a thread, since a text-mode browser does not return until it is closed.
        Thread(target=webbrowser.open, args=[address], daemon=True).start()
    server.run(config, listener)
