"""What reviews find, and the drills that come of it."""
