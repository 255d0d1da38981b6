"""Puts the web application together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version

import anyio.to_thread
from fastapi import FastAPI
from fastapi.responses import JSONResponse

from golf_solitaire.store.player import players
from golf_solitaire.web.http import errors
from golf_solitaire.web.http.guard import Guard
from golf_solitaire.web.leagues import routes as leagues
from golf_solitaire.web.limits.admission import THREADS, Admission, LimitedRoute, Limits
from golf_solitaire.web.play import games, player, records, reviews, rounds
from golf_solitaire.web.services import Site
from golf_solitaire.web.site.page import page_router
from golf_solitaire.web.sync import archives, exchange


def create_app(site: Site) -> FastAPI:
    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        anyio.to_thread.current_default_thread_limiter().total_tokens = THREADS
        site.open()
        yield
        await anyio.to_thread.run_sync(site.close)

    app = FastAPI(
        title="Golf solitaire",
        version=version("golf-solitaire"),
        lifespan=lifespan,
        redirect_slashes=False,
        # Served below, within the limits. This also turns off the docs, which load from a CDN.
        openapi_url=None,
        servers=[{"url": site.config.prefix}] if site.config.prefix else None,
        responses={"4XX": {"model": errors.Problem}, "503": {"model": errors.Problem}},
    )
    app.state.site, app.state.admission = site, Admission(site.config)
    app.add_middleware(Guard, config=site.config)
    errors.install(app)
    app.router.route_class = LimitedRoute

    @app.api_route("/openapi.json", methods=["GET", "HEAD"], include_in_schema=False)
    def openapi() -> JSONResponse:
        return JSONResponse(app.openapi())

    @app.head("/healthz", include_in_schema=False)
    @app.get("/healthz", tags=["server"])
    @Limits(is_capped=False)  # A probe must not wait behind other requests from its address.
    def health() -> dict[str, str]:
        """200 while the database answers."""
        with site.database.read() as connection:
            players.site_id(connection)
        return {"status": "ok"}

    for subject in (exchange, games, rounds, records, reviews, player, archives, leagues):
        app.include_router(subject.router)
    app.include_router(page_router(site.config))
    return app
