"""Playing a sealed hole a day against friends."""
