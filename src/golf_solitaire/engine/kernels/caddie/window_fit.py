"""The weights of the terms in `window_odds.py`. `scripts/fit_odds.py` writes this file."""

LEFT = (-3.639, 0.189, 7.245, 5.991, -1.455, 0.72, -1.592, -0.632, 0.798, 0.425)
SPARED = (2.267, -0.376, -6.648, 72.662, -2.14, -0.662, -2.552, 1.146, 0.334, -19.414)
WIN = (3.72, -3.054, -21.062, 149.263, 0.316, -2.859, -5.99, 0.784, -0.245, -40.397)
STROKES = (0.05, 1.185, 2.074)
LOG_ODDS = -0.256
# The root-mean-square differences from the close estimate, where that takes over.
SCORE_ERROR, WIN_ERROR = 1.6, 0.10
