"""The headers and checks that keep other sites away from a player's games."""

from fastapi import Request

from golf_solitaire.club.refusals import require
from golf_solitaire.web.config import Config

_LOOPBACK_NAMES = "localhost", "127.0.0.1", "[::1]"


def headers(config: Config) -> dict[str, str]:
    """The headers of every answer. A route can override them."""
    frames = " ".join(config.publisher.embed_origins) or "'none'"
    # A publisher's stylesheet may hold its pictures and fonts inline.
    media = "'self' data:" if config.publisher.stylesheet else "'self'"
    return {
        "Content-Security-Policy": (
            "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; "
            f"img-src {media}; font-src {media}; connect-src 'self'; manifest-src 'self'; "
            f"base-uri 'none'; form-action 'none'; frame-ancestors {frames}"
        ),
        "X-Content-Type-Options": "nosniff",
        "Referrer-Policy": "same-origin",
        "Cross-Origin-Resource-Policy": "same-origin",
        "Cache-Control": "no-store",
    }


def check_host(request: Request) -> None:
    """Refuse a site that points its own name at 127.0.0.1 to reach the local player's games."""
    host = request.headers.get("host", "").lower()
    name, _, port = host.rpartition(":")
    require((name if port.isdigit() else host) in _LOOPBACK_NAMES, "foreign_host", host=host[:80])


def check_origin(request: Request) -> None:
    """Refuse a write that a browser says came from another origin.

    A program sends neither header, and is let through: it cannot hold someone else's cookie.
    """
    site, origin = request.headers.get("sec-fetch-site"), request.headers.get("origin")
    if site:
        allowed = site in ("same-origin", "none")
    else:
        allowed = origin is None or origin.partition("://")[2] == request.headers.get("host")
    require(allowed, "foreign_origin")
