"""Getting a position from what the command line names."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, fields
from functools import wraps
from pathlib import Path
from typing import Any

from golf_solitaire.cli import options
from golf_solitaire.cli.output import note, printable
from golf_solitaire.game.boards import Board, read_board
from golf_solitaire.game.cards import Card, rest_of_pack
from golf_solitaire.game.deals import Start, deal, deal_number, layout_named, unturned
from golf_solitaire.game.errors import BoardError, GolfError
from golf_solitaire.game.piles import MAX_BYTES, NO_PILE
from golf_solitaire.game.position import Position, Visible, in_any_order
from golf_solitaire.game.rules import Rules
from golf_solitaire.game.validation import cards_of

STANDARD_INPUT = "-"
FEW_CARDS = 8


@dataclass(frozen=True)
class Reading:
    """What a board file was taken to hold. Every answer shows it, so that a misreading is seen."""

    layout: str
    decks: int
    columns: int
    empty_columns: int
    cards: int
    waste: Card | None
    stock: int
    face_down: bool
    title: str | None

    @classmethod
    def of(cls, board: Board) -> "Reading":
        position = in_any_order(board.position)
        empty = position.columns.count(())
        return cls(
            layout=str(board.layout),
            decks=board.layout.decks,
            columns=len(position.columns) - empty,
            empty_columns=empty,
            cards=position.cards_left,
            waste=position.waste,
            stock=len(position.stock),
            face_down=isinstance(board.position, Visible),
            title=board.piles.title,
        )

    def __str__(self) -> str:
        parts = [
            *(["two decks"] if self.decks == 2 else []),
            f"{_counted(self.cards, 'card')} in {_counted(self.columns, 'column')}"
            + (f" ({self.empty_columns} more empty)" if self.empty_columns else ""),
            f"waste {self.waste or 'empty'}",
            f"stock of {self.stock}{' face down' if self.face_down else ''}",
            *([f'title "{printable(self.title)}"'] if self.title else []),
        ]
        return f"Read: {', '.join(parts)}"


def read_field(reading: Reading | None) -> dict[str, object]:
    """The field that an answer in JSON has for a board file, and not for a numbered deal."""
    return {"read": asdict(reading)} if reading else {}


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


@dataclass(frozen=True)
class Setup:
    """The options that say how cards are laid out and played."""

    rules: Rules
    decks: int | None
    layout: str | None = None
    start: Start = Start.CARD
    rows: bool = False

    def __post_init__(self) -> None:
        layout_named(self.layout, self.decks or 1)  # Refuse it once, and not for every deal.

    def load(self, file: str | None, number: str | None) -> tuple[Position, Reading | None]:
        """The position of FILE or of --deal, whose stock must be in a known order."""
        position, reading = self.look(file, number)
        with _blaming(file):
            return _in_order(position), reading

    def look(
        self, file: str | None, number: str | None
    ) -> tuple[Position | Visible, Reading | None]:
        """The position of FILE or of --deal, whose stock may be face down."""
        if number is not None and file is None:
            return self.deal(deal_number(number)), None
        if file is None or number is not None:
            raise GolfError("Give either a board file or --deal N")
        with _blaming(file):
            return self._board(file)

    def deal(self, number: int) -> Position:
        return deal(number, self.rules, self.decks or 1, layout=self.layout, start=self.start)

    def read(self, file: str) -> tuple[Position, Reading]:
        """Like `load`, for a batch, which puts the file's name on its errors itself."""
        position, reading = self._board(file)
        return _in_order(position), reading

    def _board(self, file: str) -> tuple[Position | Visible, Reading]:
        board = read_board(_bytes_of(file), self.rules, self.decks, self.layout, self.rows)
        position = in_any_order(board.position)
        if self.start is Start.EMPTY:
            if position.waste and (absent := _absent(board)):
                raise BoardError(f"--start empty needs a whole deal, but this has {absent} absent")
            position = unturned(position)
        for remark in remarks(board):
            note(f"{file}: {remark}")
        is_hidden = isinstance(board.position, Visible)
        return position.visible if is_hidden else position, Reading.of(board)


def setup_options(command: Callable[..., None]) -> Any:
    """Give a command the options of `Setup`, which it receives as the one argument `setup`."""

    @options.rules
    @options.decks
    @options.layout
    @options.start
    @options.rows
    @wraps(command)
    def run(**given: Any) -> None:
        setup = Setup(*(given.pop(field.name) for field in fields(Setup)))
        command(setup=setup, **given)

    return run


def remarks(board: Board) -> Iterator[str]:
    """What a file leaves to be assumed, so that a slip of the hand shows."""
    if (absent := _absent(board)) and board.piles.played == NO_PILE:
        if board.piles.stock == NO_PILE:
            yield (
                "with no stock line, the stock is taken to be used up. If it is "
                "face down, add 'Stock:' with its count, and 'Played:' with the cards gone"
            )
        yield f"read as mid-game, with {absent} absent"
    if board.piles.rules not in (None, board.position.rules):
        yield f"the program that saved this plays by --rules {board.piles.rules}"


def _absent(board: Board) -> str:
    """The cards that are not on the table, by name if they are few, or "" for a whole deal."""
    absent = rest_of_pack(cards_of(in_any_order(board.position)), board.layout.decks)
    return " ".join(absent) if len(absent) <= FEW_CARDS else f"{len(absent)} cards"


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
