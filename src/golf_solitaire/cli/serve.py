"""`golf serve`: a public site with many anonymous players."""

import ipaddress
import re
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

import click

from golf_solitaire.cli.publishing import (
    config_option,
    legal_option,
    public_option,
    publisher,
    title_option,
)
from golf_solitaire.cli.serving import (
    DEFAULT_PORT,
    database_option,
    database_url,
    number_option,
    port_option,
    quota_option,
)
from golf_solitaire.game.errors import GolfError

_RATE = "Requests a second from one {}, in each worker; 0 for no limit."


@click.option("--host", default="127.0.0.1", help="The address to listen on.")
@port_option("--port", "The port to listen on.", DEFAULT_PORT)
@number_option("--workers", 1, 1, "Server processes.")
@database_option
@click.option("--prefix", default="", show_default=False, help="Serve under a path, such as /golf.")
@click.option(
    "--trust-proxy",
    multiple=True,
    metavar="ADDRESS",
    help="Believe the X-Forwarded headers of this proxy.",
)
@number_option("--player-rate", 40, 0, _RATE.format("player"))
@number_option("--address-rate", 400, 0, _RATE.format("address"))
@number_option(
    "--new-players", 1000, 0, "From one address in a day, in each worker; 0 for no limit."
)
@quota_option(64)
@click.option("--exact-reviews", is_flag=True, help="Allow whole-deal exact reviews: heavy.")
@config_option
@title_option
@legal_option
@public_option
@click.option(
    "--embed-origin",
    multiple=True,
    metavar="ORIGIN",
    help="Let this site show the game in a frame.",
)
@port_option("--metrics-port", "Serve Prometheus metrics on this port.")
@click.option("--metrics-host", default="127.0.0.1", help="Where they listen.")
def serve(
    host: str,
    port: int,
    workers: int,
    database: str | None,
    prefix: str,
    trust_proxy: Sequence[str],
    player_rate: int,
    address_rate: int,
    new_players: int,
    quota_mb: int,
    exact_reviews: bool,
    config_file: Path | None,
    title: str | None,
    legal_url: str | None,
    public_url: str | None,
    embed_origin: Sequence[str],
    metrics_port: int | None,
    metrics_host: str,
) -> None:
    """Serve many anonymous players."""
    from golf_solitaire.web import server
    from golf_solitaire.web.config import Config
    from golf_solitaire.web.http import metrics
    from golf_solitaire.web.services import check_database

    proxies = [_network(proxy) for proxy in trust_proxy]
    config = Config(
        database=database_url(database),
        hosted=True,
        publisher=publisher(
            config_file,
            title=title,
            legal_url=legal_url,
            public_url=public_url,
            embed_origins=embed_origin,
        ),
        metrics=metrics_port is not None,
        prefix=_path(prefix),
        exact_reviews=exact_reviews,
        quota_mb=quota_mb,
        player_rate=player_rate,
        address_rate=address_rate,
        new_players=new_players,
    )
    check_database(config.database)
    listener = server.listen(host, port)
    with ExitStack() as stack:
        if metrics_port is not None:
            exporting = metrics.exporting(metrics_host, metrics_port, config.database, workers)
            try:
                at = _address(metrics_host, stack.enter_context(exporting))
            except OSError as error:
                raise server.cannot_listen(metrics_host, metrics_port, error) from None
            print(f"Metrics are at {at}/metrics")
        print(f"Golf is at {_address(host, listener.getsockname()[1])}{config.prefix}/", flush=True)
        server.run(config, listener, workers, proxies)


def _address(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _path(prefix: str) -> str:
    path = f"/{prefix.strip('/')}".rstrip("/")
    if not re.fullmatch(r"(/[A-Za-z0-9_~-][A-Za-z0-9._~-]*)*", path):
        raise GolfError(f"--prefix takes a plain path such as /golf, not {prefix!r}")
    return path


def _network(proxy: str) -> str:
    try:
        return str(ipaddress.ip_network(proxy, strict=False))
    except ValueError:
        raise GolfError(f"--trust-proxy takes an IP address or network, not {proxy!r}") from None
