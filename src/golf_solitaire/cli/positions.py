"""Getting a position from what the command line names."""

import sys
from pathlib import Path

from golf_solitaire.cli.output import note
from golf_solitaire.game.boards import MAX_BYTES, absent_cards, parse_board
from golf_solitaire.game.deals import deal, deal_number
from golf_solitaire.game.errors import BoardError, GolfError
from golf_solitaire.game.position import Position
from golf_solitaire.game.rules import Rules

STANDARD_INPUT = "-"
FEW_CARDS = 8


def load_position(
    file: str | None, number: str | None, rules: Rules, decks: int | None, moves: str = ""
) -> Position:
    """The position of FILE or of --deal, after `moves`."""
    if number is not None and file is None:
        return deal(deal_number(number), rules, decks or 1).play(moves)
    if file is None or number is not None:
        raise GolfError("Give either a board file or --deal N")
    try:
        position = read_board(file, rules, decks)
    except BoardError as error:
        raise BoardError(f"{file}: {error}") from None
    return position.play(moves)


def read_board(file: str, rules: Rules, decks: int | None) -> Position:
    """Read a board file, remarking on absent cards so that a slip of the hand shows."""
    try:
        if file == STANDARD_INPUT:
            data = sys.stdin.buffer.read(MAX_BYTES + 1) if sys.stdin else b""
        else:
            with Path(file).open("rb") as stream:
                data = stream.read(MAX_BYTES + 1)
    except OSError as error:
        raise BoardError(f"Cannot read the file: {error.strerror}") from None
    position = parse_board(data, rules, decks)
    if absent := absent_cards(position):
        which = " ".join(absent) if len(absent) <= FEW_CARDS else f"{len(absent)} cards"
        note(f"{file}: read as mid-game, with {which} absent")
    return position
