import shutil
from pathlib import Path

import pytest

from golf_solitaire import GolfError, PlayerError, best_score, deal, players, solve, study
from tests.store.freeze_release import POSITIONS

LATE = [deal(number, "wrap").play("d " * 14) for number in (2, 3, 4)]


def leftmost(seen):
    return seen.legal_moves[0]


@pytest.mark.parametrize("options", [{}, {"decks": 2}, {"layout": "6x6"}])
def test_opening_positions_score_as_their_numbers_do(options):
    chosen, numbers = ["simple", "tips", leftmost], [9, 2, 9]
    rows = study((deal(n, "queens", **options) for n in numbers), chosen, jobs=1)
    assert [row["deal"] for row in rows] == [0, 0, 0, 1, 1, 1, 2, 2, 2]
    expected = study(numbers, chosen, "queens", jobs=1, **options)
    assert [row | {"deal": 0} for row in rows] == [row | {"deal": 0} for row in expected]


def test_positions_in_mid_game_and_at_its_end():
    won = deal(2, "wrap").play(solve(deal(2, "wrap")).moves)
    rows = study([*LATE, won], ["solver", "tips", "optimal"], regret=True)
    assert [row["score"] for row in rows[::3]] == [*map(best_score, LATE), -7]
    assert [(row["score"], row["cleared"]) for row in rows[-3:]] == [(-7, 1)] * 3
    assert rows[-2]["regret"] == 0


def test_rules_that_are_given_replace_their_own():
    rows = study([deal(2, "wrap"), deal(2)], "solver", ["classic", "queens"])
    assert [row["score"] for row in rows] == [0, -5, 0, -5]


def test_positions_reach_other_processes():
    assert study(LATE, players.tips, jobs=2) == study(LATE, "tips")


def test_a_file_resumes_only_with_the_same_positions(tmp_path):
    path = tmp_path / "rows.csv"
    study(LATE[:2], "simple", csv=path)
    assert study(LATE, "simple", csv=path) == study(LATE, "simple")
    with pytest.raises(GolfError, match="was not made with these options: line 2"):
        study(LATE[::-1], "simple", csv=path)


def test_a_released_file_resumes(tmp_path):
    released = Path(__file__).parents[1] / "data" / "release-4.0" / "positions.csv"
    path = Path(shutil.copy(released, tmp_path))
    assert study(POSITIONS, "simple", csv=path) == study(POSITIONS, "simple")
    assert path.read_bytes().startswith(released.read_bytes())


def test_a_failure_names_the_position():
    with pytest.raises(PlayerError, match='On position 0, under wrap rules after "", lambda chose'):
        study(LATE, lambda _: "x", jobs=1)


@pytest.mark.parametrize(
    ("deals", "options", "cause"),
    [
        ([deal(1), 2], {}, "Position 1: Expected a Position, not int"),
        ([deal(1).visible], {}, "Position 0: This needs the order of the stock"),
        ([deal(1), deal(1, "wrap")], {}, "both classic and wrap"),
        ([deal(1), deal(1, decks=2)], {}, "one layout, not 7x5 and 9x7"),
        ([deal(1)], {"layout": "6x6"}, "one layout, not 6x6 and 7x5"),
        ([deal(1)], {"start": "empty"}, "takes no `start`"),
    ],
)
def test_positions_that_make_no_study(deals, options, cause):
    with pytest.raises(GolfError, match=cause):
        study(deals, "simple", **options)
