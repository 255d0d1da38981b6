"""A game's actions with their times, as text: "5@1200 d@2750 undo@4100"."""

import re
from collections.abc import Container, Iterator
from dataclasses import dataclass
from itertools import filterfalse

from golf_solitaire.club.refusals import RefusedError, require

_ENTRY = re.compile(r"[a-z0-9:]{1,8}@[0-9]{1,14}")


@dataclass(frozen=True, slots=True)
class Log:
    """Kept in its stored form, which takes a twentieth of the memory of a list of pairs."""

    text: str = ""

    @classmethod
    def parse(cls, text: str) -> "Log":
        """A log from outside. Its form is checked here, and its actions by replaying them."""
        entries = text.split()
        if bad := next(filterfalse(_ENTRY.fullmatch, entries), None):
            raise RefusedError("bad_log", entry=bad[:40])
        log = cls(" ".join(entries))
        times = list(map(int, log._words[1::2]))
        require(times == sorted(times), "log_backwards")
        return log

    def __len__(self) -> int:
        return self.text.count("@")

    @property
    def _words(self) -> list[str]:
        return self.text.replace("@", " ").split()

    @property
    def actions(self) -> list[str]:
        return self._words[::2]

    def times(self, *, but: Container[str]) -> Iterator[int]:
        """Milliseconds from the start of the game to each action, other than those named."""
        words = iter(self._words)
        return (int(at) for action, at in zip(words, words, strict=True) if action not in but)

    def then(self, action: str, elapsed: int) -> "Log":
        # A clock that was set back must not reorder the log.
        latest = int(self.text.rpartition("@")[2] or 0)
        return Log(f"{self.text} {action}@{max(elapsed, latest)}".lstrip())
