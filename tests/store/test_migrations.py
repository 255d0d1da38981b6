"""A migration keeps the meaning that it was released with."""

from pathlib import Path
from random import Random

import pytest

from golf_solitaire.club.play.hole import Hole
from golf_solitaire.game.deals import lay_out, shuffled
from golf_solitaire.game.rules import Rules
from golf_solitaire.store.db.migrations.versions import v4_digests


def test_no_migration_imports_the_live_code():
    for path in Path(v4_digests.__file__).parent.glob("*.py"):
        assert "golf_solitaire" not in path.read_text(), path.name


@pytest.mark.parametrize("rules", Rules)
@pytest.mark.parametrize("decks", [1, 2])
def test_revision_4_finds_a_hole_stuck_exactly_when_its_moves_have_run_out(rules, decks):
    for number in range(1, 16):
        random, cards = Random(number), shuffled(number, decks)
        hole, actions = Hole(lay_out(cards, rules)), []
        while not hole.position.is_over:
            assert not v4_digests._is_stuck(" ".join(cards), rules, actions)
            choices = 8 * list(hole.position.legal_moves) + ["hint"] * hole.can_afford_hint
            choices += ["undo", f"undo:{min(2, len(hole.moves))}"] if hole.moves else []
            choices += ["redo", f"redo:{len(hole.undone)}"] if hole.undone else []
            choices += ["restart"] * 8 * (len(actions) == 9 and bool(hole.moves))
            actions.append(random.choice(choices))
            hole.apply(actions[-1])
        assert hole.position.is_won or v4_digests._is_stuck(" ".join(cards), rules, actions)
