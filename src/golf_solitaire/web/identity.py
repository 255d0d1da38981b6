"""Who is asking: the one local player, or whoever holds a cookie."""

import secrets
from typing import Annotated

from fastapi import Depends, HTTPException, Request

from golf_solitaire.club.game import ID, Game
from golf_solitaire.club.settings import Settings
from golf_solitaire.store import games, players
from golf_solitaire.web.site import Site, new_id

COOKIE = "golf_player"
COOKIE_SECONDS = 365 * 24 * 3600

# Owns nothing, so a visitor can read their empty records without leaving a row behind.
NOBODY = ""


class Visitor:
    def __init__(self, request: Request) -> None:
        self.site: Site = request.app.state.site
        self.request = request
        self.player = self._identify()

    @property
    def name(self) -> str:
        """Whose share of a lane this request uses. Newcomers do not crowd each other out."""
        return self.player or new_id()

    def enrol(self) -> str:
        """The player, who now gets a row and a cookie if they have none."""
        if self.player not in (NOBODY, players.LOCAL):
            return self.player
        player = self.player or new_id()
        with self.site.database.write() as connection:
            players.add(connection, player, self.site.now())
        if self.site.config.hosted:
            self.become(player)
        return player

    def become(self, player: str) -> None:
        token = secrets.token_urlsafe(32)
        with self.site.database.write() as connection:
            players.grant(connection, player, "cookie", token)
        self.player = player
        self._set_cookie(token, COOKIE_SECONDS)

    def forget(self) -> None:
        if self.site.config.hosted:
            self._set_cookie("", 0)

    def settings(self) -> Settings:
        with self.site.database.read() as connection:
            return players.settings(connection, self.player)

    def game(self, game_id: str) -> Game:
        with self.site.database.read() as connection:
            game = games.load(connection, self.player, game_id) if ID.fullmatch(game_id) else None
        if game is None:
            raise HTTPException(404, "You have no such game")
        return game

    def _identify(self) -> str:
        if not self.site.config.hosted:
            return players.LOCAL
        token = self.request.cookies.get(COOKIE)
        if not token:
            return NOBODY
        player = self._holder(token)
        if player is None:
            return NOBODY
        self.site.player_rate.check(player, "player")
        self._set_cookie(token, COOKIE_SECONDS)
        return player

    def _holder(self, token: str) -> str | None:
        with self.site.database.read() as connection:
            return players.holder(connection, "cookie", token)

    def _set_cookie(self, token: str, seconds: int) -> None:
        # The browser's own word counts too, for a proxy whose headers are not trusted.
        origin = self.request.headers.get("origin") or self.request.headers.get("referer", "")
        secure = self.request.scope["scheme"] == "https" or origin.startswith("https:")
        self.request.state.cookie = (
            f"{COOKIE}={token}; Max-Age={seconds}; Path={self.site.config.prefix or '/'}; "
            f"HttpOnly; SameSite=Lax{'; Secure' if secure else ''}"
        )


class Mover(Visitor):
    """A visitor who has come for one game, and is identified by the query that loads it."""

    def __init__(self, request: Request, game_id: str) -> None:
        self._game_id = game_id
        self._game: Game | None = None
        super().__init__(request)

    def game(self, game_id: str) -> Game:
        return self._game if self._game and self._game.id == game_id else super().game(game_id)

    def _holder(self, token: str) -> str | None:
        with self.site.database.read() as connection:
            found = games.load_by_cookie(connection, token, self._game_id)
        if found is None:
            return super()._holder(token)
        player, self._game = found
        return player


TheVisitor = Annotated[Visitor, Depends()]
