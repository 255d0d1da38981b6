"""One hole as it stands: what a log of actions makes of a deal."""

import re
from collections.abc import Iterable
from enum import StrEnum

from golf_solitaire.club.refusals import RefusedError, require
from golf_solitaire.game.position import COLUMN_MOVES, DRAW, Move, Position

HINTS_PER_GAME = 6
UNDO, REDO, RESTART, HINT, RESIGN, REVIEW = "undo", "redo", "restart", "hint", "resign", "review"
_REPEATABLE = re.compile(r"(undo|redo)(?::([0-9]{1,3}))?")


class Status(StrEnum):
    PLAYING = "playing"
    WON = "won"
    STUCK = "stuck"
    RESIGNED = "resigned"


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
        self._helped_when_first_over: bool | None = None
        for action in actions:
            self.apply(action)

    @property
    def position(self) -> Position:
        return self.positions[-1]

    @property
    def status(self) -> Status:
        """Resigning a stuck hole only closes it: it ended when the moves ran out."""
        if self.position.is_over:
            return Status.WON if self.position.is_won else Status.STUCK
        return Status.RESIGNED if self.resigned else Status.PLAYING

    @property
    def closed(self) -> bool:
        """Whether its result is final. A stuck hole can be undone until the player leaves it."""
        return self.resigned or self.position.is_won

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

    @property
    def helped_first_result(self) -> bool:
        """Whether help came before the hole first ended. Undoing a stuck hole comes after that."""
        return self.helped if self._helped_when_first_over is None else self._helped_when_first_over

    def apply(self, action: str) -> None:
        """Take a move or a named action; "undo:3" takes back three moves at once."""
        if (
            self._helped_when_first_over is None
            and not self.position.stock
            and self.position.is_over
        ):
            self._helped_when_first_over = self.helped
        if self.closed:
            # A review comes too late to help this game, but is still a look at its cards.
            require(action == REVIEW, "game_over", status=self.status)
        elif action == DRAW or action in COLUMN_MOVES:
            self._play(action)
        elif repeated := _REPEATABLE.fullmatch(action):
            (self._undo if repeated[1] == UNDO else self._redo)(int(repeated[2] or 1))
        elif action == RESTART:
            self._undo(len(self.moves))
        elif action == HINT:
            self._take_hint()
        elif action == RESIGN:
            self.resigned = True
        elif action == REVIEW:
            self.reviewed = True
        else:
            raise RefusedError("not_an_action", action=action)

    def _play(self, move: Move) -> None:
        self.positions.append(self.position.play(move))
        self.moves.append(move)
        self.begun = True
        if self.undone and self.undone.pop() != move:
            self.undone.clear()

    def _undo(self, count: int) -> None:
        require(self.moves, "nothing_to_undo")
        require(1 <= count <= len(self.moves), "cannot_undo", count=count, most=len(self.moves))
        taken_back = self.moves[-count:]
        del self.moves[-count:], self.positions[-count:]
        self.undone.extend(reversed(taken_back))
        self.used_undo = True
        self.undid_a_draw |= DRAW in taken_back

    def _redo(self, count: int) -> None:
        require(self.undone, "nothing_to_redo")
        require(1 <= count <= len(self.undone), "cannot_redo", count=count, most=len(self.undone))
        for _ in range(count):
            self._play(self.undone[-1])

    def _take_hint(self) -> None:
        require(self.can_afford_hint, "no_hints_left", most=HINTS_PER_GAME)
        require(not self.position.is_over, "nothing_to_hint")
        self.hinted.add(self.position)
