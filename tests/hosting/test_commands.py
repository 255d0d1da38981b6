"""`golf play`, `golf serve` and `golf backup`."""

import json
import re
import signal
import socket
import sqlite3
import stat
import webbrowser
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from html import unescape
from threading import Event
from urllib.parse import urlsplit

import psutil
import pytest

from golf_solitaire.cli import serving
from golf_solitaire.store.admin import backup
from golf_solitaire.web import server as web_server
from tests.support.forked import ForkedServer
from tests.support.players import Player
from tests.support.servers import Server
from tests.support.waiting import GIVE_UP_SECONDS, until


@pytest.fixture
def busy_port():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        yield taken.getsockname()[1]


@pytest.fixture
def no_serving(monkeypatch):
    monkeypatch.setattr(web_server, "run", lambda _, listener: listener.close())


def play(path, server=ForkedServer):
    arguments = "play", "--port", "0", "--no-browser", "--database", f"sqlite:///{path}"
    return server(path.parent.parent / f"{path.name}.log", *arguments)


def test_play_listens_on_loopback_and_comes_back_after_ctrl_c_or_a_kill(path):
    with play(path, Server) as server:
        sockets = psutil.Process(server.pid).net_connections()
        assert {one.laddr.ip for one in sockets} == {"127.0.0.1"}
        player = Player.at(server.url)
        game = player.play(player.start(), "d d undo")
        server.stop(signal.SIGINT)
        assert server.output == f"Golf is at {server.url}/ (Ctrl-C stops it)\n"
    for action in "redo", "undo":
        with play(path) as server:
            player = Player.at(server.url.replace("127.0.0.1", "localhost"))
            assert player.get("/api/player")["game"] == game
            game = player.play(game, action)


def test_golf_alone_moves_off_a_busy_port_and_opens_the_browser(
    golf, busy_port, no_serving, monkeypatch
):
    opened = []
    monkeypatch.setattr("golf_solitaire.cli.play.DEFAULT_PORT", busy_port)
    monkeypatch.setattr(webbrowser, "open", opened.append)
    status, output = golf()
    (address,) = until(lambda: opened, "the browser")
    assert (status, address in output) == (0, True)
    assert urlsplit(address).port != busy_port


@pytest.mark.parametrize("command", ["play", "serve"])
def test_a_busy_port_that_was_asked_for_is_an_error(golf, busy_port, command):
    status, output = golf(command, "--port", busy_port)
    assert (status, f"port {busy_port}: Address already in use" in output) == (2, True)


@pytest.mark.parametrize("command", [["play"], ["serve"], ["backup", "copy.db"]])
def test_a_damaged_database_stops_a_command(golf, path, command):
    path.parent.mkdir()
    path.write_text("notes " * 100)
    status, output = golf(*command)
    assert (status, f"{path} is damaged" in output) == (2, True)
    assert path.read_text() == "notes " * 100


@pytest.mark.parametrize(
    "option",
    [
        ("--prefix", "/a/../b"),
        ("--trust-proxy", "*"),
        ("--title", "x" * 61),
        ("--legal-url", "javascript:alert(1)"),
        ("--public-url", "golf.example"),
        ("--embed-origin", "*"),
        ("--embed-origin", "https://a.example; script-src *"),
    ],
)
def test_a_bad_option_is_named(golf, option):
    status, output = golf("serve", *option)
    assert (status, f"{option[0]} takes" in output) == (2, True)


def test_the_database_is_the_one_given_or_in_the_environment_or_in_the_data_folder(monkeypatch):
    monkeypatch.setenv("GOLF_DATABASE_URL", "from the environment")
    assert serving.database_url("given") == "given"
    assert serving.database_url(None) == "from the environment"
    monkeypatch.delenv("GOLF_DATABASE_URL")
    assert serving.database_url(None).endswith("golf-solitaire/golf.db")


def test_a_backup_made_during_play_restores(golf, path):
    copy, stop = path.with_name("copy.db"), Event()
    with play(path) as server, ThreadPoolExecutor() as pool:
        player = Player.at(server.url)
        won = player.win(player.start())
        views = [player.start()]

        def keep_playing():
            while not stop.is_set():
                views.append(player.play(views[-1], "undo" if views[-1]["moves"] else "d"))

        playing = pool.submit(keep_playing)
        try:
            until(lambda: len(views) > 5, "some moves")
            assert golf("backup", copy)[0] == 0
        finally:
            stop.set()
        playing.result(GIVE_UP_SECONDS)

    assert stat.S_IMODE(copy.stat().st_mode) == 0o600
    # The documented restore, over a server that was killed and so left its log behind.
    for suffix in "-wal", "-shm":
        path.with_name(path.name + suffix).unlink()
    copy.replace(path)
    with play(path) as server:
        player = Player.at(server.url)
        assert player.read(won) == won
        assert player.read(views[0]) in views[5:]
        player.play(player.read(views[0]), "d")


def test_a_backup_overwrites_nothing_unasked(golf, path, no_serving):
    copy = path.with_name("copy.db")
    assert "no database" in golf("backup", copy)[1]
    golf("play", "--no-browser", "--port", 0)
    copy.write_text("precious")
    for arguments, cause in [
        ([copy], "add --overwrite"),
        ([path, "--overwrite"], "the database itself"),
        ([path.parent], "is a folder"),
        ([path.parent / "absent" / "copy.db"], "Cannot write"),
        ([copy, "--database", "postgresql://localhost/golf"], "pg_dump"),
    ]:
        status, output = golf("backup", *arguments)
        assert (status, cause in output) == (2, True), output
    assert copy.read_text() == "precious"

    assert golf("backup", copy, "--overwrite")[0] == 0
    with closing(sqlite3.connect(copy)) as in_use:
        in_use.executescript("PRAGMA journal_mode = WAL; DELETE FROM alembic_version")
        assert "is open at" in golf("backup", copy, "--overwrite")[1]


def test_a_backup_removes_what_a_killed_one_left_but_not_what_a_running_one_has(
    golf, path, no_serving
):
    golf("play", "--no-browser", "--port", 0)
    abandoned = path.with_name(".golf-abcd1234")
    abandoned.mkdir()
    (abandoned / "copy.db").write_text("half a copy")
    with backup._drafting(path.parent) as running:
        running.write_text("half a copy")
        assert golf("backup", path.with_name("copy.db"))[0] == 0
        assert list(path.parent.glob(".*")) == [running.parent]


def test_a_site_has_its_own_title_notice_and_preview_and_they_stay_text(golf, tmp_path):
    title = 'Tom & "Jo\'s" <b>\\1'
    options = (
        "--title",
        title,
        "--legal-url",
        "/legal?a&b",
        "--public-url",
        "https://x.example/golf",
    )
    assert golf("site", tmp_path, *options)[0] == 0
    page = (tmp_path / "index.html").read_text()
    facts = dict(re.findall(r'<meta \w+="(.*?)" content="(.*?)"', page))
    assert unescape(facts["og:title"]) == unescape(re.findall("<title>([^<]*)</", page)[0]) == title
    assert facts["og:image"] == "https://x.example/golf/img/preview.png"
    assert (tmp_path / "img" / "preview.png").exists()
    assert unescape(facts["golf-legal"]) == "/legal?a&b"
    assert json.loads((tmp_path / "manifest.webmanifest").read_text())["name"] == title
