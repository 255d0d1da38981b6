"""What a server leaves on its machine while it runs, once it stops, and when it is killed."""

import os
import shutil
import socket
import sqlite3
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import replace
from urllib.parse import urlsplit

import psutil
import pytest

from golf_solitaire.club.history import archive
from golf_solitaire.club.settings import Settings
from golf_solitaire.web.services import check_database
from tests.support.forked import ForkedServer
from tests.support.games import casual
from tests.support.players import Player
from tests.support.servers import Server
from tests.support.waiting import GIVE_UP_SECONDS, until, until_ended


@pytest.fixture
def arguments(path):
    return "serve", "--port", "0", "--database", f"sqlite:///{path}"


@pytest.fixture
def usual_umask():
    before = os.umask(0o022)
    yield
    os.umask(before)


def modes(folder):
    return {file.name: stat.S_IMODE(file.stat().st_mode) for file in (folder, *folder.iterdir())}


def test_only_its_owner_can_read_a_new_or_an_upgraded_database(path, usual_umask):
    private = {"new": 0o700, "golf.db": 0o600, "golf.db-wal": 0o600, "golf.db-shm": 0o600}
    check_database(f"sqlite:///{path}")
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("SELECT * FROM players").fetchall()
        assert modes(path.parent) == private
        for file in path.parent.iterdir():
            file.chmod(0o644)
        check_database(f"sqlite:///{path}")
        assert modes(path.parent) == private
    path.chmod(0o640)
    check_database(f"sqlite:///{path}")
    assert modes(path.parent)["golf.db"] == 0o640


def test_after_sigterm_the_main_file_has_every_game(path, arguments, tmp_path):
    with (
        ForkedServer(tmp_path / "log", *arguments, "--metrics-port", "0") as server,
        closing(sqlite3.connect(path)) as bystander,
    ):
        bystander.execute("SELECT * FROM players").fetchall()
        player = Player.at(server.url)
        player.play(player.start(), "d")
        player.http.get(server.output.split()[3]).raise_for_status()  # The metrics' address.
        status = server.stop()
        copy = shutil.copy(path, tmp_path / "copy.db")
    with closing(sqlite3.connect(copy)) as connection:
        assert connection.execute("SELECT count(*) FROM games").fetchone() == (1,)
    assert status == 0


# Python ignores an exception in a finalizer, and several run while the event loop is imported.
SIGTERM_IN_A_FINALIZER = """
import signal, uvicorn, weakref
from golf_solitaire import cli

def interrupted(config, usual=uvicorn.Config.get_loop_factory):
    weakref.finalize(set(), signal.raise_signal, signal.SIGTERM)
    return usual(config)

uvicorn.Config.get_loop_factory = interrupted
cli.main()
"""


def test_sigterm_stops_a_server_that_is_still_starting(arguments):
    command = sys.executable, "-c", SIGTERM_IN_A_FINALIZER, *arguments
    stopped = subprocess.run(command, capture_output=True, text=True, timeout=GIVE_UP_SECONDS)
    assert (stopped.returncode, stopped.stderr) == (0, "")


def has_a_pool(server):
    with suppress(psutil.NoSuchProcess):
        return any("LokyProcess" in str(one.cmdline()) for one in server.children(recursive=True))


@pytest.mark.parametrize("workers", "12")
def test_a_server_killed_in_an_import_leaves_no_process_and_no_file(
    arguments, tmp_path, monkeypatch, workers
):
    (temporary := tmp_path / "temporary").mkdir()
    monkeypatch.setenv("TMPDIR", str(temporary))
    export = archive.write(Settings(), [], (replace(casual(), id=f"g{n}") for n in range(500)))
    with (
        Server(tmp_path / "log", *arguments, "--workers", workers) as server,
        ThreadPoolExecutor() as threads,
    ):
        parent = psutil.Process(server.pid)
        threads.submit(Player.at(server.url).http.post, "/api/import", content=export)
        until(lambda: has_a_pool(parent), "the file to be checked")
        descendants = parent.children(recursive=True)
        parent.kill()  # Nothing waits for it yet, so it stays a zombie.
        until_ended(descendants)
    socket.create_server(("127.0.0.1", urlsplit(server.url).port)).close()
    assert list(temporary.iterdir()) == []


def test_headers_are_limited_for_each_request_but_bodies_are_not(arguments, tmp_path):
    def first_line(request):
        with socket.create_connection(("127.0.0.1", urlsplit(server.url).port)) as connection:
            connection.sendall(request.encode())
            return connection.makefile().readline().strip()

    with ForkedServer(tmp_path / "log", *arguments) as server:
        long, end = "x" * 65_536, "Host: localhost\r\n\r\n"
        for start in (
            f"GET /healthz HTTP/1.1\r\nA: {long}\r\n",
            f"GET /healthz?{long[:40_000]} HTTP/1.1\r\n" + "A: b\r\n" * 5000,
        ):
            assert first_line(start + end) == "HTTP/1.1 400 Bad Request"
        player = Player.at(server.url, headers={"A": long[:60_000]})
        padded = archive.write(Settings(), [], [casual()]) + b" " * 200_000
        assert player.http.get("/healthz").is_success
        assert player.http.post("/api/import", content=padded).json()["added"] == 1
