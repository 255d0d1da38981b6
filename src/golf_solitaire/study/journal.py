"""The study's CSV file, which is also how it resumes.

Rows are written in one order only: by deal, then rules, then player. A file belongs to a study
exactly if it is a beginning of what that study would write. It is locked while the study runs.
"""

import math
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

import portalocker

from golf_solitaire.game.errors import GolfError
from golf_solitaire.study.job import Outcome
from golf_solitaire.study.plan import Batch, Entry, Plan
from golf_solitaire.study.positions import Positions

HEADER = "deal,decks,rules,player,goal,score,cleared"
HOUSE_HEADER = HEADER.replace("decks", "decks,layout,start")
LONGEST_LINE = 500


@contextmanager
def open_journal(path: Path, plan: Plan) -> Iterator["Journal"]:
    with _writing(path):
        file = path.open("a+b")
    try:
        with _writing(path):
            portalocker.lock(file, portalocker.LOCK_EX | portalocker.LOCK_NB)
        yield Journal(path, file, plan)
    finally:
        with suppress(OSError):  # Rows are flushed as they come, so this was already reported.
            file.close()


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except portalocker.AlreadyLocked:
        raise GolfError(f"Another study is writing {path}: wait, or name another file") from None
    except (OSError, portalocker.LockException) as error:
        raise GolfError(f"Cannot write {path}: {error.strerror or error}") from None


class Journal:
    def __init__(self, path: Path, file: BinaryIO, plan: Plan) -> None:
        self.path, self._file, self._plan = path, file, plan
        house_rules = f",{plan.layout},{plan.start}" if plan.has_house_rules else ""
        self._setting, self._line_number = f"{plan.layout.decks}{house_rules}", 0

    def resume(self) -> Iterator[Batch]:
        """The plan's deals that the file already holds. An unfinished last deal is then cut off."""
        file, header = self._file, HOUSE_HEADER if self._plan.has_house_rules else HEADER
        header += ",regret" * self._plan.regret
        if isinstance(self._plan.deals, Positions):
            header = header.replace("deal,", "deal,position,")
        with _writing(self.path):
            file.seek(0)
            self._line_number = 0
            if (rest := self._read(header)) is None:
                file.truncate(0)
                self._write(f"{header}\n")
                return
            if rest:
                raise self._foreign(header)
            for deal in self._plan.deals:
                whole, batch = file.tell(), Batch((deal,), {}, {})
                for entry in self._plan.entries:
                    if (outcome := self._read(self._key(deal, entry))) is None:
                        file.truncate(whole)
                        return
                    batch.outcomes[entry], batch.seconds[entry] = [self._parse(outcome)], 0.0
                yield batch

    def append(self, batch: Batch) -> None:
        rows = (
            f"{self._key(deal, entry)}{self._cells(*outcome)}\n"
            for deal, entry, outcome in batch.rows()
        )
        self._write("".join(rows))

    def _cells(self, score: float, cleared: float, regret: float | None = None) -> str:
        last = f",{regret:g}" if regret is not None else "," * self._plan.regret
        return f"{score:g},{cleared:g}{last}"

    def _write(self, text: str) -> None:
        with _writing(self.path):
            self._file.write(text.encode())
            self._file.flush()

    def _key(self, deal: int, entry: Entry) -> str:
        deals = self._plan.deals
        name = f"{deal},{deals.hash_at(deal)}" if isinstance(deals, Positions) else deal
        return f"{name},{self._setting},{entry.rules},{entry.player},{self._plan.goal},"

    def _read(self, start: str) -> str | None:
        """What follows `start` on the next line, or None if the file was cut off there."""
        line = self._file.readline(LONGEST_LINE).decode(errors="replace").removeprefix("\ufeff")
        self._line_number += 1
        if not (line.startswith(start) or start.startswith(line)):
            raise self._foreign(start)
        if line.endswith("\n"):
            return line.removeprefix(start).strip()
        if self._file.read(1):
            raise self._foreign(start)
        return None

    def _parse(self, outcome: str) -> Outcome:
        try:
            figures = list(map(float, outcome.removesuffix("," * self._plan.regret).split(",")))
        except ValueError:
            figures = []
        is_whole = outcome.count(",") == 1 + self._plan.regret and len(figures) > 1
        if not (is_whole and all(map(math.isfinite, figures)) and 0 <= figures[1] <= 1):
            raise GolfError(
                f"{self.path}, line {self._line_number}: {outcome!r} is not a score and a result"
            )
        return tuple(map(_as_played, figures))

    def _foreign(self, start: str) -> GolfError:
        return GolfError(
            f"{self.path} was not made with these options: line {self._line_number} should "
            f"begin {start!r}. Repeat the options that made it, or name another file"
        )


def _as_played(number: float) -> float:
    return int(number) if number.is_integer() else number
