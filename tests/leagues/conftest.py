from functools import partial

import pytest

from golf_solitaire.web.leagues.referee import Referee
from tests.support.clock import NOON
from tests.support.leagues import Friend, sealed_start
from tests.support.sites import running_site


@pytest.fixture(scope="module")
def quiet_site(new_database):
    """Its referee works only when a test says so."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Referee, "start", lambda _: None)
        with running_site(new_database()) as running:
            patch.undo()
            yield running


@pytest.fixture
def hosted(quiet_site):
    quiet_site.clock.set(NOON)  # a Monday
    quiet_site.site.random.seed(0)
    return quiet_site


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
