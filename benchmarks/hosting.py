"""A server and a database of the benchmark's own, on loopback and with durable writes."""

import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from tests.support.players import Player
from tests.support.postgres import running_postgres
from tests.support.servers import Server

DATABASES = "sqlite", "postgresql"


@contextmanager
def warm_server(kind: str, *options: str) -> Iterator[tuple[Server, str]]:
    """The server, with every kernel loaded, and its database's URL."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="golf-benchmark-")))
        if kind == "sqlite":
            url = f"sqlite:///{folder / 'golf.db'}"
        else:
            url = stack.enter_context(running_postgres(durable=True)).new_database()
        server = Server(folder / "log", "serve", "--port", "0", "--database", url, *options)
        stack.enter_context(server)
        player = Player.at(server.url)
        player.choose(adviser="caddie")
        for decks in 2, 1:
            game = player.play(player.start(decks=decks), "hint d d resign")
            player.post(f"/api/games/{game['id']}/review")
        yield server, url
