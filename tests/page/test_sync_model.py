"""Seeded histories of three devices and a server, in which everything goes wrong at random.

GOLF_HISTORIES=1000 runs that many.
"""

import os
import sqlite3
from contextlib import closing, suppress
from functools import partial
from random import Random

import pytest

from golf_solitaire.club.play.log import Log
from golf_solitaire.game.position import COLUMN_MOVES, DRAW
from tests.support.clock import DAY
from tests.support.devices import Device, RefusedOnDeviceError, agreed
from tests.support.players import best_line, losing_line
from tests.support.sites import running_site

HISTORIES, STEPS = int(os.environ.get("GOLF_HISTORIES", 8)), 60
WEIGHTS = {"play": 16, "start": 4, "sync": 12, "next_hole": 2, "choose": 1, "drill": 1, "keep": 2}
WEIGHTS |= {"reload": 2, "take_in": 1, "restore": 2, "erase": 0.7, "lose_cookie": 0.4, "join": 2}


def moves_in(log):
    return "".join(action for action in Log(log).actions if action in (*COLUMN_MOVES, DRAW))


class History:
    def __init__(self, seed, network, database):
        self.random, self.network, self.database = Random(seed), network, database
        self.backups, self.files, self.late = [], [], []
        # Each game as it stood after each action, with when its first action was.
        self.played, self.erased_at = [], 0
        self.back_up()
        # With wrong clocks nobody can say what an erasure should spare, so there is none.
        self.has_true_clocks = seed % 4 > 0
        self.devices = network.player(*[0] * 3 if self.has_true_clocks else (0, -400 * DAY, DAY))

    def run(self):
        for device in self.devices:
            device.carry = partial(self.carry, device)
        for step in self.random.choices(list(WEIGHTS), WEIGHTS.values(), k=STEPS):
            with suppress(RefusedOnDeviceError):
                getattr(self, step)(self.random.choice(self.devices))
            if self.random.random() < 0.2:
                self.back_up()
        for device in self.devices:
            del device.carry
        for device in 2 * self.devices:  # An erased player's second device is told only now.
            self.join(device.sync())

    def carry(self, device, request):
        fate = self.random.choice(["lost", "unanswered", "twice", "late", "crossed", *[""] * 9])
        if self.late and self.random.random() < 0.3:
            self.late.pop(0)()
        unheard = partial(device.ask, "POST", "sync", request, is_heard=False)
        if fate == "late":
            self.late.append(unheard)
        if fate in ("twice", "unanswered"):
            unheard()
        if fate in ("lost", "unanswered", "late"):
            return None
        answer = Device.carry(device, request)
        if fate == "crossed":
            with suppress(RefusedOnDeviceError):
                self.play(device)
        return answer

    def play(self, device):
        games = [game for game in device.games().values() if game["is_open"]]
        if not games:
            return self.start(device)
        game = device.call("view", self.random.choice(games[-3:])["id"])
        if not game["moves"] and self.random.random() < 0.3:
            actions = self.random.choice([best_line, losing_line])(game["deal"])
        else:
            moves = [*map(str, game["playable"]), *DRAW * bool(game["stock"])]
            actions = self.random.choice([*3 * moves, "undo", "undo", "hint", "resign"])
        return self.played.append(device.act(game, actions))

    def start(self, device):
        asked = self.random.choice([{}, {}, {"command": "startRound"}])
        self.played.append(device.act(device.start(winnable_only=False, **asked), DRAW))

    def next_hole(self, device):
        if holes := [game for game in device.games().values() if game["round"] and game["is_open"]]:
            hole = device.act(self.random.choice(holes), "resign")
            device.call("nextHole", hole["round"])

    def sync(self, device):
        device.sync()

    def choose(self, device):
        device.call("choose", {"theme": self.random.choice(["light", "dark", "system"])})

    def drill(self, device):
        position = f"classic/5C/{self.random.choice('789')}H//////4C/2D"
        device.call("drill", position, self.random.random() < 0.5)

    def keep(self, device):
        item = {"id": self.random.choice("ab"), "nickname": self.random.choice(["Ann", "Bob"])}
        device.call("keep", "nicknames", item)

    def reload(self, device):
        device.call("open")

    def take_in(self, device):
        self.files.append(self.random.choice(self.devices).held())
        file = self.random.choice(self.files)
        if self.random.random() < 0.5:
            device.call("takeIn", file)
        else:
            assert device.ask("POST", "import", file).status_code == 200

    def back_up(self):
        self.backups.append(sqlite3.connect(":memory:"))
        with closing(sqlite3.connect(self.database)) as live:
            live.backup(self.backups[-1])

    def restore(self, _, backup=None):
        with closing(sqlite3.connect(self.database)) as live:
            (backup or self.random.choice(self.backups)).backup(live)

    def erase(self, device):
        if self.has_true_clocks:
            device.erase()
            self.erased_at = self.network.clock()

    def lose_cookie(self, device):
        device.cookie = None

    def join(self, device):
        """With a code, as a player does whose devices have come apart."""
        first = self.devices[0].sync()
        if device.sync().call("info")["player"] != first.call("info")["player"]:
            device.recover(first.ask("POST", "recovery-code").json())
        device.call("addLeftGames")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with running_site(f"sqlite:///{tmp_path_factory.mktemp('site') / 'golf.db'}") as running:
        yield running


@pytest.mark.parametrize("seed", range(HISTORIES))
def test_all_end_with_the_same_history_and_every_move_that_was_not_erased(network, site, seed):
    network.serve(site)
    history = History(seed, network, site.site.database.path)
    try:
        history.run()
        games = agreed(*history.devices)["games"]
    finally:
        history.restore(None, history.backups[0])
    for game in history.played:
        if not history.erased_at or (game["exposed_at"] or 0) > history.erased_at:
            heirs = (moves_in(one["log"]) for one in games if one["deal"] == game["deal"])
            assert any(moves.startswith(moves_in(game["log"])) for moves in heirs), game
