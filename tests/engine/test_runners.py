"""The module under Node, the module under wasmtime, and native code give the same answers."""

import gzip
from dataclasses import replace

import pytest

from golf_solitaire.engine.caddie import advise, odds
from golf_solitaire.engine.grades import GRADES, find_deal, grade
from golf_solitaire.engine.kernels.jit import source_hash
from golf_solitaire.engine.questions import natively
from golf_solitaire.engine.review import review
from golf_solitaire.engine.simple import simple_line
from golf_solitaire.engine.solver import best_score, find_win, proves_winnable, solve
from golf_solitaire.game.deals import LAST_DEAL, deal, shuffled
from golf_solitaire.game.rules import Rules
from tests.support.positions import caddie_line, known_best_scores, small_position
from tests.support.wasm import MODULE, ask, plain

MIDGAME = deal(2, "wrap").play("3 d 2 2 1 d 6 4 4 d 7 2")
SHALLOW = replace(two := deal(1, "wrap", 2), columns=tuple(pile[:3] for pile in two.columns))


def in_python(function, cases):
    answers = [function(*case) for case in cases]
    with natively():
        assert [function(*case) for case in cases] == answers
    return plain(answers)


def agree(method, function, cases):
    assert ask([(method, *case) for case in cases]) == in_python(function, cases)


def test_the_module_was_built_from_this_engine():
    is_current = MODULE.read_bytes().endswith(source_hash().encode())
    assert is_current, "The engine has changed: run `python scripts/build_wasm.py`"


def test_the_module_is_small():
    assert len(gzip.compress(MODULE.read_bytes())) <= 150_000


def test_deals_are_the_same():
    numbers = [1, 24, 32_000, 32_001, 2**32 - 1, 2**32, 2**53 + 1, 2**64 - 1, 2**64, LAST_DEAL]
    cases = [(str(number), decks) for number in numbers for decks in (1, 2)]
    expected = [list(shuffled(int(text), decks)) for text, decks in cases]
    assert ask([("shuffled", *case) for case in cases]) == expected


@pytest.mark.parametrize("rules", Rules)
def test_best_scores_match_the_reference(rules):
    questions = [("bestScore", deal(number, rules)) for number in range(1, 301)]
    assert ask(questions) == known_best_scores(rules)[:300]


def test_lines_are_the_same():
    small = [(small_position(seed, decks),) for seed in range(60) for decks in (1, 2)]
    one = [(deal(number, rules),) for number in range(1, 21) for rules in Rules]
    two = [(deal(number, rules, 2),) for number, rules in enumerate(Rules, 1)]
    agree("solve", solve, small + one + two)
    agree("provesWinnable", proves_winnable, small + one + two)
    agree("bestScore", best_score, small[::2])
    agree("findWin", find_win, small[1::2] + two)
    agree("simpleLine", simple_line, small + one + two)


def test_house_layouts_are_solved_alike():
    layouts = ("3x3", "6x6", "7x7", "9x4", "10x3")
    cases = [(deal(1, "wrap", layout=layout, start="empty"),) for layout in layouts]
    for function in solve, best_score, simple_line, lambda position: odds(position.visible):
        in_python(function, cases)


def positions():
    """One for each of the caddie's methods, and some of odd shapes."""
    one, two = deal(2), deal(5, decks=2)
    unturned = replace(one, waste=None, stock=(one.waste, *one.stock))
    short = replace(two, columns=tuple(pile[:3] for pile in two.columns), stock=two.stock[:12])
    small = (small_position(seed, decks) for seed in range(20) for decks in (1, 2))
    return [unturned, MIDGAME, two, short, *(it for it in small if not it.is_over)]


def test_odds_are_the_same():
    cases = [(position,) for position in positions()]
    agree("oddsOf", lambda position: odds(position.visible), cases)
    cases = [(position, "win") for position in positions()[1:]]
    expected = in_python(lambda position, goal: advise(position.visible, goal), cases)
    assert [{**it, "at_least": False} for it in ask([("advise", *it) for it in cases])] == expected


def test_the_order_of_the_stock_changes_nothing():
    both = [(it, replace(it, stock=it.stock[::-1])) for it in positions()[1:4]]
    questions = [("oddsOf", position) for pair in both for position in pair]
    questions += [("decisions", position, ["d"]) for position in both[0]]
    answers = ask(questions)
    assert answers[::2] == answers[1::2]
    assert answers[-1][0]["chosen"] == answers[0]["score"]["d"]


def test_the_caddies_lines_are_the_same():
    agree("caddieLine", caddie_line, [(it,) for it in (MIDGAME, *positions()[3:]) if it.waste])


def test_reviews_are_the_same():
    cases = [(MIDGAME, []), (MIDGAME, solve(MIDGAME).moves), (SHALLOW, ["d"] * 2)]
    cases.append((SHALLOW, simple_line(SHALLOW)[:12]))
    for start in (it for it in positions()[3:] if it.waste):  # The page always turns a card.
        moves = []
        while legal := start.play(moves).legal_moves:
            moves.append(legal[len(moves) % len(legal)])
        cases += [(start, moves), (start, moves[:2])]
    answers = ask([("reviewOf", *case) for case in cases])
    for answer, expected in zip(answers, in_python(review, cases), strict=True):
        for step in expected["steps"]:
            del step["values"]  # The page has no use for them.
        assert answer.pop("steps") == expected.pop("steps")
        assert answer.pop("best_line") == expected.pop("best_line")
        assert answer == pytest.approx(expected)


def test_grades_are_the_same():
    cases = [
        (deal(number, rules, decks),)
        for number in range(1, 9)
        for rules in Rules
        for decks in (1, 2)
    ]
    agree("grade", grade, cases)
    starts = ["1", str(2**32 - 2), str(LAST_DEAL)]
    cases = [(wanted, "queens", 1, first) for wanted in GRADES for first in starts]
    cases.append(("easy", "classic", 2, "1"))
    agree("findDeal", lambda *case: str(find_deal(*case[:3], int(case[3]))), cases)


@pytest.mark.parametrize(
    ("question", "cause"),
    [
        (("shuffled", "0", 1), '"0" is not a deal'),
        (("shuffled", str(LAST_DEAL + 1), 1), "is not a deal"),
        (("shuffled", "1", 3), "3 is not a number of decks"),
        (("solve", replace(deal(1), waste="1X")), '"1X" is not a card'),
        (("solve", replace(deal(1), rules="house")), '"house" is not a rule set'),
        (("solve", replace(deal(1), stock=deal(2).stock)), "not a position of Golf"),
        (("solve", replace(deal(1), columns=(deal(1).stock,), stock=())), "not a position of Golf"),
        (("bestScore", deal(1, decks=2)), "one deck only"),
        (("advise", deal(1), "fun"), '"fun" is not a goal'),
        (("oddsOf", deal(24).play("d " * 16)), "The game is over"),
        (("hindsight", deal(2), ["3", "1"]), "Move 2 is not legal"),
        (("hindsight", deal(2), ["9"]), "Move 1 is not legal"),
        (("hindsight", deal(2), ["d"] * 5000), "Move 17 is not legal"),
        (("decisions", deal(2), ["3", "1"]), "Move 2 is not legal"),
        (("decisions", deal(2), ["d", "d"]), "A run ends at its first draw"),
        (("findDeal", "hard", "wrap", 2, "1"), '"hard" is not a grade to deal by'),
    ],
)
def test_bad_questions_are_refused(question, cause):
    assert cause in ask([question])[0]
