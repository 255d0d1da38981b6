"""What the other kernels share. Grades are defined by it, so its results must never change."""
