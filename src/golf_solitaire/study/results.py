"""A study's statistics, and the forms that they are given in."""

import json
from collections.abc import Iterator
from itertools import combinations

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
        rows: Table = [
            ("Rules", "Player", "Deals", "Cleared", "Rate", "95% interval", "Mean score", "Time")
        ]
        for entry, tally in self.tallies.items():
            low, high = tally.interval
            error = "" if tally.score_error is None else f" ± {tally.score_error:.3f}"
            rows.append(
                (
                    *entry,
                    f"{tally.deals:,}",
                    f"{round(tally.cleared, 2):,}",
                    f"{tally.rate:.2%}",
                    f"{100 * low:.2f}-{high:.2%}",
                    f"{tally.mean_score:.3f}{error}",
                    f"{tally.seconds:.1f} s",
                )
            )
        return rows

    def _pairs(self) -> Table:
        def span(interval: tuple[float, float] | None, scale: int) -> str:
            return " to ".join(f"{scale * end:+z.2f}" for end in interval or ()) or "-"

        rows: Table = [
            ("Rules", "Player", "Minus", "Strokes", "95% interval", "Rate, points", "95% interval")
        ]
        for (one, other), contest in self.contests.items():
            strokes = f"{contest.score_difference:+z.2f}", span(contest.score_interval, 1)
            rate = f"{100 * contest.rate_difference:+z.2f}", span(contest.rate_interval, 100)
            rows.append((*one, other.player, *strokes, *rate))
        return rows


def _padded(rows: Table, names: int) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        left = map(str.ljust, row[:names], widths)
        yield "  ".join((*left, *map(str.rjust, row[names:], widths[names:])))
