"""The leagues' routes, and their referee."""
