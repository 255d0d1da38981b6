"""Fixtures for storage and the API. A test that uses one runs on SQLite and on PostgreSQL."""

from contextlib import ExitStack
from unittest.mock import patch

import pytest

from golf_solitaire.web.http import guard
from tests.support.clock import NOON
from tests.support.postgres import running_postgres
from tests.support.sites import running_site


@pytest.fixture(scope="session")
def postgres():
    with running_postgres() as running:
        yield running


@pytest.fixture(scope="session", params=["sqlite", "postgresql"])
def new_database(request, tmp_path_factory):
    """Makes an empty database, and gives its URL."""
    if request.param == "postgresql":
        return request.getfixturevalue("postgres").new_database
    return lambda: f"sqlite:///{tmp_path_factory.mktemp('sqlite') / 'golf.db'}"


@pytest.fixture
def database_url(new_database):
    return new_database()


@pytest.fixture(scope="session")
def shared_site(new_database):
    with ExitStack() as stack:
        # Requests that race wait their turn, however slow the machine is.
        with patch.object(guard, "_WAIT_SECONDS", 600):
            running = stack.enter_context(running_site(new_database()))
        yield running


@pytest.fixture
def hosted(shared_site):
    """A hosted site. Tests share it, and are kept apart as players are."""
    shared_site.clock.set(NOON)
    shared_site.site.random.seed(0)
    return shared_site


@pytest.fixture
def player(hosted):
    return hosted.visit()
