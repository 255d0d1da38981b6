"""One game or round as it is played."""
