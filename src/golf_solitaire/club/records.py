"""Records, kept apart by terms."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from golf_solitaire.club.settings import Terms
from golf_solitaire.game.rules import Rules
from golf_solitaire.game.scoring import Scoring

# A game is left, and counts as it stands, once the player turns to another of its kind
# or has not touched it for this many milliseconds.
LEFT_AFTER = 2 * 24 * 3600 * 1000


class Outcome(NamedTuple):
    """The games that ended alike."""

    terms: Terms
    tally: int
    won: bool
    helped: bool
    games: int
    longest_run: int


@dataclass(frozen=True)
class Record:
    rules: Rules
    decks: int
    scoring: Scoring
    played: int
    won: int
    won_unaided: int
    mean: float
    best: int
    longest_run: int
    games_by_tally: dict[int, int]


@dataclass(frozen=True)
class BestRound:
    id: str
    rules: Rules
    decks: int
    scoring: Scoring
    winnable_only: bool
    total: int


def records(outcomes: Iterable[Outcome]) -> list[Record]:
    """A record for each set of terms, the most played first."""
    by_terms: dict[Terms, list[Outcome]] = defaultdict(list)
    for outcome in outcomes:
        by_terms[outcome.terms].append(outcome)
    found = [_record(terms, group) for terms, group in sorted(by_terms.items())]
    return sorted(found, key=lambda record: -record.played)


def best_rounds(finished: Iterable[BestRound]) -> list[BestRound]:
    """The best among each set of comparable rounds; of equal totals, the first given."""
    best: dict[object, BestRound] = {}
    for one in sorted(finished, key=lambda one: _badness(one.scoring, one.total)):
        best.setdefault((one.rules, one.decks, one.scoring, one.winnable_only), one)
    return list(best.values())


def _badness(scoring: Scoring, tally: int) -> int:
    return -tally if scoring.higher_is_better else tally


def _record(terms: Terms, outcomes: list[Outcome]) -> Record:
    tallies: Counter[int] = Counter()
    for outcome in outcomes:
        tallies[outcome.tally] += outcome.games
    wins = [outcome for outcome in outcomes if outcome.won]
    return Record(
        *terms,
        played=tallies.total(),
        won=sum(win.games for win in wins),
        won_unaided=sum(win.games for win in wins if not win.helped),
        mean=sum(tally * games for tally, games in tallies.items()) / tallies.total(),
        best=min(tallies, key=lambda tally: _badness(terms.scoring, tally)),
        longest_run=max(outcome.longest_run for outcome in outcomes),
        games_by_tally=dict(sorted(tallies.items())),
    )
