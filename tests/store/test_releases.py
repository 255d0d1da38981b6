"""What any release has stored, this one must open whole. See `freeze_release`."""

import json
import shutil
from pathlib import Path

import pytest

from golf_solitaire.web.identity import COOKIE
from tests.support.sites import running_site

DATA = Path(__file__).parents[1] / "data"


@pytest.fixture(params=["release-1.0"])
def release(request):
    return DATA / request.param


@pytest.fixture
def expected(release):
    return json.loads((release / "expected.json").read_text())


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
        assert phone.import_(export)["unchanged"] == len(export["games"])
        check_and_play_on(player, expected["answers"])


def test_its_export_imports(release, expected, hosted, player):
    hosted.clock.now = expected["now"]
    player.http.post("/api/import", content=(release / "export.json").read_bytes())
    # An export holds neither reviews nor the hint on show, since both can be asked for again.
    answers = {
        path: {name: value for name, value in then.items() if name != "hint"}
        for path, then in expected["answers"].items()
        if not path.endswith("/review")
    }
    check_and_play_on(player, answers)
