"""Importing this does the slow part of starting a server."""

from threading import Event

import psycopg  # noqa: F401

import golf_solitaire.web.server  # noqa: F401
import tests.support.forked  # noqa: F401
from golf_solitaire.web.warm_up import warm_up

warm_up(can_deal=Event(), closing=Event())
