"""Puts the web application together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version

import anyio.to_thread
from fastapi import FastAPI

from golf_solitaire.store.player import players
from golf_solitaire.web.http import errors
from golf_solitaire.web.http.guard import THREADS, Guard
from golf_solitaire.web.leagues import routes as leagues
from golf_solitaire.web.play import daily, games, player, records, reviews, rounds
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
        """200 while the database answers."""
        with site.database.read() as connection:
            players.site_id(connection)
        return {"status": "ok"}

    for subject in (exchange, games, rounds, daily, records, reviews, player, archives, leagues):
        app.include_router(subject.router)
    app.include_router(page_router(site.config))
    return app
