"""`golf play`: one player, on this computer."""

from pathlib import Path

from golf_solitaire.cli import options
from golf_solitaire.cli.output import note
from golf_solitaire.cli.positions import Setup
from golf_solitaire.cli.publishing import config_option, publisher
from golf_solitaire.cli.serving import (
    DEFAULT_PORT,
    database_option,
    database_url,
    port_option,
    quota_option,
)
from golf_solitaire.game.cards import RANKS
from golf_solitaire.game.deals import LAYOUTS
from golf_solitaire.game.errors import GolfError
from golf_solitaire.game.position import Position, Visible, in_any_order
from golf_solitaire.game.rules import Rules
from golf_solitaire.game.validation import layout_of


@options.file
@options.rules
@options.rows
@port_option("--port", f"By default {DEFAULT_PORT}, or any that is free.")
@options.flag("--no-browser", help="Do not open it.")
@database_option
@quota_option(1024)
@config_option
def play(
    file: str | None,
    rules: Rules,
    rows: bool,
    port: int | None,
    no_browser: bool,
    database: str | None,
    quota_mb: int,
    config_file: Path | None,
) -> None:
    """Play in your browser. This is what `golf` alone does.

    Give a board file, or - for standard input, to open that board.
    """
    if file is None and rules is not Rules.CLASSIC:
        raise GolfError(
            "--rules is for a board file: the page's Settings choose those of new deals"
        )
    link = ""
    if file is not None:
        board, reading = Setup(rules, None, rows=rows).look(file, None)
        link = board_link(board)
        note(f"{file}: {reading}")

    import webbrowser
    from threading import Thread

    from golf_solitaire.web import server
    from golf_solitaire.web.config import Config
    from golf_solitaire.web.services import check_database

    config = Config(
        database=database_url(database), quota_mb=quota_mb, publisher=publisher(config_file)
    )
    check_database(config.database)
    wanted = DEFAULT_PORT if port is None else port
    listener = server.listen("127.0.0.1", wanted, or_any_port=port is None)
    address = f"http://127.0.0.1:{listener.getsockname()[1]}/{link}"
    print(f"Golf is at {address} (Ctrl-C stops it)", flush=True)
    if not no_browser:
        # In a thread, since a text-mode browser does not return until it is closed.
        Thread(target=webbrowser.open, args=[address], daemon=True).start()
    server.run(config, listener)


def board_link(board: Position | Visible) -> str:
    """The query that opens a board in the page: ranks alone, so that it needs no file reader."""
    position, standard = in_any_order(board), LAYOUTS[1]
    if (layout := layout_of(position)) != standard:
        this = "two decks" if layout.decks == 2 else layout
        raise GolfError(f"The page opens boards of one deck laid out {standard}, not {this}")
    if position.waste is None or len(position.stock) > standard.stock:
        raise GolfError(
            f"The page has no empty start: it needs a waste card, and a stock of at most "
            f"{standard.stock}"
        )
    if position.is_won:
        raise GolfError("The columns are empty, so there is nothing to play")
    columns = "-".join("".join(card[0] for card in column) for column in position.columns)
    stock, hidden = [card[0] for card in position.stock], ""
    if isinstance(board, Visible):
        stock, hidden = sorted(stock, key=RANKS.index), "&hidden=1"
    return f"?board={columns}.{position.waste[0]}.{''.join(stock)}{hidden}&rules={position.rules}"
