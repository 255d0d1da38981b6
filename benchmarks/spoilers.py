"""Visitors who each try to take the server for themselves, until they are cancelled."""

import asyncio
import json
from collections import Counter
from collections.abc import Awaitable, Callable
from dataclasses import replace
from itertools import count

from benchmarks.crowd import export, history, settle, stock
from benchmarks.wire import Browser, Reply
from golf_solitaire.club.history.entries import game_entry
from golf_solitaire.club.play.log import Log
from golf_solitaire.store.db.database import Database
from golf_solitaire.web.sync.exchange import MAX_FAMILIES

KINDS = "records", "moves", "deals", "stalls", "syncs", "leagues", "imports"


class Spoilers:
    def __init__(self, database: Database, port: int, imported_games: int) -> None:
        self.port = port
        self.answers: Counter[int] = Counter()
        self._long = replace(stock()[0], id="long", log=Log(" ".join(["d@1 undo@1"] * 2499)))
        past = {"veteran": history(20_000), "dawdler": [self._long], "hoarder": [], "founder": []}
        self._veteran, self._dawdler, self._hoarder, self._founder = settle(database, port, past)
        self._export = export(imported_games)

    async def records(self) -> None:
        """Asks twenty times a second for the records of 20,000 games."""
        async with asyncio.TaskGroup() as group:
            while True:
                group.create_task(self._ask(self._veteran.browser, "GET", "/api/records"))
                await asyncio.sleep(1 / 20)

    async def moves(self) -> None:
        """Keeps 400 illegal moves under way, in a game of 4,998 actions."""
        browser, move = self._dawdler.browser, {"action": "9", "version": self._long.version}
        await _loops(400, lambda: self._ask(browser, "POST", "/api/games/long/actions", move))

    async def deals(self) -> None:
        """Drops its cookie, and asks for two-deck deals in 28 loops."""
        browser = Browser(self.port, keeps_cookie=False)
        await _loops(28, lambda: self._ask(browser, "POST", "/api/games", {"decks": 2}))

    async def stalls(self) -> None:
        """Begins 50 imports, and stalls each after one byte."""
        browser = Browser(self.port)
        await _loops(50, lambda: self._ask(browser, "POST", "/api/import", b"{", unsent=10**7))

    async def syncs(self) -> None:
        """Syncs as many new games as a request may hold, in four loops."""
        device, numbers = self._hoarder, count()
        entries = [game_entry(game) | {"id": f"NAME{n}"} for n, game in enumerate(stock())]
        families = [{"id": one["id"], "rounds": [], "games": [one]} for one in entries]
        news = json.dumps({"player": device.player, "families": families[:MAX_FAMILIES]})

        async def hoard() -> None:
            body = news.replace("NAME", f"hoard{next(numbers)}x").encode()
            await self._ask(device.browser, "POST", "/api/sync", body)

        await _loops(4, hoard)

    async def leagues(self) -> None:
        """In eight loops: founds a league, plays a hole for the referee, and closes it."""
        browser, founding = self._founder.browser, {"name": "Mine", "nickname": "Me"}

        async def churn() -> None:
            league = await self._ask(browser, "POST", "/api/leagues", founding)
            if league.status != 200:
                return
            path = f"/api/leagues/{league.json()['id']}"
            if (hole := await self._ask(browser, "POST", f"{path}/today")).status == 200:
                for version, action in enumerate(["d", "resign"]):
                    move = {"action": action, "version": version}
                    await self._ask(
                        browser, "POST", f"/api/games/{hole.json()['id']}/actions", move
                    )
            await self._ask(browser, "GET", path)
            await self._ask(browser, "DELETE", path)

        await _loops(8, churn)

    async def imports(self) -> None:
        """Imports a long history, exports it, erases it, and starts again."""
        browser = Browser(self.port)
        while True:
            await self._ask(browser, "POST", "/api/import", self._export)
            await self._ask(browser, "GET", "/api/export")
            await self._ask(browser, "DELETE", "/api/player")

    async def _ask(self, browser: Browser, *request: object, unsent: int = 0) -> Reply:
        reply = await browser.ask(*request, unsent=unsent)
        self.answers[reply.status] += 1
        return reply


async def _loops(how_many: int, step: Callable[[], Awaitable[object]]) -> None:
    async def loop() -> None:
        while True:
            await step()

    await asyncio.gather(*(loop() for _ in range(how_many)))
