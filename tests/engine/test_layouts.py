"""House layouts and the empty start, from dealing through board files to the solver."""

import csv
import random
from itertools import product
from pathlib import Path

import numpy as np
import pytest

from golf_solitaire import (
    BoardError,
    GolfError,
    Position,
    Rules,
    advise,
    best_score,
    deal,
    format_board,
    grade,
    parse_board,
    review,
    solve,
)
from golf_solitaire.engine import solver
from golf_solitaire.engine.kernels.exports import position_of
from golf_solitaire.engine.kernels.solver import lines
from golf_solitaire.engine.native.ranges import openings, simple_scores
from golf_solitaire.engine.protocol import position_numbers
from golf_solitaire.engine.questions import natively
from golf_solitaire.game.cards import DECK, RANK_OF
from golf_solitaire.game.deals import DEPTHS, WIDTHS, Start, layout_named, shuffled
from golf_solitaire.game.scoring import runs
from tests.support import fair_play
from tests.support.positions import brute_force

SIZES = [(width, depth) for width, depth in product(WIDTHS, DEPTHS) if width * depth <= 50]
LAYOUTS = [f"{width}x{depth}" for width, depth in SIZES]


def solved(position):
    solution = solve(position)
    end = position.play(solution.moves)
    assert solution.proved and end.is_over
    assert end.score == solution.score == best_score(position)
    return solution.score


def test_scores_match_an_independent_search():
    with (Path(__file__).parents[1] / "data" / "layouts.csv").open() as file:
        rows = list(csv.DictReader(file))
    assert len(rows) == 350
    for row, rules in product(rows, Rules):
        position = deal(int(row["deal"]), rules, layout=row["layout"], start=row["start"])
        assert solved(position) == int(row[rules]), (row, rules)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_is_dealt_written_and_solved(layout):
    for start in Start:
        position = deal(7, "wrap", layout=layout, start=start)
        rows = [card for row in zip(*position.columns, strict=True) for card in row]
        assert (*rows, *filter(None, [position.waste]), *position.stock) == shuffled(7)
        assert f"{len(position.columns)}x{len(position.columns[0])}" == layout
        assert (position.waste is None) == (start == "empty")
        for format in ("pysol", "solvitaire"):
            assert parse_board(format_board(position, format), "wrap") == position
        assert parse_board(format_board(position).replace("\n", "\n\n"), "wrap") == position

        bulk = openings(range(7, 8), Rules.WRAP, 1, layout_named(layout), start)
        alone = position_of(np.array(position_numbers(position, layout_named(layout))))
        assert [each.ravel().tolist() for each in bulk] == [it.ravel().tolist() for it in alone[:4]]
        assert solved(position) <= simple_scores(bulk)[0]

        line = solve(position).moves
        later = position.play(line[: len(line) * 3 // 4])
        assert solved(later) == best_score(position)
        assert parse_board(format_board(later), "wrap", layout=layout) == later
        assert solved(parse_board(format_board(later), "wrap")) == best_score(position)


def test_small_positions_of_every_shape_match_a_brute_force():
    chance = random.Random(1)
    for width, depth in SIZES * 12:
        span = chance.randint(6, 13)
        cards = chance.sample([card for card in DECK if RANK_OF[card] < span], 22)
        columns = [[] for _ in range(width)]
        tallest = chance.choice(columns)
        tallest += [cards.pop() for _ in range(depth)]
        for column in chance.choices(columns, k=8):
            column += [cards.pop() for _ in range(len(column) < depth)]
        stock = tuple(cards[1 : chance.randint(1, min(6, 52 - width * depth))])
        position = Position(tuple(map(tuple, columns)), cards[0], stock, chance.choice(list(Rules)))
        assert (solved(position), solve(position).moves) == brute_force(position), position


@natively()
def test_nine_columns_of_one_deck_are_proved_in_mid_game_too(monkeypatch):
    monkeypatch.setattr(lines, "WIDE_BEAM", 1)
    monkeypatch.setattr(lines, "NARROW_BEAM", 1)
    position = deal(1, layout="9x4").play("d")
    assert not solver.find_win(position).proved
    solved(position)


def test_the_tenth_column():
    position = deal(1, layout="10x4", start="empty")
    assert position.legal_moves[-2:] == ("10", "d")
    assert position.play("10").waste == position.columns[9][-1]
    assert runs(["10", "1", "d", "10"]) == [2, 1]
    layout, talon, waste, *columns = format_board(position).splitlines()
    marked = [f"{number}: {column}" for number, column in enumerate(columns, 1)]
    assert parse_board("\n".join([layout, talon, waste, *marked])) == position


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"layout": "11x3"}, "3 to 10 columns, 3 to 7 deep, not 11x3"),
        ({"layout": "5x8"}, "3 to 7 deep"),
        ({"layout": "9x6"}, "54 cards, so one deck leaves no stock"),
        ({"layout": "six"}, "'six' is not a layout"),
        ({"layout": (6, 6)}, "is not a layout"),
        ({"layout": "6x6", "decks": 2}, "always laid out 9x7"),
        ({"start": "late"}, "Unknown start 'late'"),
    ],
)
def test_bad_house_rules_name_their_cause(options, cause):
    with pytest.raises(GolfError, match=cause):
        deal(1, **options)


def test_a_board_must_fit_the_layout_that_is_named():
    with pytest.raises(BoardError, match="Line 9: too many columns; 6x6 has at most 6"):
        parse_board(format_board(deal(1)), layout="6x6")


@pytest.mark.parametrize(("layout", "draws"), [("3x7", 0), ("5x7", 8), ("7x7", 0), ("10x3", 18)])
def test_the_caddie_advises_and_reviews_house_layouts(layout, draws):
    start = deal(2, "wrap", layout=layout).play("d " * draws)
    advice = advise(start)
    found = review(start, advice.best)
    assert (found.steps[0].best, found.steps[0].cost) == (advice.best, 0)
    assert found.expected == pytest.approx(advice.values[advice.best], abs=0.1)
    assert found.best_possible == solve(start).score


def test_a_house_layout_has_no_grade():
    with pytest.raises(GolfError, match="The 6x6 layout has no grades"):
        grade(deal(1, layout="6x6"))


def test_ten_columns_get_exact_odds_once_they_are_small():
    start = deal(1, "wrap", layout="10x3")
    position = Position(tuple(it[:1] for it in start.columns), None, start.stock[:4], start.rules)
    advice = advise(position)
    assert advice.exact
    assert advice.values == pytest.approx(fair_play.brute_force(position, "score"), abs=0.002)
