"""The study's CSV file, which is also how it resumes.

Rows are written in one order only: by deal, then rules, then player. A file belongs to a study
exactly if it is a beginning of what that study would write.
"""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, Literal

from golf_solitaire.game.errors import GolfError
from golf_solitaire.study.plan import Batch, Entry, Plan

HEADER = "deal,decks,rules,player,goal,score,cleared"
LONGEST_LINE = 200


class Journal:
    def __init__(self, path: Path, plan: Plan) -> None:
        self._path, self._plan = path, plan
        self._line_number = 0

    def resume(self) -> Iterator[Batch]:
        """The plan's deals that the file already holds. An unfinished last deal is then cut off."""
        with self._open("a+b") as file:
            file.seek(0)
            if (rest := self._read(file, HEADER)) is None:
                file.truncate(0)
                file.write(f"{HEADER}\n".encode())
                return
            if rest:
                raise self._foreign(HEADER)
            for deal in self._plan.deals:
                whole, batch = file.tell(), Batch(range(deal, deal + 1), {}, {})
                for entry in self._plan.entries:
                    if (outcome := self._read(file, self._key(deal, entry))) is None:
                        file.truncate(whole)
                        return
                    batch.outcomes[entry], batch.seconds[entry] = [self._parse(outcome)], 0.0
                yield batch

    def append(self, batch: Batch) -> None:
        rows = (
            f"{self._key(deal, entry)}{score:g},{cleared:g}\n"
            for index, deal in enumerate(batch.deals)
            for entry, outcomes in batch.outcomes.items()
            for score, cleared in [outcomes[index]]
        )
        with self._open("ab") as file:
            file.write("".join(rows).encode())

    @contextmanager
    def _open(self, mode: Literal["ab", "a+b"]) -> Iterator[BinaryIO]:
        try:
            with self._path.open(mode) as file:
                yield file
        except OSError as error:
            raise GolfError(f"Cannot write {self._path}: {error.strerror or error}") from None

    def _key(self, deal: int, entry: Entry) -> str:
        return f"{deal},{self._plan.decks},{entry.rules},{entry.player},{self._plan.goal},"

    def _read(self, file: BinaryIO, start: str) -> str | None:
        """What follows `start` on the next line, or None if the file was cut off there."""
        line = file.readline(LONGEST_LINE).decode(errors="replace").removeprefix("\ufeff")
        self._line_number += 1
        if not (line.startswith(start) or start.startswith(line)):
            raise self._foreign(start)
        if line.endswith("\n"):
            return line.removeprefix(start).strip()
        if file.read(1):
            raise self._foreign(start)
        return None

    def _parse(self, outcome: str) -> tuple[float, float]:
        try:
            score, cleared = map(float, outcome.split(","))
        except ValueError:
            score = cleared = math.nan
        if not (math.isfinite(score) and 0 <= cleared <= 1):
            raise GolfError(
                f"{self._path}, line {self._line_number}: {outcome!r} is not a score and a result"
            )
        return score, cleared

    def _foreign(self, start: str) -> GolfError:
        return GolfError(
            f"{self._path} was not made with these options: line {self._line_number} should "
            f"begin {start!r}. Repeat the options that made it, or name another file"
        )
