"""What the caddie and the solver say of a game that was played."""
