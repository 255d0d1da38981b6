"""Best scores and lines, with the order of the stock known."""
