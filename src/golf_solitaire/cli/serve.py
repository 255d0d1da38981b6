"""`golf serve`: a public site with many anonymous players."""

import ipaddress
import re
from contextlib import ExitStack
from typing import Annotated

import typer

from golf_solitaire.cli.publishing import (
    ConfigOption,
    LegalOption,
    PublicOption,
    TitleOption,
    publisher,
)
from golf_solitaire.cli.serving import (
    DEFAULT_PORT,
    DatabaseOption,
    QuotaOption,
    database_url,
)
from golf_solitaire.game.errors import GolfError

_RATE = "Requests a second from one {}, in each worker; 0 for no limit."


def serve(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535)] = DEFAULT_PORT,
    workers: Annotated[int, typer.Option(min=1, help="Server processes.")] = 1,
    database: DatabaseOption = None,
    prefix: Annotated[str, typer.Option(help="Serve under a path, such as /golf.")] = "",
    trust_proxy: Annotated[
        list[str] | None,
        typer.Option(metavar="ADDRESS", help="Believe the X-Forwarded headers of this proxy."),
    ] = None,
    player_rate: Annotated[int, typer.Option(min=0, help=_RATE.format("player"))] = 40,
    address_rate: Annotated[int, typer.Option(min=0, help=_RATE.format("address"))] = 400,
    new_players: Annotated[
        int, typer.Option(min=0, help="From one address in a day, in each worker; 0 for no limit.")
    ] = 1000,
    quota_mb: QuotaOption = 64,
    exact_reviews: Annotated[
        bool, typer.Option("--exact-reviews", help="Allow whole-deal exact reviews: heavy.")
    ] = False,
    config_file: ConfigOption = None,
    title: TitleOption = "",
    legal_url: LegalOption = "",
    public_url: PublicOption = "",
    embed_origin: Annotated[
        list[str] | None,
        typer.Option(metavar="ORIGIN", help="Let this site show the game in a frame."),
    ] = None,
    metrics_port: Annotated[
        int | None, typer.Option(min=0, max=65535, help="Serve Prometheus metrics on this port.")
    ] = None,
    metrics_host: Annotated[str, typer.Option(help="Where they listen.")] = "127.0.0.1",
) -> None:
    """Serve many anonymous players."""
    from golf_solitaire.web import server
    from golf_solitaire.web.config import Config
    from golf_solitaire.web.http import metrics
    from golf_solitaire.web.services import check_database

    proxies = [_network(proxy) for proxy in trust_proxy or ()]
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
