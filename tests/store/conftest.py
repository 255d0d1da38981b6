from contextlib import closing

import pytest

from golf_solitaire.store.db.database import Database
from golf_solitaire.store.db.schema import prepare


@pytest.fixture
def database(database_url):
    with closing(Database(database_url)) as opened:
        prepare(opened)
        yield opened
