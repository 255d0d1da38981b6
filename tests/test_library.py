import re
import subprocess
import sys
from dataclasses import replace

import pytest

import golf_solitaire as golf

PRINTS = re.compile(r"^ *print\(.*\)  # (.*)$", re.M)


@pytest.mark.parametrize("page", ["README.md", "docs/library.md"])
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
