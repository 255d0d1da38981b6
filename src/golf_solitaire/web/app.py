"""Puts the web application together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version

import anyio.to_thread
from fastapi import FastAPI

from golf_solitaire.club.refusals import require
from golf_solitaire.store import players
from golf_solitaire.web import errors
from golf_solitaire.web.guard import Guard
from golf_solitaire.web.page import page_router
from golf_solitaire.web.routes import (
    archives,
    daily,
    games,
    leagues,
    player,
    records,
    reviews,
    rounds,
    sync,
)
from golf_solitaire.web.site import Site
from golf_solitaire.web.turns import LOOKUP_THREADS


def create_app(site: Site) -> FastAPI:
    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        anyio.to_thread.current_default_thread_limiter().total_tokens = (
            site.threads + LOOKUP_THREADS
        )
        site.open()
        yield
        await anyio.to_thread.run_sync(site.close)

    app = FastAPI(
        title="Golf solitaire",
        version=version("golf-solitaire"),
        lifespan=lifespan,
        redirect_slashes=False,
        # The interactive docs would load scripts from another host.
        docs_url=None,
        redoc_url=None,
        responses={"4XX": {"model": errors.Problem}, "503": {"model": errors.Problem}},
    )
    app.state.site = site
    app.add_middleware(Guard, site=site)
    errors.install(app)

    @app.head("/healthz", include_in_schema=False)
    @app.get("/healthz", tags=["server"])
    def health() -> dict[str, str]:
        """200 once games can be dealt and the database answers."""
        require(site.can_deal.is_set(), "compiling")
        with site.database.read() as connection:
            players.site_id(connection)
        return {"status": "ok"}

    for routes in (sync, games, rounds, daily, records, reviews, player, archives, leagues):
        app.include_router(routes.router)
    app.include_router(page_router(site.config))
    return app
