"""The routes of a player's games, records and settings."""
