"""What one player stores."""
