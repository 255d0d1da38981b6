"""What keeps one sender from spoiling the server for the others."""
