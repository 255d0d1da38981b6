"""Chance that is the same on every machine."""

from golf_solitaire.engine.kernels.jit import leaf


@leaf
def roll(state: int, sides: int) -> tuple[int, int]:
    """The next state of Knuth's MMIX generator, and from its top bits a number below `sides`."""
    state = state * 6364136223846793005 + 1442695040888963407
    return state, (state >> 32 & 0xFFFF_FFFF) * sides >> 32
