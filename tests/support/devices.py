"""Devices that run the page's own storage and sync under Node, against a site in this process."""

import json
import subprocess
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from golf_solitaire.web.http.identity import COOKIE
from tests.support.clock import Clock

_SCRIPT = Path(__file__).parents[1] / "page" / "devices.js"
_numbers = count(1)


class RefusedOnDeviceError(Exception):
    pass


@contextmanager
def running_node():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(["node", _SCRIPT], **pipes) as node:
        yield node


class Network:
    """What the devices share: the true time, and the site that answers at their address."""

    def __init__(self, node):
        self.node, self.clock, self.requests = node, Clock(), 0
        self.ids = count(1)

    def serve(self, running):
        running.site.now, self.http = self.clock, running.visit().http

    def player(self, *skews):
        """One player's devices, joined by a recovery code, with clocks that are so far ahead."""
        first, *others = devices = [Device(self, skew) for skew in skews]
        code = first.sync().ask("POST", "recovery-code").json()
        for device in others:
            device.recover(code)
        return [device.sync() for device in devices]


class Device:
    def __init__(self, network, skew=0, cookie=None, old_site=None):
        self.network, self.skew, self.cookie = network, skew, cookie
        self.name = f"device {next(_numbers)}"
        self.call(*("openOld", str(old_site)) if old_site else ["open"])

    def call(self, method, *args):
        """A method of `Device` in `devices.js`. Each takes a second."""
        node, clock = self.network.node, self.network.clock
        clock.advance(1000)
        message = {"name": self.name, "time": clock() + self.skew, "method": method, "args": args}
        while True:
            print(json.dumps(message), file=node.stdin, flush=True)
            said = json.loads(node.stdout.readline())
            if "refused" in said:
                raise RefusedOnDeviceError(said["refused"])
            if "result" in said:
                return said["result"]
            message = {"answer": self.carry(said["request"])}

    def carry(self, request):
        """The answer to a sync. A bad network replaces this."""
        response = self.ask("POST", "sync", request)
        assert response.status_code == 200, response.text
        return response.json()

    def ask(self, method, path, body=None, is_heard=True):
        self.network.requests += 1
        self.network.http.cookies.clear()
        headers = {"Content-Type": "application/json", "Cookie": f"{COOKIE}={self.cookie or ''}"}
        content = body and json.dumps(body)
        response = self.network.http.request(
            method, f"/api/{path}", content=content, headers=headers
        )
        if is_heard and "set-cookie" in response.headers:
            self.cookie = response.cookies.get(COOKIE)
        return response

    def sync(self):
        self.call("sync")
        return self

    def recover(self, code):
        assert self.ask("POST", "recover", code).status_code == 200
        return self.sync()

    def erase(self):
        assert self.sync().ask("DELETE", "player").status_code == 204
        self.call("erase")

    def start(self, command="startGame", **asked):
        number = next(self.network.ids)
        return self.call("start", command, asked, f"g{number}", 100 * number)

    def act(self, game, actions):
        return self.call("act", game["id"], actions)

    def play(self, deal, actions):
        return self.act(self.start(deal=str(deal)), actions)

    def games(self):
        """As the history shows them, by id."""
        return {game["id"]: game for game in self.call("games")}

    def held(self):
        return _in_order(self.call("export"))

    def on_server(self):
        return _in_order(self.ask("GET", "export").json())


def agreed(*devices):
    """What all the devices and the server hold, once they have synced."""
    for device in 2 * devices:
        device.sync()
    stored = devices[0].on_server()
    for device in devices:
        info = device.call("info")
        assert (device.held(), info["unsent"], info["refused"]) == (stored, [], [])
    return stored


def _in_order(document):
    return document | {"games": sorted(document["games"], key=lambda game: game["id"])}
