"""Importing this does the slow part of starting a server."""

import psycopg  # noqa: F401

import golf_solitaire.web.server  # noqa: F401
import tests.support.forked  # noqa: F401
