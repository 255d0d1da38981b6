"""Private. The solver, the caddie, the simple player and the review."""
