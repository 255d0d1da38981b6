"""The page's sync against a real server, when either is surprised by the other."""

import json
import shutil
import subprocess
import tarfile
from contextlib import contextmanager
from pathlib import Path

import psycopg
import pytest
from sqlalchemy import delete, make_url

from golf_solitaire.store.db.tables import games
from tests.support.clock import DAY, HOUR
from tests.support.devices import Device, agreed
from tests.support.players import best_line, losing_line
from tests.support.sites import running_site

DATA = Path(__file__).parents[1] / "data"
DRILL = "classic/5C/7H//////4C/2D"
KINDS_OF_3_0 = "nicknames", "own_games", "challenges"
LINKS = json.loads((DATA / "release-3.0" / "browser.json").read_text())["links"]
CHALLENGE = {"link": LINKS["challenge"].partition("=")[2], "family": "g1", "tallies": [3]}
OWN_GAME = {"query": LINKS["board"], "best": None, "line": ["1"], "made": 1, "last_action": "1"}


@contextmanager
def serving(network, database, **options):
    with running_site(database, **options) as running:
        network.serve(running)
        yield running


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with running_site(f"sqlite:///{tmp_path_factory.mktemp('site') / 'golf.db'}") as running:
        yield running


@pytest.fixture
def pair(network, site):
    network.serve(site)
    return network.player(0, 0)


@pytest.fixture
def back_up(database_url, request, tmp_path):
    """Takes a backup as an operator would, and gives the function that puts it back."""
    url, backup = make_url(database_url), tmp_path / "backup"

    def copy_file():
        shutil.copy(url.database, backup)
        return lambda: shutil.copy(backup, url.database)

    def dump():
        postgres = request.getfixturevalue("postgres")
        schema, target = url.query["options"].partition("path=")[2], f"--dbname={postgres.url()}"
        command = postgres.programs / "pg_dump", target, "-Fc", "-n", schema, "-f", backup
        subprocess.run(command, check=True)

        def restore():
            with psycopg.connect(postgres.url(), autocommit=True) as connection:
                connection.execute(f"DROP SCHEMA {schema} CASCADE")
            subprocess.run([postgres.programs / "pg_restore", target, backup], check=True)

        return restore

    return copy_file if url.get_backend_name() == "sqlite" else dump


def deals(document):
    return sorted(int(game["deal"]) for game in document["games"])


@pytest.mark.both_databases
@pytest.mark.parametrize("games_since", [0, 4])
def test_a_restored_backup_is_noticed_whoever_wrote_since(
    network, database_url, back_up, games_since
):
    with serving(network, database_url):
        phone, laptop = network.player(0, 0)
        begun = phone.play(2, "3")
        agreed(phone, laptop)
    restore = back_up()
    with serving(network, database_url):
        won = phone.play(19, best_line(19))
        phone.act(begun, "d")
        phone.call("drill", DRILL, True)
        phone.call("choose", {"theme": "dark"})
        phone.call("keep", "nicknames", {"id": "latest", "nickname": "Zoë 🏌"})
        phone.sync()
    restore()
    with serving(network, database_url):
        assert deals(laptop.on_server()) == [2]
        for deal in range(30, 30 + games_since):
            laptop.play(deal, "d")
            laptop.sync()
        phone.call("open")
        assert phone.sync().held() == phone.on_server(), "One exchange is enough"
        whole = agreed(phone, laptop)
    assert deals(whole) == [2, 19, *range(30, 30 + games_since)]
    assert laptop.games()[won["id"]]["status"] == "won"
    assert laptop.call("view", begun["id"])["moves"] == "3 d"
    assert (whole["settings"]["theme"], len(whole["drills"])) == ("dark", 1)
    assert whole["lists"]["nicknames"][0]["nickname"] == "Zoë 🏌"


def test_a_sync_takes_one_request_even_after_a_reload(network, pair):
    phone, laptop = pair
    phone.act(phone.start("startRound"), "d")
    phone.call("drill", DRILL, True)
    phone.call("keep", "nicknames", {"id": "latest", "nickname": "Ann"})
    before = network.requests
    for device in 2 * pair:
        device.sync().call("open")
    assert network.requests - before == 4
    assert laptop.held() == phone.held()


def test_rows_deleted_by_hand_come_back_and_cost_no_later_sync(network, site, pair):
    phone, _ = pair
    gone = phone.play(2, "3")
    phone.sync()
    with site.site.database.write() as connection:
        connection.execute(delete(games).filter_by(id=gone["id"], deal="2"))
    newcomer = Device(network, cookie=phone.cookie).sync()
    before = network.requests
    assert (newcomer.sync().games(), network.requests) == ({}, before + 1)
    phone.act(gone, "d")
    assert deals(agreed(phone, newcomer)) == [2]


@pytest.mark.parametrize("stuck_first", [True, False])
def test_a_win_outranks_a_copy_that_is_merely_stuck(pair, stuck_first):
    phone, laptop = pair
    game = phone.start(deal="19")
    agreed(*pair)
    plays = [(phone, losing_line(19)), (laptop, best_line(19))]
    for device, line in plays if stuck_first else reversed(plays):
        device.act(game, line)
    assert len(agreed(*pair)["games"]) == 2
    records = phone.ask("GET", "records").json()["records"]
    assert [(one["played"], one["won"], one["won_unaided"]) for one in records] == [
        (1, 1, not stuck_first)
    ]
    for device in pair:
        counted = device.games()[game["id"]]
        assert (counted["status"], counted["helped"]) == ("won", stuck_first)


def test_the_open_game_outranks_a_stuck_copy_and_is_won_as_if_by_an_undo(pair):
    phone, laptop = pair
    game, (first, rest) = phone.start(deal="19"), best_line(19).split(" ", 1)
    agreed(*pair)
    assert first != "d"
    laptop.act(game, first)
    phone.act(game, losing_line(19))
    agreed(*pair)
    assert phone.call("view", game["id"])["moves"] == first
    won = laptop.act(game, rest)
    assert (won["status"], won["helped"]) == ("won", True)


def test_a_win_counts_over_a_stuck_hole_that_was_left(pair):
    phone, laptop = pair
    game = phone.start(deal="19")
    agreed(*pair)
    phone.act(game, f"{losing_line(19)} resign")
    laptop.act(game, best_line(19))
    agreed(*pair)
    assert laptop.games()[game["id"]]["status"] == "won"
    assert sorted(one["status"] for one in phone.games().values()) == ["stuck", "won"]


@pytest.mark.parametrize("skew", [0, -3 * DAY, 400 * DAY])
def test_play_after_an_erasure_survives_it_whatever_the_clocks_say(network, site, skew):
    network.serve(site)
    laptop, phone = network.player(HOUR, skew)
    old, dealt = laptop.play(2, "3"), laptop.start(deal="5")
    hole = laptop.act(laptop.start("startRound", deals=list(map(str, range(41, 50)))), "d")
    agreed(laptop, phone)
    phone.play(6, "d")
    phone.call("choose", {"sounds": True})

    laptop.erase()
    if skew >= HOUR:  # Or else the laptop's clock has dated these after the erasure.
        phone.act(old, "d")
        phone.act(hole, "resign")
        phone.act(phone.call("nextHole", hole["round"]), "d")
    phone.act(dealt, "d")
    phone.play(19, best_line(19))
    phone.call("choose", {"theme": "dark"})
    phone.call("drill", DRILL, True)
    phone.sync().call("open")

    kept = agreed(phone)
    assert deals(kept) == ([2, 5, 19, 41, 42] if skew >= HOUR else [5, 19])
    assert len(kept["rounds"]) == (skew >= HOUR)
    assert (kept["settings"]["theme"], kept["settings"]["sounds"]) == ("dark", False)
    assert len(kept["drills"]) == 1 and agreed(laptop)["games"] == []


def test_a_forgotten_device_knows_it_until_a_code_brings_it_back(pair):
    phone, laptop = pair
    phone.play(2, "3")
    agreed(*pair)
    phone.cookie = None
    phone.play(19, "d")
    phone.sync().call("open")
    assert phone.sync().call("info")["was_forgotten"]
    assert deals(laptop.sync().held()) == [2]

    code = laptop.ask("POST", "recovery-code").json()
    owner = phone.ask("POST", "recover/check", code).json()
    assert owner["player"] in phone.call("info")["former_players"] and not owner["is_you"]
    assert not phone.recover(code).call("info")["was_forgotten"]
    assert deals(agreed(*pair)) == [2, 19]


def test_a_players_only_device_is_cut_off_from_nothing(network, site):
    network.serve(site)
    phone = Device(network)
    phone.play(2, "3")
    phone.sync().cookie = None
    assert deals(agreed(phone)) == [2] and not phone.call("info")["was_forgotten"]


@pytest.mark.parametrize("taker", ["device", "server"])
@pytest.mark.parametrize("kind", ["startGame", "startRound"])
def test_an_import_under_the_id_of_a_set_aside_copy_destroys_nothing(network, pair, taker, kind):
    phone, laptop = pair
    game = phone.start(kind, deal="2", deals=list(map(str, range(2, 11))))
    agreed(*pair)
    phone.act(game, "3 d")
    laptop.act(game, "d")
    (aside,) = (one for one in agreed(*pair)["games"] if "fork_of" in one)

    other = Device(network)
    other.call("start", "startGame", {"deal": "24"}, aside.get("round_id", aside["id"]), 0)
    if taker == "device":
        phone.call("takeIn", other.held())
    else:
        assert phone.ask("POST", "import", other.held()).json()["added"] == 1
    found = {(one["deal"], one["log"].count("@")) for one in agreed(*pair)["games"]}
    assert found == {("2", 2), ("2", 1), ("24", 0)}


@pytest.mark.parametrize("felt", ["\ud800", "\\ud800", "\0", ["blue"]])
def test_a_bad_setting_or_drill_holds_up_nothing(pair, felt):
    phone, laptop = pair
    phone.call("choose", {"felt": felt, "sounds": True})
    phone.call("drill", "no position", True)
    phone.call("drill", DRILL, True)
    phone.play(2, "3")
    phone.sync()
    arrived = laptop.sync().held()
    assert (deals(arrived), arrived["settings"]["sounds"]) == ([2], True)
    assert [drill["position"] for drill in arrived["drills"]] == [DRILL]


def test_a_setting_from_the_end_of_the_calendar_can_be_changed(network, pair):
    phone, laptop = pair
    phone.skew = 10**14 - 1001 - network.clock()
    phone.call("choose", {"theme": "dark"})
    phone.skew = 0
    agreed(*pair)
    laptop.call("choose", {"theme": "light"})
    laptop.play(2, "3")
    whole = agreed(*pair)
    assert (deals(whole), whole["settings"]["theme"]) == ([2], "light")


@pytest.mark.parametrize("release", [DATA / "release-2.0", DATA / "release-3.0"], ids=["2", "3"])
def test_an_earlier_page_and_database_update_with_nothing_lost(network, tmp_path, release):
    then, file = (json.loads((release / f"{n}.json").read_text()) for n in ("expected", "export"))
    with tarfile.open(release / "site.tar.xz") as archive:
        archive.extractall(tmp_path / "site", filter="data")
    (tmp_path / "site" / "package.json").write_text('{"type": "module"}')
    network.clock.now = then["now"]
    old = Device(network, cookie=then["cookie"], old_site=tmp_path / "site")
    before_the_upgrade = old.play(2, "3 d")
    with serving(network, f"sqlite:///{shutil.copy(release / 'golf.db', tmp_path)}"):
        old.sync()
        new = Device(network, cookie=then["cookie"]).sync()
        assert new.call("view", before_the_upgrade["id"])["moves"] == "3 d"
        # Release 2.0 counts the other of these copies. That must cause no loop and no writes.
        game = old.start(deal="19")
        agreed(old, new)
        old.act(game, losing_line(19))
        new.act(game, best_line(19))
        for device in 2 * (old, new):
            device.sync()
        requests, cursor = network.requests, new.call("info")["cursor"]
        old.sync(), new.sync()
        assert (network.requests, new.call("info")["cursor"]) == (requests + 2, cursor)

        old.call("setInfo", {"nickname": "Ann", "challenges": [CHALLENGE], "own_games": [OWN_GAME]})
        unsent = old.play(24, "1 d")
        old.call("open")
        whole = agreed(old, new)
    assert all(any(one.items() <= now.items() for now in whole["games"]) for one in file["games"])
    assert (whole["rounds"], whole["drills"]) == (file["rounds"], file["drills"])
    assert file["settings"].items() <= whole["settings"].items()
    assert old.games()[game["id"]]["status"] == "won" and unsent["id"] in new.games()
    (nickname,), (own,), (challenge,) = map(whole["lists"].get, KINDS_OF_3_0)
    assert (nickname["nickname"], own["id"], own["line"]) == ("Ann", OWN_GAME["query"], ["1"])
    assert challenge["id"].split(".")[1:3] == CHALLENGE["link"].split(".")[1:3]
