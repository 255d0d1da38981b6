"""Moving a player's data in and out: syncs, imports and exports."""
