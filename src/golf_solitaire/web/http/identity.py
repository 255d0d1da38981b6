"""Who is asking: the one local player, or whoever holds a cookie."""

import secrets
from collections.abc import Callable
from typing import Annotated, TypeVar

from fastapi import Depends, Request

from golf_solitaire.club.history.saved import Changes
from golf_solitaire.club.refusals import RefusedError, require
from golf_solitaire.club.settings import Settings, settings_of
from golf_solitaire.store.player import players
from golf_solitaire.store.player.saved import StoredGames
from golf_solitaire.web.config import Config
from golf_solitaire.web.limits.places import Sender
from golf_solitaire.web.services import ADDRESS_QUOTAS, Site, new_id

T = TypeVar("T")

COOKIE = "golf_player"
# The same token, for a frame in another site, where browsers withhold the ordinary cookie.
FRAMED_COOKIE = "golf_framed"
COOKIE_SECONDS = 365 * 24 * 3600

# Of requests that race, one always gets through. This many can race before any is refused.
ATTEMPTS = 25
# Going through a history of more bytes than this is slow work.
LONG_HISTORY = 256 * 1024


def token_of(request: Request, config: Config) -> str | None:
    framed = request.cookies.get(FRAMED_COOKIE) if config.publisher.embed_origins else None
    return request.cookies.get(COOKIE) or framed


class Visitor:
    def __init__(self, request: Request) -> None:
        self.site: Site = request.app.state.site
        self.request = request
        self.sender: Sender = request.state.sender
        self._reserved = 0
        self.saved = StoredGames(self.site.database, self._identify())

    @property
    def player(self) -> str:
        """Empty for a stranger to a hosted site."""
        return self.saved.player.id

    @property
    def settings(self) -> Settings:
        return settings_of(self.saved.choices)

    def ask(self, query: Callable[[StoredGames], T], *, is_slow: bool) -> T:
        """A slow query goes to the pool, so it must hold nothing of the site or the request."""
        if not is_slow:
            return query(self.saved)
        return self.site.pool.ask(self.sender, self.saved, query)

    def survey(self, query: Callable[[StoredGames], T]) -> T:
        """Ask what takes as long as the player's history is."""
        return self.ask(query, is_slow=self.saved.player.weight > LONG_HISTORY)

    def do(
        self, command: Callable[[StoredGames], tuple[T, Changes]], *, is_slow: bool = False
    ) -> T:
        """Run a command and store its changes. If another got in first, think again."""
        for _ in range(ATTEMPTS):
            result, changes = self.ask(command, is_slow=is_slow)
            if not changes:
                return result
            growth = self.saved.growth(changes)
            self.reserve(growth)
            self.enrol()
            if self.saved.store(changes, self.site.now()):
                self._reserved -= growth
                return result
            with self.site.database.read() as connection:
                self.saved.player = players.load(connection, self.player)
            if not self.saved.player.epoch:  # erased meanwhile
                break
        raise RefusedError("overtaken")

    def reserve(self, growth: int) -> None:
        """Refuse now, unless the player and their address may store so many more bytes."""
        megabytes = self.site.config.quota_mb
        require(growth <= self.saved.room(megabytes), "quota_full", megabytes=megabytes)
        if growth > self._reserved:
            self.spend(growth - self._reserved)
            self._reserved = growth

    def spend(self, size: int) -> None:
        """Count bytes against what the address may store in a day."""
        allowed = self.site.new_bytes.allows(self.sender.address, size)
        require(allowed, "address_full", megabytes=ADDRESS_QUOTAS * self.site.config.quota_mb)

    def enrol(self) -> None:
        """Give the player a row and a cookie, if they have none."""
        if self.saved.player.epoch:
            return
        player, token = self.player or new_id(), self._new_token()
        with self.site.database.write() as connection:
            players.add(connection, player, new_id(), self.site.now())
            if self.site.config.hosted:
                players.grant(connection, player, "cookie", token)
            epoch = players.load(connection, player).epoch
        # The counter stays as it was read, in case two requests enrol the local player at once.
        self.saved.player = self.saved.player._replace(id=player, epoch=epoch)
        self._keep_cookie(token, player)

    def become(self, player: players.Player) -> None:
        token = self._new_token()
        with self.site.database.write() as connection:
            players.grant(connection, player.id, "cookie", token)
        self.saved.player = player
        self._keep_cookie(token, player.id)

    def forget(self) -> None:
        self._set_cookie("", 0)

    def _new_token(self) -> str:
        allowed = self.site.new_players.allows(self.sender.address)
        require(allowed, "too_many_players", most=self.site.config.new_players)
        return secrets.token_urlsafe(32)

    def _identify(self) -> players.Player:
        token = token_of(self.request, self.site.config)
        if self.site.config.hosted and not token:
            return players.blank("")
        with self.site.database.read() as connection:
            if not (self.site.config.hosted and token):
                return players.load(connection, players.LOCAL)
            player = players.holder(connection, "cookie", token)
        if player is None:
            return players.blank("")
        self._keep_cookie(token, player.id)
        self.sender = self.sender._replace(name=player.id)
        return player

    def _keep_cookie(self, token: str, player: str) -> None:
        self.request.state.holder = token, player
        self._set_cookie(token, COOKIE_SECONDS)

    def _set_cookie(self, token: str, seconds: int) -> None:
        if not self.site.config.hosted:
            return
        # The browser's own word counts too, for a proxy whose headers are not trusted.
        origin = self.request.headers.get("origin") or self.request.headers.get("referer", "")
        secure = self.request.scope["scheme"] == "https" or origin.startswith("https:")
        value = f"{token}; Max-Age={seconds}; Path={self.site.config.prefix or '/'}; HttpOnly"
        cookies = [f"{COOKIE}={value}; SameSite=Lax{'; Secure' if secure else ''}"]
        if self.site.config.publisher.embed_origins:
            cookies.append(f"{FRAMED_COOKIE}={value}; SameSite=None; Secure; Partitioned")
        self.request.state.cookies = cookies


TheVisitor = Annotated[Visitor, Depends()]
