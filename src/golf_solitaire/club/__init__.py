"""Private. What a player does over time: holes, rounds, daily deals and records."""
