"""Running statistics of one player under one rule set, and of one player against another."""

import math
from collections import Counter
from dataclasses import dataclass, field

from golf_solitaire.study.job import DECIMALS, Outcomes

Z_95 = 1.959964


@dataclass
class Tally:
    """Counts of each value, which are bounded in number and the same in any order."""

    scores: Counter[float] = field(default_factory=Counter)
    chances: Counter[float] = field(default_factory=Counter)
    regrets: Counter[float] = field(default_factory=Counter)
    seconds: float = 0.0

    def add(self, outcomes: Outcomes, seconds: float) -> None:
        self.scores.update(outcome[0] for outcome in outcomes)
        self.chances.update(outcome[1] for outcome in outcomes)
        self.regrets.update(outcome[2] for outcome in outcomes if outcome[2:])
        self.seconds += seconds

    @property
    def deals(self) -> int:
        return self.scores.total()

    @property
    def cleared(self) -> float:
        """A whole number, unless the player reports chances."""
        return self.chances[1] if self._is_count else _sum(self.chances)

    @property
    def rate(self) -> float:
        return self.cleared / self.deals

    @property
    def interval(self) -> tuple[float, float]:
        """95% for the rate: Wilson's for a count, and the normal one for a mean of chances."""
        deals, rate = self.deals, self.rate
        if self._is_count:
            weight = deals + Z_95**2
            centre = (self.cleared + Z_95**2 / 2) / weight
            margin = Z_95 * math.sqrt(deals * rate * (1 - rate) + Z_95**2 / 4) / weight
        else:
            error = _standard_error(self.chances)
            centre, margin = rate, 1 if error is None else Z_95 * error
        return max(0.0, centre - margin), min(1.0, centre + margin)

    @property
    def mean_score(self) -> float:
        return _mean(self.scores)

    @property
    def score_error(self) -> float | None:
        """The standard error of the mean, which one deal is too few to give."""
        return _standard_error(self.scores)

    @property
    def regret(self) -> float | None:
        return _mean(self.regrets) if self.regrets else None

    @property
    def regret_error(self) -> float | None:
        return _standard_error(self.regrets)

    @property
    def whole_scores(self) -> Counter[int]:
        """The counts, with any expected scores rounded."""
        counts: Counter[int] = Counter()
        for score, count in self.scores.items():
            counts[round(score)] += count
        return counts

    @property
    def _is_count(self) -> bool:
        return self.chances.keys() <= {0, 1}


@dataclass
class Contest:
    """One player's results minus another's, deal by deal, which cancels the luck of the deals."""

    scores: Counter[float] = field(default_factory=Counter)
    chances: Counter[float] = field(default_factory=Counter)
    regrets: Counter[float] = field(default_factory=Counter)

    def add(self, one: Outcomes, other: Outcomes) -> None:
        for pair in zip(one, other, strict=True):
            for counts, own, others in zip(self._counts, *pair, strict=False):
                counts[round(own - others, DECIMALS)] += 1

    def turned_round(self) -> "Contest":
        """The other player's results minus the one's."""
        return Contest(*(Counter({-gap: each[gap] for gap in each}) for each in self._counts))

    @property
    def _counts(self) -> tuple[Counter[float], ...]:
        return self.scores, self.chances, self.regrets

    @property
    def regret_difference(self) -> float | None:
        return _mean(self.regrets) if self.regrets else None

    @property
    def regret_interval(self) -> tuple[float, float] | None:
        return _interval(self.regrets) if self.regrets else None

    @property
    def score_difference(self) -> float:
        return _mean(self.scores)

    @property
    def score_interval(self) -> tuple[float, float] | None:
        return _interval(self.scores)

    @property
    def rate_difference(self) -> float:
        return _mean(self.chances)

    @property
    def rate_interval(self) -> tuple[float, float] | None:
        """Agresti and Min's for counts, which leaves room even if the two never differed."""
        if not self.chances.keys() <= {-1, 0, 1}:
            return _interval(self.chances)
        size, only_one, only_other = self.chances.total() + 2, self.chances[1], self.chances[-1]
        centre = (only_one - only_other) / size
        margin = Z_95 * math.sqrt(((only_one + only_other + 1) / size - centre**2) / size)
        return max(-1.0, centre - margin), min(1.0, centre + margin)


def _interval(values: Counter[float]) -> tuple[float, float] | None:
    """95% for the mean."""
    mean, error = _mean(values), _standard_error(values)
    return None if error is None else (mean - Z_95 * error, mean + Z_95 * error)


def _mean(values: Counter[float]) -> float:
    return _sum(values) / values.total()


def _sum(values: Counter[float]) -> float:
    return math.fsum(value * count for value, count in values.items())


def _standard_error(values: Counter[float]) -> float | None:
    size = values.total()
    if size < 2:
        return None
    mean = _mean(values)
    squares = math.fsum((value - mean) ** 2 * count for value, count in values.items())
    return math.sqrt(squares / (size - 1) / size)
