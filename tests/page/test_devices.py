"""A seeded storm: three devices, lost and repeated requests, wrong clocks and a dying server."""

import json
import subprocess
from pathlib import Path

from golf_solitaire.club.play.log import Log
from golf_solitaire.game.position import COLUMN_MOVES, DRAW
from golf_solitaire.web.http.identity import COOKIE
from tests.support.forked import ForkedServer
from tests.support.players import Player

SEED = 7


def moves_in(log):
    return "".join(action for action in Log(log).actions if action in (*COLUMN_MOVES, DRAW))


def in_order(document):
    return document | {"games": sorted(document["games"], key=lambda game: game["id"])}


def test_all_copies_end_equal_and_no_move_is_lost(database_url, tmp_path):
    unlimited = "--player-rate", "0", "--address-rate", "0"
    arguments = "serve", "--database", database_url, *unlimited, "--port"
    with ForkedServer(tmp_path / "log", *arguments, "0") as server:
        server.arguments = *arguments, server.url.rpartition(":")[2]
        player = Player.at(server.url)
        player.play(player.start(), "d")
        cookie = f"{COOKIE}={player.http.cookies[COOKIE]}"
        script = ["node", Path(__file__).with_name("devices.js"), server.url, cookie, str(SEED)]
        with subprocess.Popen(
            script, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        ) as node:
            while (line := node.stdout.readline()) == "kill\n":
                server.kill()
                server.start()
                print(file=node.stdin, flush=True)
        report, stored = json.loads(line), in_order(player.export())

    for device in report["held"]:
        assert (in_order(device["export"]), device["left"]) == (stored, 0)
    games = stored["games"]
    assert any("fork_of" in game for game in games) and stored["rounds"]
    assert len(stored["drills"]) == 3
    for family, hole, log in report["seen"]:
        assert any(
            (game.get("fork_of") or game.get("round_id") or game["id"]) == family
            and game.get("hole_number") == hole
            and moves_in(game["log"]).startswith(moves_in(log))
            for game in games
        )
