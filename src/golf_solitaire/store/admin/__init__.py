"""The operator's work: backups, counts and removals."""
