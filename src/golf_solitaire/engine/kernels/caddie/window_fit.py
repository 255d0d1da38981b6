"""The weights of the terms in `window_odds.py`. `scripts/fit_odds.py` writes this file."""

LEFT = (-4.522, -0.741, 9.112, -0.914, -2.758, 0.577, 3.273)
SPARED = (2.439, -1.26, -7.783, -2.742, 0.91, -0.04, -11.849)
WIN = (4.624, -2.388, -19.043, -2.419, 5.569, -1.112, -24.696)
STROKES = (0.135, 1.038, 2.025)
# The root-mean-square differences from the close estimate, where that takes over.
SCORE_ERROR, WIN_ERROR = 2.1, 0.10
