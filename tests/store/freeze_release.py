"""Makes the fixtures of a release, once. Those of earlier releases are never made again.

python -m tests.store.freeze_release tests/data/release-1.0
"""

import json
import sys
import tempfile
from pathlib import Path

from golf_solitaire.store.backup import copy_database
from golf_solitaire.web.identity import COOKIE
from tests.support.clock import DAY
from tests.support.sites import RunningSite, running_site


def play_everything(site: RunningSite) -> dict[str, object]:
    player = site.visit()
    player.choose(theme="dark", four_colours=True)
    player.win(player.start(daily="2025-03-10", utc_offset=-300))
    site.clock.advance(DAY)
    player.win(player.start(daily="2025-03-11", utc_offset=-300))
    finished = player.post("/api/rounds", rules="wrap")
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


if __name__ == "__main__":
    main(Path(sys.argv[1]))
