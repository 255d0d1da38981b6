"""Importing this does the slow part of starting a server, without starting any thread."""

from tempfile import TemporaryDirectory

import psycopg  # noqa: F401
import uvicorn

import golf_solitaire.web.server  # noqa: F401
import tests.support.forked  # noqa: F401
from golf_solitaire.web.app import create_app
from golf_solitaire.web.config import Config
from golf_solitaire.web.services import Site, check_database

# A first start imports and caches much that later ones reuse.
with TemporaryDirectory() as folder:
    config = Config(database=f"sqlite:///{folder}/golf.db", quota_mb=1)
    check_database(config.database)
    app = create_app(Site(config))
    uvicorn.Config(app, ws="none", log_config=None).load()
    app.openapi()
