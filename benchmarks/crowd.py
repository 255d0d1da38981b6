"""Players who move once a second on their devices, and sync as the page does."""

import asyncio
import json
import time
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import count, cycle, islice
from random import Random
from typing import Any, NamedTuple

from benchmarks.wire import Browser
from golf_solitaire.club.history import archive
from golf_solitaire.club.history.entries import game_entry, round_entry
from golf_solitaire.club.play.game import Game, Kind, new_game
from golf_solitaire.club.play.hole import HINT, RESIGN
from golf_solitaire.club.play.log import Log
from golf_solitaire.club.play.rounds import HOLES, Round
from golf_solitaire.club.settings import Settings, Terms
from golf_solitaire.engine.solver import solve
from golf_solitaire.game.rules import Rules
from golf_solitaire.game.scoring import Scoring
from golf_solitaire.store.db.database import Database
from golf_solitaire.store.player import games, players, rounds
from golf_solitaire.store.player.quota import weight

SYNC_AFTER = 29  # seconds from a move, unless the game ends first
IN_ROUNDS = 0.3  # of players
TWO_DECKS = 0.05  # of other players' games
LEAVING = 0.05  # after a game or a round, to be followed by a newcomer
PAST_GAMES = 10

_TERMS = Terms(Rules.CLASSIC, 1, Scoring.GOLF)
_STARTED = 1_741_608_000_000
_SETTINGS = {"grade": [_STARTED, "any"], "guided": [_STARTED, False], "theme": [_STARTED, "dark"]}


def play(game: Game, random: Random) -> Game:
    """Mostly any card that fits, and now and then the solver's line."""
    position, actions = game.start, [HINT] if random.random() < 0.3 else []
    if random.random() < 0.2:
        line = game.lines[0].split() if game.lines else solve(position).moves
        actions += line
        position = position.play(line)
    while legal := position.legal_moves:
        actions.append(random.choice(legal[:-1] or legal))
        position = position.play(actions[-1])
    if not position.is_won:
        actions.append(RESIGN)
    entries = (f"{action}@{2000 * number}" for number, action in enumerate(actions, 1))
    return replace(game, log=Log(" ".join(entries)))


@cache
def stock(decks: int = 1) -> list[Game]:
    """Finished games for everyone to repeat. The server shares no work between players."""
    random, terms = Random(0), _TERMS._replace(decks=decks)
    deals = random.sample(range(1, 10**7), 200 if decks == 1 else 5)
    return [play(new_game("", Kind.CASUAL, deal, terms, _STARTED), random) for deal in deals]


class Step(NamedTuple):
    """A sync: the seconds since the last one, and the game or round as it then stands."""

    wait: int
    round: Round | None
    games: list[Game]

    @property
    def family(self) -> dict[str, Any]:
        one = [round_entry(self.round)] if self.round else []
        entries = [game_entry(game) for game in self.games]
        return {"id": self.games[0].family, "rounds": one, "games": entries}


def sitting(name: str, in_rounds: bool, random: Random) -> Iterator[Step]:
    """The syncs of one game or round."""
    one = None
    if in_rounds:
        holes = random.sample(stock(), HOLES)
        one = Round(name, _TERMS, False, tuple(hole.deal for hole in holes), _STARTED)
        holes = [
            replace(hole, id=one.game_id(n), kind=Kind.ROUND, round_id=name, hole_number=n)
            for n, hole in enumerate(holes, 1)
        ]
    else:
        holes = [replace(random.choice(stock(2 if random.random() < TWO_DECKS else 1)), id=name)]
    for number, hole in enumerate(holes):
        actions = hole.log.text.split()
        for made in range(0, len(actions), SYNC_AFTER):
            so_far = replace(hole, log=Log(" ".join(actions[: made + SYNC_AFTER])))
            yield Step(so_far.version - made, one, [*holes[:number], so_far])


class Device:
    def __init__(self, browser: Browser, player: str | None = None, cursor: int = 0) -> None:
        self.browser = browser
        self.player = player
        self.cursor = cursor

    async def sync(self, *families: dict[str, Any]) -> str | None:
        """What went wrong, if anything did."""
        news = {"player": self.player, "cursor": self.cursor, "families": families}
        news |= {"settings": _SETTINGS, "drills": []}
        reply = await self.browser.ask("POST", "/api/sync", news)
        if reply.status != 200:
            return f"{reply.status} {reply.body[:100].decode()}"
        answer, was_known = reply.json(), self.player is not None
        self.player, self.cursor = answer["player"], answer["cursor"]
        if answer["refused"] or (was_known and answer["state"] != "synced"):
            return json.dumps([answer["state"], answer["refused"]])[:200]
        return None


def settle(database: Database, port: int, past: dict[str, list[Game | Round]]) -> list[Device]:
    """Write players and their pasts straight into the database, which is quicker than playing."""
    devices, rows = [], []
    with database.write() as connection:
        for name, held in past.items():
            played = [one for one in held if isinstance(one, Game)]
            players.add(connection, name, name, _STARTED)
            players.grant(connection, name, "cookie", name)
            before = players.blank(name)._replace(sync_id=name)
            after = before._replace(counter=len(played), weight=sum(map(weight, played)))
            players.advance(connection, before, after, _STARTED)
            rounds.put(connection, name, [one for one in held if isinstance(one, Round)])
            rows += [games.row_of(name, game, n, n) for n, game in enumerate(played, 1)]
            devices.append(Device(Browser(port, name), name, len(played)))
        games.put(connection, rows)
        if not database.is_sqlite:
            connection.exec_driver_sql("ANALYZE")
    return devices


@cache
def history(length: int) -> list[Game]:
    return [
        replace(game, id=f"past{n}").summed_up(game.summary._replace(id=f"past{n}"))
        for n, game in enumerate(islice(cycle(stock()), length))
    ]


def export(length: int) -> bytes:
    """The export file of a player with so many games."""
    return archive.write(Settings(), [], history(length))


class Crowd:
    def __init__(self, database: Database, port: int, size: int) -> None:
        self.port = port
        self.random = Random(1)
        # Each sync since these were last emptied: its seconds, and what went wrong.
        self.times: list[float] = []
        self.errors: list[str] = []
        self._names = (f"game{number}" for number in count())
        # Everyone is somewhere in the middle of a game or a round already.
        self._sittings: list[tuple[bool, list[Step]]] = []
        past: dict[str, list[Game | Round]] = {}
        for number in range(size):
            in_rounds = self.random.random() < IN_ROUNDS
            steps = list(sitting(next(self._names), in_rounds, self.random))
            at = self.random.choices(range(len(steps)), [step.wait for step in steps])[0]
            _, one, synced = steps[at - 1] if at else Step(0, None, [])
            past[f"player{number}"] = [*history(PAST_GAMES), *synced, *([one] if one else [])]
            self._sittings.append((in_rounds, steps[at:]))
        self._devices = settle(database, port, past)

    async def connect(self) -> None:
        """An open page keeps its connection."""
        for device in self._devices:
            await device.browser.connect()

    async def play(self) -> None:
        """Until it is cancelled."""
        async with asyncio.TaskGroup() as group:
            for device, (in_rounds, steps) in zip(self._devices, self._sittings, strict=True):
                group.create_task(self._play(device, in_rounds, steps))

    async def _play(self, device: Device, in_rounds: bool, steps: list[Step]) -> None:
        due = time.perf_counter() - self.random.uniform(0, steps[0].wait)
        try:
            while True:
                for step in steps:
                    due += step.wait
                    await asyncio.sleep(due - time.perf_counter())
                    # From when it was due, so that a slow server cannot hide by delaying the next.
                    await self._timed(due, device, step.family)
                if self.random.random() < LEAVING:
                    device.browser.close()
                    device = Device(Browser(self.port))
                    for _ in "handshake", "first sync":
                        await self._timed(time.perf_counter(), device)
                steps = list(sitting(next(self._names), in_rounds, self.random))
        finally:
            device.browser.close()

    async def _timed(self, since: float, device: Device, *families: dict[str, Any]) -> None:
        error = await device.sync(*families)
        self.times.append(time.perf_counter() - since)
        if error:
            self.errors.append(error)
