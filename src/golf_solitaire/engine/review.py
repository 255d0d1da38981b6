"""The review of a game: how much of its score was the deal, the luck of the draw, and the play."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from typing import NamedTuple

from golf_solitaire.engine.protocol import (
    RESIGN,
    Answer,
    Progress,
    move_numbers,
    position_numbers,
)
from golf_solitaire.engine.questions import ask, ask_exactly
from golf_solitaire.engine.solver import read_solution
from golf_solitaire.game import drawing
from golf_solitaire.game.deals import LAYOUTS
from golf_solitaire.game.position import COLUMN_MOVES, DRAW, Move, Position, split_moves
from golf_solitaire.game.validation import layout_of

# Exact values are rounded to fixed point, so two that are equal can differ by this much.
ROUNDING = 0.001
# Between estimates, a smaller difference than this is as likely to be their error.
NOISE = 0.05


class Decision(NamedTuple):
    best: Move
    least: float  # the expected score after the best move
    chosen: float  # and after the move that was made
    exact: bool
    values: dict[Move, float]  # for every column and the draw, legal or not


@dataclass(frozen=True, slots=True)
class Step:
    """One move, in strokes: `after` is `before + cost + luck`."""

    move: str  # a move, or "resign"
    best: Move  # the caddie's choice
    before: float  # the expected final score
    after: float
    cost: float
    luck: float  # positive when the card drawn was worse than the average unseen card
    exact: bool
    # The expected score after each legal move. The server does not store these.
    values: dict[Move, float] = field(default_factory=dict, hash=False)


@dataclass(frozen=True, slots=True)
class Review:
    """`score` is `expected + luck + decision_cost`."""

    score: int
    expected: float
    luck: float
    decision_cost: float
    exact: bool
    steps: tuple[Step, ...]
    # The rest is hindsight, from the solver, which sees the stock.
    best_possible: int | None  # None unless proved
    best_line: tuple[Move, ...]
    best_line_score: int
    lost_at: int | None  # the move, from 1, after which a win was no longer possible

    def __repr__(self) -> str:
        figures = f"score {self.score}, expected {self.expected:z.2f}"
        return f"<Review of {len(self.steps)} steps: {figures}>"

    def _repr_html_(self) -> str:
        rows: list[Sequence[object]] = [("#", "Move", "Expected", "Luck", "Cost", "Better")]
        for count, step in enumerate(self.steps, 1):
            luck = f"{step.luck:+.2f}" if round(step.luck, 2) else ""
            cost = (f"{step.cost:.2f}", step.best) if round(step.cost, 2) else ("", "")
            rows.append(
                (count, step.move, f"{'~' * (not step.exact)}{step.after:z.2f}", luck, *cost)
            )
        return drawing.table(rows if self.steps else [], summary(self))


def review(
    start: Position,
    moves: Sequence[Move],
    *,
    exact: bool = False,
    progress: Progress | None = None,
) -> Review:
    """Review a game. Moves that stop before it is over end in resigning.

    The early steps are estimates unless `exact`, which for a whole deal takes seconds and
    gigabytes, or raises NotEnoughMemoryError. They stay estimates unless `can_be_exact(start)`.
    `progress` is called with the share done, and stops the work if it raises.
    """
    moves = split_moves(moves)
    steps = steps_of(start, moves, exact=exact, progress=progress)
    score = start.play(moves).score
    answer = ask("hindsight", [*position_numbers(start, layout_of(start)), *move_numbers(moves)])
    _, lost_at, solution = answer.whole(), answer.whole() or None, read_solution(answer)
    return Review(
        score,
        steps[0].before if steps else float(score),
        math.fsum(step.luck for step in steps),
        math.fsum(step.cost for step in steps),
        all(step.exact for step in steps),
        steps,
        solution.score if solution.proved else None,
        solution.moves,
        solution.score,
        lost_at,
    )


def steps_of(
    start: Position,
    moves: Sequence[Move],
    *,
    exact: bool = False,
    progress: Progress | None = None,
) -> tuple[Step, ...]:
    """The steps of a `review`, without the cost of its hindsight."""
    report, layout = progress or (lambda _: None), layout_of(start)
    end = start.play(moves)
    made, decisions = moves if end.is_over else (*moves, RESIGN), list[Decision]()
    if exact and made and can_be_exact(start):  # One sweep serves the whole game.
        question = [*position_numbers(start, layout), *move_numbers(made)]
        decisions += _decisions(ask_exactly("decisions", question, progress), layout.columns)
    else:
        for question in _questions(start, made):
            decisions += _decisions(ask("decisions", question), layout.columns)
            report(len(decisions) / len(made))
    report(1.0)
    return _steps(start, made, decisions, end.score)


def can_be_exact(start: Position) -> bool:
    """Whether the stock is no larger than the standard layout's, as an exact sweep needs."""
    return len(start.stock) <= LAYOUTS[1].stock + 1


def _questions(start: Position, moves: Sequence[str]) -> Iterator[list[int]]:
    """One for each run and its draw, until a quick exact sweep can serve all that are left."""
    layout, first = layout_of(start), 0
    while first < len(moves):
        position, rest = position_numbers(start.play(moves[:first]), layout), moves[first:]
        if DRAW in rest and not ask("is_quick", position).flag():
            rest = rest[: rest.index(DRAW) + 1]
        yield [*position, *move_numbers(rest)]
        first += len(rest)


def _decisions(answer: Answer, columns: int) -> Iterable[Decision]:
    count, moves = answer.whole(), (*COLUMN_MOVES[:columns], DRAW)
    rows = [(answer.move(), answer.number(), answer.number(), answer.flag()) for _ in range(count)]
    return [Decision(*row, {move: answer.number() for move in moves}) for row in rows]


def _steps(
    start: Position, moves: Sequence[str], decisions: Sequence[Decision], score: int
) -> tuple[Step, ...]:
    """Counted back from the score, so that they add up to it."""
    steps, after = [], float(score)
    positions = accumulate(moves[:-1], Position.play, initial=start)
    for move, decision, position in reversed(list(zip(moves, decisions, positions, strict=False))):
        best, least, chosen, exact, weighed = decision
        values = {legal: weighed[legal] for legal in position.legal_moves}
        chosen = after if move == RESIGN else chosen
        cost = chosen - least if chosen - least > (ROUNDING if exact else NOISE) else 0.0
        luck = after - chosen if move == DRAW else 0.0
        before = after - luck - cost
        steps.append(Step(move, best, before, after, cost, luck, exact, values))
        after = before
    return tuple(reversed(steps))


def tenths(review: Review) -> tuple[int, int, int]:
    """Expected, luck and decision cost, in whole tenths that add up to the score.

    Luck takes up the rounding.
    """
    expected, cost = (
        math.floor(10 * part + 0.5) for part in (review.expected, review.decision_cost)
    )
    return expected, 10 * review.score - expected - cost, cost


def summary(review: Review) -> str:
    """The review in a sentence or two."""
    scored = f"you scored {_signed(review.score)}."
    expected, luck, cost = tenths(review)
    about = "" if review.exact else "about "

    def strokes(part: int) -> str:
        return about + _signed(part / 10)

    if luck:
        fortune = f"Luck {'cost' if luck > 0 else 'saved'} you {strokes(abs(luck))}"
    else:
        fortune = f"Luck was {about}even"
    if not cost:
        play = f" and your decisions cost {'nothing' if review.exact else 'next to nothing'}"
    else:
        play = f", decisions {'' if luck > 0 else 'cost '}{strokes(cost)}"
    return f"Expected {strokes(expected)}. {fortune}{play}: {scored}"


def _signed(number: float) -> str:
    return str(number).replace("-", "−")
