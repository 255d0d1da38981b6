"""Immutable positions: the whole truth, and the part of it that a player can see."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeAlias

from golf_solitaire.game import drawing
from golf_solitaire.game.cards import RANK_OF, RANKS, Card
from golf_solitaire.game.errors import IllegalMoveError
from golf_solitaire.game.rules import FITS, TAKES, Rules, what_fits

# A column number from "1", or "d" to draw.
Move: TypeAlias = str
Columns: TypeAlias = tuple[tuple[Card, ...], ...]

DRAW: Move = "d"
COLUMN_MOVES: tuple[Move, ...] = tuple(map(str, range(1, 11)))


@dataclass(frozen=True, slots=True)
class Visible:
    """What a player knows. `unseen` is the stock's cards, in sorted order and not in its own."""

    columns: Columns
    waste: Card | None
    unseen: tuple[Card, ...]
    rules: Rules

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        return _legal_moves(self.columns, FITS[self.rules][self.waste], self.unseen)

    @property
    def cards_left(self) -> int:
        """How many cards the columns hold."""
        return in_any_order(self).cards_left

    def play(self, moves: str | Iterable[Move]) -> "Visible":
        """Look ahead by playing from the columns. Nobody can look ahead through a draw."""
        if DRAW in (line := split_moves(moves)):
            raise IllegalMoveError("What a draw would turn up cannot be seen")
        return in_any_order(self).play(line).visible

    def __repr__(self) -> str:
        return f"<Visible {_outline(in_any_order(self))}>"

    def _repr_html_(self) -> str:
        return drawing.table_top(self.columns, self.waste, self.unseen, self.rules, known=False)


@dataclass(frozen=True, slots=True)
class Position:
    """A moment in a game.

    A column's last card is the playable one, and the stock's first card is drawn first.
    `waste` is the top card; any card may be played on None.
    """

    columns: Columns
    waste: Card | None
    stock: tuple[Card, ...]
    rules: Rules = Rules.CLASSIC

    @property
    def cards_left(self) -> int:
        """How many cards the columns hold."""
        return sum(map(len, self.columns))

    @property
    def score(self) -> int:
        """Cards left in the columns; after a clear, minus the cards left in the stock."""
        return self.cards_left or -len(self.stock)

    @property
    def is_won(self) -> bool:
        return not any(self.columns)

    @property
    def is_over(self) -> bool:
        return not self.legal_moves

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        """The columns that can be played, from the left, then the draw."""
        return _legal_moves(self.columns, FITS[self.rules][self.waste], self.stock)

    @property
    def visible(self) -> Visible:
        """This position without the order of the stock."""
        return Visible(self.columns, self.waste, tuple(sorted(self.stock)), self.rules)

    def play(self, moves: str | Iterable[Move]) -> "Position":
        """The position after one move or several: `play("d")`, `play("5 d 2")`.

        Raises IllegalMoveError, which says why, for the first move that is not allowed.
        """
        if isinstance(moves, str) and (moves == DRAW or moves in COLUMN_MOVES):
            return self._after(moves)  # Replaying a log comes this way at every move.
        position = self
        line = split_moves(moves)
        for count, move in enumerate(line, 1):
            try:
                position = position._after(move)
            except IllegalMoveError as error:
                if len(line) == 1:
                    raise
                message = f"Move {count} ({move}): {error}"
                raise IllegalMoveError(message, code=error.code, **error.facts) from None
        return position

    def __repr__(self) -> str:
        return f"<Position {_outline(self)}>"

    def _repr_html_(self) -> str:
        return drawing.table_top(self.columns, self.waste, self.stock, self.rules, known=True)

    def _after(self, move: Move) -> "Position":
        columns = self.columns
        if self.is_won:
            raise IllegalMoveError("The columns are clear, so the game is over", code="cleared")
        if move == DRAW:
            if not self.stock:
                raise IllegalMoveError("The stock is empty", code="stock_empty")
            return Position(columns, self.stock[0], self.stock[1:], self.rules)
        if move not in COLUMN_MOVES[: len(columns)]:
            raise IllegalMoveError(
                f"{move!r} is not a move: give a column from 1 to {len(columns)}, or d to draw",
                code="not_a_move",
                move=move,
            )
        index = int(move) - 1
        column = columns[index]
        if not column:
            raise IllegalMoveError(f"Column {move} is empty", code="column_empty", column=index + 1)
        if self.waste is not None and column[-1] not in FITS[self.rules][self.waste]:
            top = RANK_OF[self.waste]
            raise IllegalMoveError(
                what_fits(self.rules, top),
                code="does_not_fit",
                top=RANKS[top],
                takes=[RANKS[rank] for rank in TAKES[self.rules][top]],
            )
        remaining = (*columns[:index], column[:-1], *columns[index + 1 :])
        return Position(remaining, column[-1], self.stock, self.rules)


def _legal_moves(
    columns: Columns, fitting: frozenset[Card], stock: tuple[Card, ...]
) -> tuple[Move, ...]:
    moves = [
        move
        for move, column in zip(COLUMN_MOVES, columns)  # noqa: B905 (a keyword makes zip slower)
        if column and column[-1] in fitting
    ]
    return (*moves, DRAW) if stock and any(columns) else tuple(moves)


def in_any_order(position: Position | Visible) -> Position:
    """For questions whose answer does not depend on the order of the stock."""
    if isinstance(position, Visible):
        return Position(position.columns, position.waste, position.unseen, position.rules)
    return position


def _outline(position: Position) -> str:
    offers = " ".join(str(column[-1]) if column else "-" for column in position.columns)
    waste, stock = position.waste or "empty", len(position.stock)
    return f"{position.rules}: {offers}; {position.cards_left} left, waste {waste}, stock {stock}"


def split_moves(moves: str | Iterable[Move]) -> tuple[Move, ...]:
    """Moves one by one, from text such as "5 d 2" or "5, D, 2"."""
    if isinstance(moves, str):
        return tuple(moves.lower().replace(",", " ").split())
    if isinstance(moves, bytes) or not isinstance(moves, Iterable):
        raise IllegalMoveError(
            f'Expected moves as text, such as "5" or "5 d 2", or as a list, not {moves!r:.40}'
        )
    return tuple(map(str, moves))
