"""Getting a position from what the command line names."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from golf_solitaire.cli.output import note
from golf_solitaire.game.boards import absent_cards, read_board
from golf_solitaire.game.deals import Start, deal, deal_number, layout_named, unturned
from golf_solitaire.game.errors import BoardError, GolfError
from golf_solitaire.game.piles import MAX_BYTES
from golf_solitaire.game.position import Position, Visible, in_any_order
from golf_solitaire.game.rules import Rules

STANDARD_INPUT = "-"
FEW_CARDS = 8


@dataclass(frozen=True)
class Setup:
    """The options that say how cards are laid out and played."""

    rules: Rules
    decks: int | None
    layout: str | None = None
    start: Start = Start.CARD

    def __post_init__(self) -> None:
        layout_named(self.layout, self.decks or 1)  # Refuse it once, and not for every deal.

    def load(self, file: str | None, number: str | None, moves: str = "") -> Position:
        """The position of FILE or of --deal, after `moves`."""
        position = self.look(file, number)
        with _blaming(file):
            return _in_order(position).play(moves)

    def look(self, file: str | None, number: str | None) -> Position | Visible:
        """The position of FILE or of --deal, whose stock may be face down."""
        if number is not None and file is None:
            return self.deal(deal_number(number))
        if file is None or number is not None:
            raise GolfError("Give either a board file or --deal N")
        with _blaming(file):
            return self._board(file)

    def deal(self, number: int) -> Position:
        return deal(number, self.rules, self.decks or 1, layout=self.layout, start=self.start)

    def read(self, file: str) -> Position:
        return _in_order(self._board(file))

    def _board(self, file: str) -> Position | Visible:
        """Remarks on what the file leaves to be assumed, so that a slip of the hand shows."""
        board = read_board(_bytes_of(file), self.rules, self.decks, self.layout)
        position = in_any_order(board.position)
        if absent := absent_cards(position, self.decks or (1 if self.layout else None)):
            which = " ".join(absent) if len(absent) <= FEW_CARDS else f"{len(absent)} cards"
            if self.start is Start.EMPTY and position.waste:
                raise BoardError(f"--start empty needs a whole deal, but this has {which} absent")
            if board.omits_stock and not board.lists_played:
                note(
                    f"{file}: with no stock line, the stock is taken to be used up. If it is "
                    "face down, add 'Stock:' with its count, and 'Played:' with the cards gone"
                )
            if not board.lists_played:
                note(f"{file}: read as mid-game, with {which} absent")
        position = unturned(position) if self.start is Start.EMPTY else position
        return position.visible if isinstance(board.position, Visible) else position


def _in_order(position: Position | Visible) -> Position:
    if isinstance(position, Visible):
        raise BoardError(
            "This needs the order of the stock, which is face down: list its cards after 'Stock:', "
            "or ask golf advise, which does without"
        )
    return position


@contextmanager
def _blaming(file: str | None) -> Iterator[None]:
    try:
        yield
    except BoardError as error:
        raise BoardError(f"{file}: {error}") from None


def _bytes_of(file: str) -> bytes:
    try:
        if file == STANDARD_INPUT:
            return sys.stdin.buffer.read(MAX_BYTES + 1) if sys.stdin else b""
        with Path(file).open("rb") as stream:
            return stream.read(MAX_BYTES + 1)
    except OSError as error:
        raise BoardError(f"Cannot read the file: {error.strerror}") from None
