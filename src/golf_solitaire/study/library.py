"""The library's `study`. It loads the rest of its package only when it is called."""

import sys
from collections.abc import Iterable, Sequence
from itertools import zip_longest
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from golf_solitaire.engine.goal import Goal
from golf_solitaire.game.deals import Start, checked_deals, layout_named, listed
from golf_solitaire.game.errors import GolfError
from golf_solitaire.game.position import Position, Visible
from golf_solitaire.game.rules import Rules
from golf_solitaire.study.own import Choose, PlayerError
from golf_solitaire.study.positions import Positions, shared_layout, shared_rules

if TYPE_CHECKING:
    from golf_solitaire.study.plan import Batch, Players
    from golf_solitaire.study.results import Results


class Study(list[dict[str, Any]]):
    """A row for each deal, rule set and player, as a plain dictionary."""

    def __init__(self, results: "Results") -> None:
        self._results = results

    @property
    def summary(self) -> list[dict[str, Any]]:
        """A row for each rule set and player."""
        return [self._results.summary(entry) for entry in self._results.plan.entries]

    @property
    def comparisons(self) -> list[dict[str, Any]]:
        """A row for each rule set and pair of players: `player` minus `against`, deal by deal."""
        results = self._results
        entries = results.plan.entries
        return [results.key(each) | row for each in entries for row in results.comparisons(each)]

    def plot(self, path: str | PathLike[str]) -> None:
        """Draw the scores to a .png, .svg or .pdf file."""
        from golf_solitaire.study.plot import check_plot, plot

        check_plot(_path(path))
        plot(Path(path), self._results.plan, self._results.tallies)

    def __repr__(self) -> str:
        plan = self._results.plan
        return f"<Study of {', '.join(plan.players)}: {plan.size:,} deals, {len(self):,} rows>"

    def __str__(self) -> str:
        return self._results.text()

    def _repr_html_(self) -> str:
        return self._results.html()

    def _take(self, batch: "Batch") -> None:
        self._results.add(batch)
        keys = {entry: self._results.key(entry) for entry in batch.outcomes}
        fields = ("score", "cleared", *["regret"] * self._results.plan.regret)
        for deal, entry, outcome in batch.rows():
            self.append({"deal": deal, **keys[entry], **dict(zip_longest(fields, outcome))})


def study(
    deals: Iterable[int] | Iterable[Position],
    players: "Players | str | Choose" = ("solver", "simple"),
    rules: Rules | str | Iterable[Rules | str] | None = None,
    *,
    decks: int = 1,
    layout: str | None = None,
    start: str = "card",
    goal: str = "score",
    regret: bool = False,
    jobs: int | None = None,
    csv: str | PathLike[str] | None = None,
    scheduler: str | None = None,
) -> Study:
    """Run players over numbered deals or positions, in their order, as `golf study` does.

    A position's rows have its index as `deal`. Unless `rules` says otherwise, deals are played
    under classic rules, and positions under their own.

    A player is a built-in one's name, or a function from a `Visible` to a move. A dictionary of
    players names them. Raises PlayerError, with the rows so far, if one of them fails.
    """
    from golf_solitaire.study.plan import Plan
    from golf_solitaire.study.results import Results
    from golf_solitaire.study.run import run

    given: Any = deals if isinstance(deals, range) else listed(deals)
    shape, usual = layout_named(layout, decks), Rules.CLASSIC
    if isinstance(given, tuple) and any(isinstance(each, Position | Visible) for each in given):
        if Start(start) is Start.EMPTY:
            raise GolfError("A position is played as it stands, so it takes no `start`")
        shape = shared_layout(given, shape if layout or decks != 1 else None)
        numbers: Sequence[int] = Positions(given, range(len(given)))
        usual = shared_rules(given) if rules is None else usual
    else:
        numbers = checked_deals(given)
    if jobs is not None and not (isinstance(jobs, int) and jobs > 0):
        raise GolfError(f"jobs is a whole number from 1, not {jobs!r}")
    if not isinstance(scheduler, str | None):
        raise GolfError(f"Expected the scheduler's address as text, not {scheduler!r:.40}")
    rule_sets = map(Rules, _several(usual if rules is None else rules))
    setting = shape, Start(start), Goal(goal)
    plan = Plan.of(numbers, rule_sets, _several(players), *setting, bool(regret))

    rows = Study(Results(plan))
    try:
        run(plan, rows._take, _note, _path(csv) if csv else None, jobs, scheduler)
    except PlayerError as error:
        error.rows = list(rows)
        raise
    return rows


def _several(given: Any) -> Any:
    return given if isinstance(given, Iterable) and not isinstance(given, str) else [given]


def _path(given: str | PathLike[str]) -> Path:
    if not isinstance(given, str | PathLike):
        raise GolfError(f"Expected a file's name or a Path, not {given!r:.40}")
    return Path(given)


def _note(message: str) -> None:
    print(message, file=sys.stderr)
