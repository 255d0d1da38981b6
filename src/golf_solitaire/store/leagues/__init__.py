"""What a league stores."""
