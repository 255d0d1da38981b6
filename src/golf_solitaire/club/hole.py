"""One hole as it stands: what a log of actions makes of a deal."""

import re
from collections.abc import Iterable
from enum import StrEnum

from golf_solitaire.game.errors import GolfError
from golf_solitaire.game.position import COLUMN_MOVES, DRAW, Move, Position

HINTS_PER_GAME = 6
UNDO, REDO, RESTART, HINT, RESIGN, REVIEW = "undo", "redo", "restart", "hint", "resign", "review"
_UNDO_SEVERAL = re.compile(r"undo:([0-9]{1,3})")


class Status(StrEnum):
    PLAYING = "playing"
    WON = "won"
    STUCK = "stuck"
    RESIGNED = "resigned"

    @property
    def is_open(self) -> bool:
        """Whether play can go on. A stuck game can still be undone."""
        return self in (Status.PLAYING, Status.STUCK)


class Hole:
    """Live play, loading and importing all go through `apply`, so they cannot disagree."""

    def __init__(self, start: Position, actions: Iterable[str] = ()) -> None:
        self.positions = [start]
        self.moves: list[Move] = []
        self.undone: list[Move] = []  # the last is redone first
        self.hinted: set[Position] = set()
        self.begun = False
        self.resigned = False
        self.reviewed = False
        self.used_undo = False
        self.undid_a_draw = False
        for action in actions:
            self.apply(action)

    @property
    def position(self) -> Position:
        return self.positions[-1]

    @property
    def status(self) -> Status:
        if self.resigned:
            return Status.RESIGNED
        if self.position.is_won:
            return Status.WON
        return Status.STUCK if self.position.is_over else Status.PLAYING

    @property
    def hints_left(self) -> int:
        return HINTS_PER_GAME - len(self.hinted)

    @property
    def can_afford_hint(self) -> bool:
        """Asking again in the same position is free."""
        return self.hints_left > 0 or self.position in self.hinted

    @property
    def helped(self) -> bool:
        return bool(self.hinted) or self.used_undo or self.reviewed

    def apply(self, action: str) -> None:
        """Take a move or a named action; "undo:3" takes back three moves at once."""
        if self.resigned or self.position.is_won:
            raise GolfError(f"This game is over: it was {self.status}")
        if action == DRAW or action in COLUMN_MOVES:
            self._play(action)
        elif action == UNDO:
            self._undo(1)
        elif several := _UNDO_SEVERAL.fullmatch(action):
            self._undo(int(several[1]))
        elif action == RESTART:
            self._undo(len(self.moves))
        elif action == REDO:
            if not self.undone:
                raise GolfError("There is no move to redo")
            self._play(self.undone[-1])
        elif action == HINT:
            self._take_hint()
        elif action == RESIGN:
            self.resigned = True
        elif action == REVIEW:
            self.reviewed = True
        else:
            raise GolfError(
                f"{action!r} is not an action: give a column number, d, "
                "undo, redo, restart, hint or resign"
            )

    def _play(self, move: Move) -> None:
        self.positions.append(self.position.play(move))
        self.moves.append(move)
        self.begun = True
        if self.undone and self.undone.pop() != move:
            self.undone.clear()

    def _undo(self, count: int) -> None:
        if not self.moves:
            raise GolfError("There is no move to undo")
        if not 1 <= count <= len(self.moves):
            raise GolfError(f"Cannot undo {count} moves when {len(self.moves)} were made")
        taken_back = self.moves[-count:]
        del self.moves[-count:], self.positions[-count:]
        self.undone.extend(reversed(taken_back))
        self.used_undo = True
        self.undid_a_draw |= DRAW in taken_back

    def _take_hint(self) -> None:
        if not self.can_afford_hint:
            raise GolfError(f"All {HINTS_PER_GAME} hints are used")
        if self.position.is_over:
            raise GolfError("There is no move to hint at: undo first")
        self.hinted.add(self.position)
