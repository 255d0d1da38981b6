import json
import re
import signal
import socket
from urllib.parse import urlsplit

import psutil

from golf_solitaire.web.identity import COOKIE
from tests.support.players import Player, refused
from tests.support.servers import Server
from tests.support.waiting import until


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


def test_several_workers_serve_one_site_and_stop_together(database_url, tmp_path):
    arguments = "serve", "--port", "0", "--workers", "2", "--database", database_url
    with Server(tmp_path / "log", *arguments) as server:
        player = Player.at(server.url, headers={"Connection": "close"})
        player.win(player.start())
        workers = psutil.Process(server.pid).children()
        assert len(workers) >= 2
        assert server.stop() == 0
        until(lambda: not any(map(is_alive, workers)), "the workers to stop")
        assert "Traceback" not in server.output


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
