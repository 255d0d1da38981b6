import json
import re
import signal
import socket
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from urllib.parse import urlsplit

import psutil
from prometheus_client.parser import text_string_to_metric_families

from golf_solitaire.club.history import archive
from golf_solitaire.club.settings import Settings
from golf_solitaire.web.http.identity import COOKIE
from tests.support.forked import ForkedServer
from tests.support.games import casual
from tests.support.players import Player, best_line, refused
from tests.support.servers import Server
from tests.support.waiting import until, until_ended

ACTIONS = "/api/games/{game_id}/actions"


def test_a_path_prefix_holds_the_page_the_api_and_the_cookie(serve):
    with serve("--prefix", "games/golf/") as server:
        assert server.url.endswith("/games/golf")
        player = Player.at(server.url)
        moved = player.http.get(f"{server.url}?deal=24")
        assert (moved.status_code, moved.headers["location"]) == (308, "/games/golf/?deal=24")
        for link in re.findall(r'(?:src|href)="([^"#]+)', player.http.get("/").text):
            assert not link.startswith("/")
            assert player.http.get(link).is_success
        assert "Path=/games/golf;" in player.http.post("/api/games").headers["set-cookie"]
        assert player.import_(player.export())["unchanged"] == 1
        assert player.get("/openapi.json")["servers"] == [{"url": "/games/golf"}]
        # A proxy may also strip the prefix.
        Player.at(server.url.removesuffix("/games/golf")).start()


def test_the_log_has_every_request_and_no_secret(serve):
    with serve() as server:
        player = Player.at(server.url)
        code = player.post("/api/recovery-code")["code"]
        player.post("/api/recover", code=code)
        player.http.get("/api/x%0Aforged", params={"code": code})
        assert re.search(r"POST /api/recover 200 \d+ ms", server.output)
        assert "GET /api/x%0Aforged 404" in server.output
        assert code not in server.output and player.http.cookies[COOKIE] not in server.output


def test_exact_reviews_are_off_unless_the_operator_turns_them_on(serve):
    for options in (), ("--exact-reviews",):
        with serve(*options) as server:
            player = Player.at(server.url)
            review = f"/api/games/{player.play(player.start(), 'resign')['id']}/review"
            assert player.post(review)["can_be_exact"] == bool(options)
            if not options:
                refused(player.http.post(f"{review}/exact"), 403)


def test_shutting_down_finishes_the_request_in_flight(serve):
    with serve() as server:
        player, address = Player.at(server.url), urlsplit(server.url)
        game = player.start()
        body = json.dumps({"action": "d", "version": 0})
        head = (
            f"POST /api/games/{game['id']}/actions HTTP/1.1\r\nHost: localhost\r\n"
            f"Cookie: {COOKIE}={player.http.cookies[COOKIE]}\r\nExpect: 100-continue\r\n"
            f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n"
        )

        def has_stopped_listening():
            with socket.socket() as probe:
                return probe.connect_ex((address.hostname, address.port)) != 0

        with socket.create_connection((address.hostname, address.port)) as connection:
            connection.sendall(head.encode())
            assert b"100 Continue" in connection.recv(100)
            psutil.Process(server.pid).send_signal(signal.SIGTERM)
            until(has_stopped_listening, "the shutdown to begin")
            connection.sendall(body.encode())
            assert connection.recv(100).startswith(b"HTTP/1.1 200")
        until(lambda: server.exit_status is not None, "the server to stop")
        assert "Traceback" not in server.output


def metrics(server):
    url = re.search(r"Metrics are at (\S+)", server.output)[1]
    families = text_string_to_metric_families(Player.at(url).http.get(url).text)
    return {
        (sample.name, *sample.labels.values()): sample.value
        for family in families
        for sample in family.samples
    }


def test_metrics_are_off_the_public_port_and_take_no_label_from_a_client(serve):
    with serve("--metrics-port", "0") as server:
        player = Player.at(server.url)
        player.attempt(player.start(), "undo")
        refused(player.http.get("/metrics"), 404)
        player.http.request("PURGE", "/api/made-up")
        counted = metrics(server)
    assert counted["golf_requests_total", "POST", ACTIONS, "422"] == 1
    assert counted["golf_refusals_total", "nothing_to_undo"] == counted["golf_players",] == 1
    assert "made-up" not in str(counted) and "PURGE" not in str(counted)


def test_an_uptime_monitor_may_ask_with_head(player):
    assert player.http.head("/healthz").status_code == 200


def test_shutting_down_in_a_long_import_answers_503_and_stores_nothing(tmp_path):
    url = f"sqlite:///{tmp_path / 'golf.db'}"
    export = archive.write(Settings(), [], (replace(casual(), id=f"g{n}") for n in range(5000)))
    with (
        ForkedServer(tmp_path / "log", "serve", "--port", "0", "--database", url) as server,
        ThreadPoolExecutor() as pool,
    ):
        answer = pool.submit(Player.at(server.url).http.post, "/api/import", content=export)
        pool_processes = until(psutil.Process(server.pid).children, "the file to be checked")
        server.stop()
        assert "stopping" in refused(answer.result(), 503)
        until_ended(pool_processes)
        assert "Traceback" not in server.output and "Warning" not in server.output
    with closing(sqlite3.connect(tmp_path / "golf.db")) as connection:
        assert connection.execute("SELECT * FROM players").fetchall() == []


def test_several_workers_serve_one_site_and_stop_together(database_url, tmp_path):
    arguments = "serve", "--port", "0", "--workers", "2", "--database", database_url
    with Server(tmp_path / "log", *arguments, "--metrics-port", "0") as server:
        player = Player.at(server.url, headers={"Connection": "close"})
        won = player.play(player.start(deal="19"), best_line(19))
        counted = metrics(server)
        assert counted["golf_requests_total", "POST", ACTIONS, "200"] == won["version"]
        assert counted["golf_request_seconds_count", ACTIONS] == won["version"]
        workers = psutil.Process(server.pid).children()
        assert len(workers) >= 2
        assert server.stop() == 0
        until_ended(workers)
        assert "Traceback" not in server.output
