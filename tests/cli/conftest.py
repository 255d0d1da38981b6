import io
import json
import sys
from typing import NamedTuple

import pytest

from golf_solitaire.cli import main


class Ran(NamedTuple):
    out: str
    err: str

    @property
    def rows(self):
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def answers(self):
        """The rows, without the account of what a board file held."""
        return [{key: row[key] for key in row if key != "read"} for row in self.rows]


@pytest.fixture
def golf(monkeypatch, capsys):
    """Runs the command in this process, and checks its exit status."""

    def run(*args, status=0, stdin=b""):
        monkeypatch.setattr(sys, "argv", ["golf", *map(str, args)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        with pytest.raises(SystemExit) as stopped:
            main()
        ran = Ran(*capsys.readouterr())
        assert stopped.value.code == status, ran.err
        return ran

    return run
