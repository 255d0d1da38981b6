"""How hard a deal is for a person. Nothing here may import the caddie, which can be tuned."""
