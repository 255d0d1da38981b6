"""What any release has stored, this one must open whole. See `freeze_release`."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from golf_solitaire.web.http.identity import COOKIE
from tests.support.sites import running_site

pytestmark = pytest.mark.slow

DATA = Path(__file__).parents[1] / "data"


@pytest.fixture(params=["release-1.0", "release-2.0", "release-3.0", "release-4.0"])
def release(request):
    return DATA / request.param


@pytest.fixture
def expected(release):
    found = json.loads((release / "expected.json").read_text())
    if release.name == "release-1.0":
        correct_the_first_release(found["answers"])
    return found


def correct_the_first_release(answers):
    """It counted paused games, left out a hole resigned unplayed, and ended a game in review."""
    wrap, classic, _paused_on_two_decks, queens = answers["/api/records"]["records"]
    classic |= {"played": 2, "mean": -3, "games_by_tally": {"-4": 1, "-2": 1}}
    resigned = {"rules": "classic", "scoring": "cards", "played": 1, "games_by_tally": {"35": 1}}
    answers["/api/records"]["records"] = [wrap, classic, resigned, queens]

    history = answers["/api/history"]["games"]
    history.insert(5, {"id": "f2a08150a180b6be-1", "tally": 35, "begun": False})

    review = answers["/api/games/b5ad6a53b493f5a8/review"]
    assert review["steps"].pop()["move"] == "resign"
    review["decision_cost"] = sum(step["cost"] for step in review["steps"])
    review["lost_at"] = None
    del review["summary"]


def as_then(now, then):
    """An answer without the fields that later releases have added."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {name: as_then(now[name], then[name]) for name in now.keys() & then.keys()}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(as_then, now, then))
    return now


def check_and_play_on(player, answers):
    for path, then in answers.items():
        assert as_then(player.get(path), then) == then, path
    for game in player.get("/api/unfinished")["games"]:
        player.play(player.read(game), "redo" if player.read(game)["redo"] else "undo hint")


def test_its_database_opens(release, expected, tmp_path):
    with running_site(f"sqlite:///{shutil.copy(release / 'golf.db', tmp_path)}") as site:
        site.clock.now = expected["now"]
        player, phone = site.visit(cookies={COOKIE: expected["cookie"]}), site.visit()
        phone.post("/api/recover", code=expected["recovery_code"])
        export = json.loads((release / "export.json").read_text())
        assert phone.export().get("lists") == export.get("lists")
        assert phone.import_(export)["unchanged"] == len(export["games"])
        for path, then in expected.get("leagues", {}).items():
            assert as_then(player.http.get(path).json(), then) == then, path
        check_and_play_on(player, expected["answers"])


def test_its_export_imports(release, expected, hosted, player):
    hosted.clock.now = expected["now"]
    file = (release / "export.json").read_bytes()
    player.http.post("/api/import", content=file)
    # An export holds neither reviews nor the hint on show, since both can be asked for again.
    answers = {
        path: {name: value for name, value in then.items() if name != "hint"}
        for path, then in expected["answers"].items()
        if not path.endswith("/review")
    }
    check_and_play_on(player, answers)
    for field in "drills", "lists":
        assert player.export().get(field) == json.loads(file).get(field)


def test_its_players_are_weighed_as_new_ones_are(release, tmp_path):
    with running_site(f"sqlite:///{shutil.copy(release / 'golf.db', tmp_path)}") as site:
        stated, true = site.weights()
        assert stated == true and any(true.values())


def test_a_failure_that_1_0_stored_as_a_sentence_gets_a_code(tmp_path):
    then = json.loads((DATA / "release-1.0" / "expected.json").read_text())
    path = shutil.copy(DATA / "release-1.0" / "golf.db", tmp_path)
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("UPDATE reviews SET failure = 'Exact odds need 3 GB'")
    with running_site(f"sqlite:///{path}") as site:
        player = site.visit(cookies={COOKIE: then["cookie"]})
        review = player.get("/api/games/b5ad6a53b493f5a8/review")
    assert review["failure_code"] == "crashed" and "failed" in review["failure"]


def test_a_stored_review_of_two_decks_is_dropped_since_it_has_no_odds(tmp_path):
    path = shutil.copy(DATA / "release-3.0" / "golf.db", tmp_path)
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(
            "INSERT INTO reviews (player_id, game_id, moves, findings) "
            "SELECT player_id, id, '', '{\"expected\": null}' FROM games WHERE decks = 2"
        )
        assert connection.total_changes
    with running_site(f"sqlite:///{path}"), closing(sqlite3.connect(path)) as connection:
        decks = connection.execute("SELECT decks FROM reviews JOIN games ON id = game_id")
        assert decks.fetchall() == [(1,)]
