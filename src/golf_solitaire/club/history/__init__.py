"""A player's games over time: records, files, and merging copies of them."""
