"""A player's data on its way in and out: syncs, imports and exports."""
