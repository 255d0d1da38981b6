import re
import subprocess
import sys
from dataclasses import replace

import pytest

import golf_solitaire as golf

PRINTS = re.compile(r"^ *print\(.*\)  # (.*)$", re.M)


@pytest.mark.parametrize("page", ["README.md", "docs/library.md", "docs/gymnasium.md"])
def test_examples_print_what_their_comments_say(page, pytestconfig, capsys):
    text = (pytestconfig.rootpath / page).read_text(encoding="utf-8")
    code = "".join(re.findall(r"^```python\n(.*?)^```", text, re.M | re.S))
    exec(code, {})
    assert capsys.readouterr().out.splitlines() == PRINTS.findall(code) != []


def test_every_public_name_exists_and_is_documented(pytestconfig):
    page = (pytestconfig.rootpath / "docs/library.md").read_text(encoding="utf-8")
    for name in golf.__all__:
        assert getattr(golf, name).__doc__
        assert f"`{name}" in page
    assert not hasattr(golf, "proves_winnable")


def test_playing_does_not_load_the_engine():
    code = "import sys, golf_solitaire as g; g.deal(1).play('d'); print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"


def test_advice_refuses_bad_input():
    with pytest.raises(golf.GolfError, match="Unknown goal 'par'"):
        golf.advise(golf.deal(2), "par")
    with pytest.raises(golf.GolfError, match="None is not a card"):
        golf.advise(replace(golf.deal(2), stock=("3S", None)))


ENDING = golf.parse_board("Talon: 8H 3D\nFoundations: 5S\n4C\n7H 6D")
# Each public function, with a good value for every argument.
CALLS = {
    golf.deal: {"number": 2, "rules": "wrap", "decks": 1, "layout": "7x5", "start": "card"},
    golf.parse_board: {"board": "Waste: 2\n3", "rules": "wrap", "decks": 1, "layout": "7x5"},
    golf.format_board: {"position": ENDING, "format": "pysol"},
    golf.solve: {"position": ENDING},
    golf.best_score: {"position": ENDING},
    golf.grade: {"position": ENDING},
    golf.advise: {"position": ENDING, "goal": "win"},
    golf.review: {"start": ENDING, "moves": "d"},
    golf.players.simple: {"visible": ENDING.visible},
    golf.players.tips: {"visible": ENDING.visible},
    golf.players.caddie: {"visible": ENDING.visible, "goal": "win"},
    ENDING.play: {"moves": "d"},
    ENDING.visible.play: {"moves": "1"},
    golf.study: {"deals": range(1, 2), "players": "simple", "rules": "wrap", "decks": 1}
    | {"layout": "7x5", "start": "card", "goal": "win", "jobs": 1, "csv": None, "scheduler": None},
}
WRONG = [2.5, [[2.5]], object(), replace(ENDING, stock=[["8H"]])]


@pytest.mark.parametrize("call", CALLS, ids=lambda call: call.__qualname__)
def test_an_argument_of_the_wrong_type_is_a_golf_error(call):
    for name in CALLS[call]:
        for wrong in WRONG:
            with pytest.raises(golf.GolfError):
                call(**CALLS[call] | {name: wrong})


def test_a_wrong_type_is_told_what_was_expected():
    with pytest.raises(golf.IllegalMoveError, match=r'Expected moves as text, such as "5".*not 5'):
        golf.deal(2).play(5)
    with pytest.raises(golf.GolfError, match="Expected each column, and the stock, to be a tuple"):
        golf.solve(replace(ENDING, columns=None))
