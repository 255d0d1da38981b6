"""A publisher's defaults hold in the API, and never become the player's own choice."""

import pytest
from sqlalchemy import select

from golf_solitaire.store.db.tables import players
from golf_solitaire.web.site.publisher import Publisher
from tests.support.sites import running_site


@pytest.fixture
def house(tmp_path):
    database = f"sqlite:///{tmp_path / 'golf.db'}"
    defaults = {"rules": "wrap", "scoring": "points", "grade": "easy"}
    with running_site(database, publisher=Publisher(defaults=defaults)) as running:
        yield running


def stored_choices(house):
    with house.site.database.read() as connection:
        return connection.scalars(select(players.c.settings)).all()


def test_defaults_hold_until_the_player_chooses(house):
    player = house.visit()
    assert player.get("/api/settings")["rules"] == "wrap"
    game = player.start()  # A graded deal is made in the pool's process.
    assert (game["rules"], game["scoring"], game["grade"]) == ("wrap", "points", "easy")
    assert player.start(deal="2")["rules"] == "classic", "Named cards are the same on every site"
    settings = player.choose(rules="classic")
    assert (settings["rules"], settings["scoring"]) == ("classic", "points")
    assert stored_choices(house) == [{"rules": "classic"}]


def test_an_export_and_its_import_carry_no_default_of_the_site(house):
    player = house.visit()
    player.choose(scoring="cards")
    export = player.export()
    assert export["settings"].keys() & {"rules", "scoring", "grade"} == {"scoring"}
    other = house.visit()
    other.import_(export)
    assert other.get("/api/settings") == player.get("/api/settings")
    assert not any("rules" in choices for choices in stored_choices(house))
