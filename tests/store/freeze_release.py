"""Makes the fixtures of a release, once. Those of earlier releases are never made again.

python -m tests.store.freeze_release tests/data/release-4.0
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from golf_solitaire import deal, study
from golf_solitaire.store.admin.backup import copy_database
from golf_solitaire.web.http.identity import COOKIE
from tests.support.clock import DAY
from tests.support.leagues import Friend
from tests.support.players import Player
from tests.support.servers import GOLF
from tests.support.sites import RunningSite, running_site
from tests.support.waiting import until
from tests.web.test_drills import drill
from tests.web.test_sync import Device

# By file, the options of a study.
STUDIES = {
    "study.csv": "--deals 1-3 --rules wrap",
    "house-study.csv": "--deals 1-3 --layout 6x6 --start empty",
    "regret-study.csv": "--deals 1-3 --player tips --regret",
}
POSITIONS = [deal(number, "wrap").play("d d") for number in range(1, 5)]
OWN_GAME = {"id": "?board=43--9----.2.A8TK&rules=wrap", "best": None, "line": ["1"], "made": 1}
LISTS = {
    "nicknames": [{"id": "latest", "at": 1, "nickname": "Ann"}],
    "own_games": [OWN_GAME | {"last_action": "1", "at": 2}],
}


def play_on_a_device(player: Player) -> None:
    """A drill, some lists, and a game that parts from the server's copy and is set aside."""
    game = player.play(player.start(deal="2", rules="wrap"), "d d d")
    (entry,) = (one for one in player.export()["games"] if one["id"] == game["id"])
    family = {"id": game["id"], "rounds": [], "games": [entry | {"log": "d@5 undo@6 3@9"}]}
    Device(player).sync(family, drills=[drill(1)], lists=LISTS)


def play_in_a_league(site: RunningSite, player: Player) -> list[str]:
    """A week with a winner, then a hole that is still sealed. Answers the paths that show them."""
    ann = Friend.founding(player, time_zone="Europe/Berlin")
    day = ann.league()["today"]
    ann.plays("d d resign")
    ann.invites(site.visit(), "Борис").plays("d resign")
    until(lambda: all(row["decisions"] for row in ann.league()["standings"]), "the reviews")
    site.clock.advance(7 * DAY)
    site.site.referee.close_days()
    pages = [ann.path + page for page in ("", f"?week={day}", f"/days/{day}")]
    return ["/api/leagues", *pages, f"/api/games/{ann.plays('d')['id']}"]


def play_everything(site: RunningSite) -> dict[str, object]:
    player = site.visit()
    player.choose(theme="dark", four_colours=True)
    player.win(player.start(daily="2025-03-10", utc_offset=-300))
    site.clock.advance(DAY)
    player.win(player.start(daily="2025-03-11", utc_offset=-300))
    player.win(player.start(daily="2025-03-11", grade="easy", utc_offset=-300))
    left = player.lose(player.start(deal="7"))
    player.play(player.start(deal="8", replaces=[left["id"]]), "d resign")
    leagues = play_in_a_league(site, player)
    play_on_a_device(player)
    finished = player.post("/api/rounds", rules="wrap", grade="easy")
    player.win(player.hole(finished, 1))
    for number in range(2, 10):
        player.play(player.hole(finished, number), "d resign")
    abandoned = player.post("/api/rounds", scoring="cards", winnable_only=False)
    player.post(f"/api/rounds/{abandoned['id']}/end")
    under_way = player.post("/api/rounds", rules="queens", scoring="points")
    player.lose(player.hole(under_way, 1))
    player.play(player.start(deal="3", decks=2), "d d d hint")
    player.play(player.start(deal="9" * 20), "d d undo:2 redo restart")
    reviewed = player.play(player.start(deal="2"), "3 d 2")
    player.post(f"/api/games/{reviewed['id']}/review", mark_helped=True)
    player.post(f"/api/games/{reviewed['id']}/practice", moves=2)
    player.choose(adviser="caddie")
    player.play(player.start(deal="24"), "d " * 10 + "hint")

    export = player.export()
    pages = ["/api/settings", "/api/records", "/api/history", "/api/daily", "/api/unfinished"]
    pages += [f"/api/{kind}/{one['id']}" for kind in ("games", "rounds") for one in export[kind]]
    review = f"/api/games/{reviewed['id']}/review"
    return {
        "now": site.clock(),
        "cookie": player.http.cookies[COOKIE],
        "recovery_code": player.post("/api/recovery-code")["code"],
        "answers": {path: player.get(path) for path in (*pages, review)},
        "leagues": {path: player.http.get(path).json() for path in leagues},
    }


def main(folder: Path) -> None:
    folder.mkdir(parents=True)
    with tempfile.TemporaryDirectory() as scratch:
        with running_site(f"sqlite:///{scratch}/golf.db") as site:
            expected = play_everything(site)
            player = site.visit(cookies={COOKIE: expected["cookie"]})
            (folder / "export.json").write_bytes(player.http.get("/api/export").content)
        copy_database(Path(scratch, "golf.db"), folder / "golf.db")
    (folder / "expected.json").write_text(json.dumps(expected) + "\n")
    for name, options in STUDIES.items():
        subprocess.run([GOLF, "study", *options.split(), "--csv", folder / name], check=True)
    study(POSITIONS[:3], "simple", csv=folder / "positions.csv")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
