from contextlib import ExitStack
from functools import partial
from unittest.mock import patch

import pytest

from golf_solitaire.web.leagues.referee import Referee
from tests.support.leagues import Friend, sealed_start


@pytest.fixture(scope="module")
def shared_sites():
    """Each file has its own sites, since a test may close the days of every league on one."""
    with ExitStack() as stack:
        yield {}, stack


@pytest.fixture
def hosted(request, backend):
    """Its referee works only when a test says so. Its clock starts on a Monday."""
    with patch.object(Referee, "start"):
        return request.getfixturevalue("hosted")


@pytest.fixture
def ann(hosted):
    return Friend.founding(hosted.visit())


@pytest.fixture
def bob(hosted, ann):
    return ann.invites(hosted.visit(), "Bob")


@pytest.fixture
def peek(hosted):
    look = partial(sealed_start, hosted.site.config.database)
    return lambda game: look(game["id"])
