"""Limits that keep one client from slowing the server for the others."""
