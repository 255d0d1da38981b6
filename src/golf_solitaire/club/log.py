"""A game's actions with their times, as text: "5@1200 d@2750 undo@4100"."""

import re
from dataclasses import dataclass

from golf_solitaire.game.errors import GolfError

_ENTRY = re.compile(r"[a-z0-9:]{1,8}@([0-9]{1,14})")


@dataclass(frozen=True, slots=True)
class Log:
    """Kept in its stored form, which takes a twentieth of the memory of a list of pairs."""

    text: str = ""

    @classmethod
    def parse(cls, text: str) -> "Log":
        """A log from outside. Its form is checked here, and its actions by replaying them."""
        entries, previous = text.split(), 0
        for entry in entries:
            match = _ENTRY.fullmatch(entry)
            if not match:
                raise GolfError(f"{entry[:40]!r} is not a log entry, which looks like 5@1200")
            if int(match[1]) < previous:
                raise GolfError("the times in its log run backwards")
            previous = int(match[1])
        return cls(" ".join(entries))

    def __len__(self) -> int:
        return self.text.count("@")

    @property
    def actions(self) -> list[str]:
        return [entry.partition("@")[0] for entry in self.text.split()]

    @property
    def elapsed(self) -> int:
        """Milliseconds from the start of the game to its last action."""
        return int(self.text.rpartition("@")[2] or 0)

    def then(self, action: str, elapsed: int) -> "Log":
        # A clock that was set back must not reorder the log.
        return Log(f"{self.text} {action}@{max(elapsed, self.elapsed)}".lstrip())

    def continues(self, earlier: "Log") -> bool:
        """Whether this is `earlier` with no actions, or some, added."""
        return not earlier or f"{self.text} ".startswith(f"{earlier.text} ")
