"""The engine's questions. `engine/protocol.py` and the page's `analyst/kernels.js` encode them.

Each export reads a question of whole numbers, and fills in an answer of real ones. A question
about a position holds the rules, the layout's width and depth, the number of tops, each column
as its height and its ranks, the tops (the waste card and the stock), then whatever else is asked.
Only native code can be given `insist`, which works out exact values whatever they cost.
"""

import numpy as np

from golf_solitaire.engine.kernels import simple
from golf_solitaire.engine.kernels.caddie import exact_plan
from golf_solitaire.engine.kernels.caddie.advice import (
    EXACT,
    WINDOW,
    Insist,
    choose,
    weigh,
)
from golf_solitaire.engine.kernels.core import shuffle
from golf_solitaire.engine.kernels.core.ranks import RESIGN, TAKES_BITS, Ints
from golf_solitaire.engine.kernels.core.views import Values, legal_moves, score_of, views_of
from golf_solitaire.engine.kernels.grades.grading import deals_before, grade_of
from golf_solitaire.engine.kernels.jit import kernel, portable
from golf_solitaire.engine.kernels.review.decisions import FIELDS, decisions_of
from golf_solitaire.engine.kernels.review.hindsight import losing_move
from golf_solitaire.engine.kernels.solver.lines import best_line, bounds
from golf_solitaire.game.rules import Rules

_TAKES = np.array([TAKES_BITS[rules] for rules in Rules])


@kernel
def position_of(question: Ints) -> tuple[Ints, Ints, Ints, Ints, Ints]:
    """The columns, heights, tops and takes, and the rest of the question."""
    rules, width, depth, tops, at = question[0], question[1], question[2], question[3], 4
    columns = np.zeros((width, depth), np.int64)
    heights = np.empty(width, np.int64)
    for column in range(width):
        heights[column] = question[at]
        for row in range(heights[column]):
            columns[column, row] = question[at + 1 + row]
        at += 1 + heights[column]
    return columns, heights, question[at : at + tops], _TAKES[rules].copy(), question[at + tops :]


@kernel
def _put(answer: Values, at: int, numbers: Ints) -> int:
    """Write how many numbers there are, then the numbers. Returns where they end."""
    answer[at] = len(numbers)
    for index in range(len(numbers)):
        answer[at + 1 + index] = numbers[index]
    return at + 1 + len(numbers)


@portable
def _count_legal(columns: Ints, heights: Ints, tops: Ints, takes: Ints, moves: Ints) -> int:
    """Resigning is legal while any other move is."""
    for made, move in enumerate(moves):
        legal = legal_moves(views_of(columns, heights, tops, takes, moves[:made]), made)
        if not (move in legal or (move == RESIGN and len(legal) > 0)):
            return made
    return len(moves)


def shuffled(question: Ints, answer: Values) -> None:
    _put(answer, 0, shuffle.shuffled(question[1:4], question[0]))


def quick_score(question: Ints, answer: Values) -> None:
    """The best score of one deck. Of two, what the narrow beam reaches."""
    columns, heights, tops, takes, _ = position_of(question)
    answer[0] = bounds(columns, heights, tops, takes, 1)[0]


def solve(question: Ints, answer: Values) -> None:
    """Also asked: whether any win is enough. Answers a score, a floor under all, and a line."""
    columns, heights, tops, takes, rest = position_of(question)
    answer[0], answer[1], line = best_line(columns, heights, tops, takes, 2, bool(rest[0]))
    _put(answer, 2, line)


def simple_line(question: Ints, answer: Values) -> None:
    columns, heights, tops, takes, _ = position_of(question)
    _put(answer, 0, simple.line_of(columns, heights, tops, takes))


def is_quick(question: Ints, answer: Values) -> None:
    """Whether advice and decisions are exact without insisting."""
    columns, heights, tops, takes, rest = position_of(question)
    answer[0] = exact_plan.is_quick(views_of(columns, heights, tops, takes, rest[:0]))


def advise(question: Ints, answer: Values, insist: Insist | None = None) -> None:
    """Also asked: whether to win, and whether the best move is wanted or only the figures."""
    columns, heights, tops, takes, rest = position_of(question)
    view = views_of(columns, heights, tops, takes, rest[:0])
    moves = legal_moves(view, 0)
    at = _put(answer, 0, moves)
    if not len(moves):
        return
    if rest[1]:
        answer[at], weighed = choose(view, bool(rest[0]), insist)
    else:
        answer[at], weighed = moves[0], weigh(view, bool(rest[0]), insist)
    answer[at + 1], answer[at + 2] = weighed.method == EXACT, weighed.method == WINDOW
    for index, move in enumerate(moves):
        answer[at + 3 + index] = weighed.values[move]
        answer[at + 3 + len(moves) + index] = weighed.errors[move]
        answer[at + 3 + 2 * len(moves) + index] = weighed.certain[move]


def decisions(question: Ints, answer: Values, insist: Insist | None = None) -> None:
    """Also asked: how many moves, and those moves: one run, unless their values are exact.

    Answers how many of them are legal. If all are: the first FIELDS of `decisions_of` for each, and
    then the rest for each. The last may be RESIGN, whose value means nothing.
    """
    columns, heights, tops, takes, rest = position_of(question)
    moves = rest[1 : 1 + rest[0]]
    answer[0] = _count_legal(columns, heights, tops, takes, moves)
    if answer[0] == len(moves):
        views = views_of(columns, heights, tops, takes, moves[:-1])
        rows, at = decisions_of(views, moves, insist), 1
        for first, stop in (0, FIELDS), (FIELDS, rows.shape[1]):
            for step in range(len(rows)):
                for field in range(first, stop):
                    answer[at] = rows[step, field]
                    at += 1


def hindsight(question: Ints, answer: Values) -> None:
    """Also asked: how many moves were made, and those moves.

    Answers how many of them are legal. If all are: the losing move, and then as `solve` does.
    """
    columns, heights, tops, takes, rest = position_of(question)
    moves = rest[1 : 1 + rest[0]]
    answer[0], answer[1] = _count_legal(columns, heights, tops, takes, moves), 0
    if answer[0] == len(moves):
        answer[2], answer[3], line = best_line(columns, heights, tops, takes, 2, False)
        _put(answer, 4, line)
        if answer[2] <= 0 < score_of(views_of(columns, heights, tops, takes, moves)):
            answer[1] = losing_move(columns, heights, tops, takes, moves)


def grade(question: Ints, answer: Values) -> None:
    columns, heights, tops, takes, _ = position_of(question)
    answer[0] = grade_of(columns, heights, tops, takes)


def find_deal(question: Ints, answer: Values) -> None:
    """Asked: the decks, a deal's key, the rules and the grade."""
    answer[0] = deals_before(question[5], question[1:4], question[0], _TAKES[question[4]].copy())


EXPORTS = (
    shuffled,
    quick_score,
    solve,
    simple_line,
    is_quick,
    advise,
    decisions,
    hindsight,
    grade,
    find_deal,
)
