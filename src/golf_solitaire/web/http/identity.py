"""Who is asking: the one local player, or whoever holds a cookie."""

import secrets
from hashlib import sha256
from typing import NamedTuple

from fastapi import Request
from sqlalchemy import Connection

from golf_solitaire.club.refusals import require
from golf_solitaire.store.player import players
from golf_solitaire.web.config import Config
from golf_solitaire.web.services import Site

COOKIE = "golf_player"
# The same token, for a frame in another site, where browsers withhold the ordinary cookie.
FRAMED_COOKIE = "golf_framed"
COOKIE_SECONDS = 365 * 24 * 3600
_CACHED_COOKIES = 50_000
# Begins a cookie whose player is not stored yet. It is no part of the token.
_OFFERED = "new."


class Offer(NamedTuple):
    """A player who is stored only when their cookie comes back, which a browser may never let it.

    The ids are hashed from the token, so the server needs no record of an offer.
    """

    token: str
    player: str
    sync_id: str

    @classmethod
    def of(cls, token: str) -> "Offer":
        digits = sha256(f"offer {token}".encode(errors="replace")).hexdigest()
        return cls(token, digits[:16], digits[16:32])


class CookieCache:
    """The owners of cookies that have proved valid, so that limits need no database query.

    A made-up cookie never gets in, and so cannot win its sender a fresh set of limits.
    """

    def __init__(self) -> None:
        self._players: dict[str, str] = {}

    def player_of(self, request: Request) -> str | None:
        return self._players.get(_token_of(request))

    def learn(self, request: Request) -> None:
        """Remember the cookie that this request has proved or been given, if any."""
        self._players.update(getattr(request.state, "valid_cookie", {}))
        if len(self._players) > _CACHED_COOKIES:
            del self._players[next(iter(self._players))]


def identify(request: Request) -> players.Player:
    """The player who is asking, whose cookie is renewed. A stranger gets one with an empty id."""
    site: Site = request.app.state.site
    token = _token_of(request)
    if site.config.hosted and not token:
        return players.blank("")
    with site.database.read() as connection:
        if not site.config.hosted:
            return players.load(connection, players.LOCAL)
        player = players.by_secret(connection, "cookie", token)
    if player is None:
        return players.blank("")
    request.state.sender = request.state.sender._replace(name=player.id)
    _keep_cookie(request, token, player.id)
    return player


def make_offer(request: Request) -> Offer:
    """Send a stranger a cookie, and store nothing."""
    offer = Offer.of(secrets.token_urlsafe(32))
    _set_cookie(request, _OFFERED + offer.token, COOKIE_SECONDS)
    return offer


def returned_offer(request: Request, connection: Connection) -> Offer | None:
    """The offer whose cookie a stranger has sent back, unless its player has been erased since."""
    offer = Offer.of(_token_of(request))
    is_open = _cookie_of(request).startswith(_OFFERED) and request.app.state.site.config.hosted
    return offer if is_open and players.erased_at(connection, offer.sync_id) is None else None


def sign_in(request: Request, connection: Connection, player: str, token: str = "") -> None:
    """Give this device a cookie for the player. Its token is new, unless one was offered."""
    site: Site = request.app.state.site
    allowed = site.new_players.allows(request.state.sender.address)
    require(allowed, "too_many_players", most=site.config.new_players)
    if site.config.hosted:
        token = token or secrets.token_urlsafe(32)
        players.grant(connection, player, "cookie", token)
        _keep_cookie(request, token, player)


def sign_out(request: Request) -> None:
    _set_cookie(request, "", 0)


def _token_of(request: Request) -> str:
    return _cookie_of(request).removeprefix(_OFFERED)


def _cookie_of(request: Request) -> str:
    can_be_framed = request.app.state.site.config.publisher.embed_origins
    framed = request.cookies.get(FRAMED_COOKIE, "") if can_be_framed else ""
    return request.cookies.get(COOKIE) or framed


def _keep_cookie(request: Request, token: str, player: str) -> None:
    request.state.valid_cookie = {token: player}
    _set_cookie(request, token, COOKIE_SECONDS)


def _set_cookie(request: Request, token: str, seconds: int) -> None:
    config: Config = request.app.state.site.config
    if not config.hosted:
        return
    # Behind a proxy whose headers are not trusted, only the browser's headers reveal HTTPS.
    origin = request.headers.get("origin") or request.headers.get("referer", "")
    secure = request.scope["scheme"] == "https" or origin.startswith("https:")
    value = f"{token}; Max-Age={seconds}; Path={config.prefix or '/'}; HttpOnly"
    cookies = [f"{COOKIE}={value}; SameSite=Lax{'; Secure' if secure else ''}"]
    if config.publisher.embed_origins:
        cookies.append(f"{FRAMED_COOKIE}={value}; SameSite=None; Secure; Partitioned")
    request.state.cookies = cookies
