"""Private. Tables, queries and migrations."""
