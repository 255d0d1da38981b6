"""Odds of each move, from what a player can see."""
