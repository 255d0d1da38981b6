"""A study's statistics, and the forms that they are given in."""

import json
import math
from collections.abc import Iterator
from itertools import combinations

from golf_solitaire.engine.goal import Goal
from golf_solitaire.game import drawing
from golf_solitaire.study.plan import Batch, Entry, Plan
from golf_solitaire.study.tally import Contest, Tally

Row = dict[str, object]
Table = list[tuple[str, ...]]


class Results:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.tallies = {entry: Tally() for entry in plan.entries}
        # Each player is set against those before it, so the user's own come out as the subject.
        pairs = combinations(plan.entries, 2)
        self.contests = {
            (one, other): Contest() for other, one in pairs if one.rules is other.rules
        }

    def add(self, batch: Batch) -> None:
        for entry, tally in self.tallies.items():
            tally.add(batch.outcomes[entry], batch.seconds[entry])
        for (one, other), contest in self.contests.items():
            contest.add(batch.outcomes[one], batch.outcomes[other])

    def key(self, entry: Entry) -> Row:
        plan = self.plan
        return {
            "rules": entry.rules.value,
            "player": entry.player,
            "decks": plan.layout.decks,
            "layout": str(plan.layout),
            "start": plan.start.value,
            "goal": plan.goal.value,
        }

    def _regrets(self, **fields: object) -> Row:
        """Fields that are there only if regret was asked for."""
        return fields if self.plan.regret else {}

    def summary(self, entry: Entry) -> Row:
        tally = self.tallies[entry]
        return {
            **self.key(entry),
            "deals": tally.deals,
            "cleared": round(tally.cleared, 4),
            "rate": tally.rate,
            "interval": tally.interval,
            "mean_score": tally.mean_score,
            "score_error": tally.score_error,
            **self._regrets(regret=tally.regret, regret_error=tally.regret_error),
            "seconds": round(tally.seconds, 3),
        }

    def comparisons(self, entry: Entry) -> list[Row]:
        return [
            {
                "against": other.player,
                "score_difference": contest.score_difference,
                "score_interval": contest.score_interval,
                "rate_difference": contest.rate_difference,
                "rate_interval": contest.rate_interval,
                **self._regrets(
                    regret_difference=contest.regret_difference,
                    regret_interval=contest.regret_interval,
                ),
            }
            for (one, other), contest in self.contests.items()
            if one == entry
        ]

    def json(self) -> str:
        """An object a line."""
        rows = (
            self.summary(entry) | {"comparisons": self.comparisons(entry)} for entry in self.tallies
        )
        return "\n".join(map(json.dumps, rows))

    def text(self) -> str:
        """Padded by hand, since Rich would cut numbers short in a narrow terminal."""
        tables = [_padded(self._players(), names=2)]
        if self.contests:
            tables.append(_padded(self._pairs(), names=3))
        return "\n\n".join("\n".join(lines) for lines in tables)

    def html(self) -> str:
        counts = [tally.whole_scores for tally in self.tallies.values()]
        scores = range(min(map(min, counts)), max(map(max, counts)) + 1)
        charts = [f"Scores, {scores[0]} to {scores[-1]}"]
        charts += [drawing.histogram(each, scores) for each in counts]
        rows = ((*row, chart) for row, chart in zip(self._players(), charts, strict=True))
        pairs = drawing.table(self._pairs()) if self.contests else ""
        return drawing.table(rows, self.plan.title) + pairs

    def _players(self) -> Table:
        headings = ("Rules", "Player", "Deals", "Cleared", "Rate", "95% interval", "Mean score")
        rows: Table = [(*headings, *["Regret"] * self.plan.regret, "Time")]
        for entry, tally in self.tallies.items():
            low, high = tally.interval
            rows.append(
                (
                    *entry,
                    f"{tally.deals:,}",
                    f"{round(tally.cleared, 2):,}",
                    f"{tally.rate:.2%}",
                    f"{100 * low:.2f}-{high:.2%}",
                    _with_error(tally.mean_score, tally.score_error),
                    *[_with_error(tally.regret, tally.regret_error)] * self.plan.regret,
                    f"{tally.seconds:.1f} s",
                )
            )
        return rows

    def _pairs(self) -> Table:
        measures = ["Strokes", "Rate, points", *["Regret"] * self.plan.regret]
        headings = (heading for measure in measures for heading in (measure, "95% interval"))
        rows: Table = [("Rules", "Player", "Minus", *headings)]
        for one, other, contest in self._shown_contests():
            strokes = _difference(contest.score_difference, contest.score_interval)
            rate = _difference(contest.rate_difference, contest.rate_interval, scale=100)
            regret = _difference(contest.regret_difference, contest.regret_interval)
            rows.append((*one, other.player, *strokes, *rate, *regret * self.plan.regret))
        return rows

    def _shown_contests(self) -> Iterator[tuple[Entry, Entry, Contest]]:
        """Of more than two players, each against the best under its rules."""
        for (one, other), contest in self.contests.items():
            best = min((each for each in self.tallies if each.rules is one.rules), key=self._rank)
            if other == best or len(self.plan.players) == 2:
                yield one, other, contest
            elif one == best:
                yield other, one, contest.turned_round()

    def _rank(self, entry: Entry) -> tuple[float, ...]:
        """The best has the least regret, if that was measured, and else does best at the goal."""
        tally = self.tallies[entry]
        losses = -tally.rate if self.plan.goal is Goal.WIN else 0
        return math.inf if tally.regret is None else tally.regret, losses, tally.mean_score


def _with_error(mean: float | None, error: float | None) -> str:
    return "-" if mean is None else f"{mean:.3f}" + ("" if error is None else f" ± {error:.3f}")


def _difference(
    mean: float | None, interval: tuple[float, float] | None, scale: int = 1
) -> tuple[str, str]:
    span = " to ".join(f"{scale * end:+z.2f}" for end in interval or ())
    return "-" if mean is None else f"{scale * mean:+z.2f}", span or "-"


def _padded(rows: Table, names: int) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        left = map(str.ljust, row[:names], widths)
        yield "  ".join((*left, *map(str.rjust, row[names:], widths[names:])))
