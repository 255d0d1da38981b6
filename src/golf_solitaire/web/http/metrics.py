"""Prometheus metrics, on a port of their own. With several workers, the parent adds theirs up."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from http import HTTPMethod
from tempfile import TemporaryDirectory

from prometheus_client import CollectorRegistry, Counter, Histogram, start_http_server
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.multiprocess import MultiProcessCollector
from starlette.types import Scope

from golf_solitaire.store.admin import census
from golf_solitaire.store.db.database import ANSWER_TIMEOUT, Database, UnavailableError

_requests = Counter(
    "golf_requests", "Requests answered", ["method", "route", "status"], registry=None
)
_refusals = Counter("golf_refusals", "Errors answered, by their code", ["code"], registry=None)
_seconds = Histogram(
    "golf_request_seconds", "From a request's arrival to its answer", ["route"], registry=None
)


def observe(scope: Scope, status: int, seconds: float) -> None:
    # Labels come from fixed sets, so that a client cannot create an unlimited number of series.
    method = scope["method"] if scope["method"] in HTTPMethod.__members__ else "other"
    route = getattr(scope.get("route"), "path", "other")
    route = route if route.startswith(("/api/", "/healthz")) else "other"
    _requests.labels(method, route, status).inc()
    _seconds.labels(route).observe(seconds)
    if code := scope.get("refusal"):
        _refusals.labels(code).inc()


class _Stored:
    def __init__(self, database: Database) -> None:
        self.database = database

    def collect(self) -> Iterator[GaugeMetricFamily]:
        totals = None
        with suppress(UnavailableError), self.database.read() as connection:
            totals = census.totals(connection)
        yield GaugeMetricFamily("golf_database_up", "Whether it answers", totals is not None)
        if totals:
            yield GaugeMetricFamily("golf_players", "Players stored", totals[0])
            yield GaugeMetricFamily("golf_stored_bytes", "What counts against quotas", totals[1])


@contextmanager
def exporting(host: str, port: int, database: str, workers: int) -> Iterator[int]:
    """Serve the metrics, and yield their port. Enter this before the workers start."""
    registry = CollectorRegistry()
    with ExitStack() as stack:
        registry.register(_Stored(stack.enter_context(closing(Database(database, ANSWER_TIMEOUT)))))
        if workers > 1:
            folder = stack.enter_context(TemporaryDirectory(prefix="golf-metrics-"))
            os.environ["PROMETHEUS_MULTIPROC_DIR"] = folder
            MultiProcessCollector(registry, folder)
        else:
            for metric in _requests, _refusals, _seconds:
                registry.register(metric)
        server, _ = start_http_server(port, host, registry)
        stack.callback(server.shutdown)
        yield server.server_port
