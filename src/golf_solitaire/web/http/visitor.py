"""What a route uses to read and change the data of the player who is asking."""

from collections.abc import Callable
from contextlib import nullcontext
from typing import Annotated, TypeVar

from fastapi import Depends, Request
from sqlalchemy import Connection

from golf_solitaire.club.history.saved import Changes
from golf_solitaire.club.refusals import RefusedError, require
from golf_solitaire.club.settings import Settings, settings_of
from golf_solitaire.store.player import players
from golf_solitaire.store.player.saved import StoredGames
from golf_solitaire.web.http import identity
from golf_solitaire.web.limits.concurrency import Sender
from golf_solitaire.web.services import ADDRESS_QUOTAS, Site, new_id

T = TypeVar("T")

# Each round of a race has a winner, so this many requests can race before any is refused.
ATTEMPTS = 25
# Reading a whole history of more bytes than this is slow work.
LONG_HISTORY = 256 * 1024


class Visitor:
    def __init__(self, request: Request) -> None:
        self.site: Site = request.app.state.site
        self.request = request
        defaults = self.site.config.publisher.defaults
        self.saved = StoredGames(self.site.database, identity.identify(request), defaults)
        self.sender: Sender = request.state.sender
        # Bytes that the address has been charged for, and that are not stored yet.
        self._reserved = 0

    @property
    def player(self) -> str:
        """The player's id. It is empty for a stranger to a hosted site."""
        return self.saved.player.id

    @property
    def settings(self) -> Settings:
        return settings_of(self.saved.choices, self.saved.site_defaults)

    def ask(self, query: Callable[[StoredGames], T], *, is_slow: bool) -> T:
        """Run a query. A slow one is pickled for the pool, so it must not refer to the request."""
        if not is_slow:
            return query(self.saved)
        return self.site.pool.ask(self.sender, self.saved, query)

    def scan_history(self, query: Callable[[StoredGames], T]) -> T:
        """Run a query that reads all of the player's games, in the pool if there are many."""
        return self.ask(query, is_slow=self.saved.player.weight > LONG_HISTORY)

    def do(
        self, command: Callable[[StoredGames], tuple[T, Changes]], *, is_slow: bool = False
    ) -> T:
        """Run a command and store its changes. If another request wrote first, run it again."""
        for _ in range(ATTEMPTS):
            result, changes = self.ask(command, is_slow=is_slow)
            weight = self.saved.player.weight
            if not changes or self.saved.store(changes, self.site.now(), self._admit):
                self._reserved -= self.saved.player.weight - weight
                return result
            with self.site.database.read() as connection:
                self.saved.player = players.load(connection, self.player)
            if not self.saved.player.sync_id:  # The player was erased meanwhile.
                break
        raise RefusedError("overtaken")

    def reserve(self, growth: int) -> None:
        """Refuse now, unless both the player and their address may store this many more bytes."""
        megabytes = self.site.config.quota_mb
        require(growth <= self.saved.room(megabytes), "quota_full", megabytes=megabytes)
        if growth > self._reserved:
            self.spend(growth - self._reserved)
            self._reserved = growth

    def spend(self, size: int) -> None:
        """Count bytes against what the address may store in a day."""
        allowed = self.site.new_bytes.allows(self.sender.address, size)
        require(allowed, "address_full", megabytes=ADDRESS_QUOTAS * self.site.config.quota_mb)

    def enrol(self, transaction: Connection | None = None, *, offer_first: bool = False) -> None:
        """Give a new player a row and a cookie, in the caller's transaction if there is one.

        With `offer_first`, a stranger to a hosted site gets only a cookie and a sync id, and is
        stored once their browser has shown that it keeps cookies by sending that one back.
        """
        if self.saved.player.sync_id:
            return
        with nullcontext(transaction) if transaction else self.site.database.write() as connection:
            offer = identity.returned_offer(self.request, connection)
            if offer_first and not offer and not self.player:
                player, sync_id = "", identity.make_offer(self.request).sync_id
            else:
                token, player, sync_id = offer or ("", self.player or new_id(), new_id())
                players.add(connection, player, sync_id, self.site.now())
                identity.sign_in(self.request, connection, player, token)
                sync_id = players.load(connection, player).sync_id
        # The counter stays as it was read, in case two requests enrol the local player at once.
        self.saved.player = self.saved.player._replace(id=player, sync_id=sync_id)

    def _admit(self, growth: int) -> None:
        self.reserve(growth)
        self.enrol()


TheVisitor = Annotated[Visitor, Depends()]
