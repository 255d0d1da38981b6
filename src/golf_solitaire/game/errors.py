"""The errors that bad input raises."""


class GolfError(ValueError):
    """Input that cannot be used. The message names the cause."""


class IllegalMoveError(GolfError):
    """A move that the rules do not allow in the position."""


class BoardError(GolfError):
    """Text that is not a board. The message names the cause, and the line where there is one."""
