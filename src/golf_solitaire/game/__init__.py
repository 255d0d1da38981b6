"""Private. Cards, rules, deals, positions, scoring and board files, in plain Python."""
