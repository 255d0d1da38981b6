"""Fixtures for storage and the API.

They use SQLite. A test that is marked `both_databases` also runs on PostgreSQL: mark one that
depends on SQL, on locking, or on how a column stores a value.
"""

from contextlib import ExitStack
from unittest.mock import patch

import pytest

from golf_solitaire.web.limits import admission, pool
from tests.support.clock import NOON
from tests.support.forked import forked_executor
from tests.support.postgres import running_postgres
from tests.support.sites import running_site


def pytest_configure(config):
    config.addinivalue_line("markers", "both_databases: run on SQLite and on PostgreSQL")


def pytest_generate_tests(metafunc):
    is_marked = metafunc.definition.get_closest_marker("both_databases")
    if is_marked and "backend" in metafunc.fixturenames:
        metafunc.parametrize("backend", ["sqlite", "postgresql"])


@pytest.fixture(scope="session", autouse=True)
def quick_pools():
    """For sites inside the tests' process. A `Server` starts its pool as it does in production."""
    # A pool that closes would wait in vain for the feeder threads of the sites that run on.
    with patch.multiple(pool, ProcessPoolExecutor=forked_executor, FEEDER_WAIT_SECONDS=0):
        yield


@pytest.fixture
def backend():
    return "sqlite"


@pytest.fixture(scope="session")
def postgres():
    with running_postgres() as running:
        yield running


@pytest.fixture
def database_url(backend, request, tmp_path_factory):
    """The URL of an empty database."""
    return _new_database(backend, request, tmp_path_factory)


@pytest.fixture(scope="session")
def shared_sites():
    """The running sites by backend, and the stack that stops them."""
    with ExitStack() as stack:
        yield {}, stack


@pytest.fixture
def hosted(backend, shared_sites, request, tmp_path_factory):
    """A hosted site. Tests share it, and are kept apart as players are."""
    sites, stack = shared_sites
    if backend not in sites:
        url = _new_database(backend, request, tmp_path_factory)
        # Requests that race wait their turn, however slow the machine is.
        with patch.object(admission, "_WAIT_SECONDS", 600):
            sites[backend] = stack.enter_context(running_site(url))
    sites[backend].clock.set(NOON)
    sites[backend].site.random.seed(0)
    return sites[backend]


@pytest.fixture
def player(hosted):
    return hosted.visit()


def _new_database(backend, request, tmp_path_factory):
    if backend == "postgresql":
        return request.getfixturevalue("postgres").new_database()
    return f"sqlite:///{tmp_path_factory.mktemp('sqlite') / 'golf.db'}"
