"""What every route shares: who is asking, headers, errors and their sentences."""
