from collections import Counter
from dataclasses import replace
from itertools import chain

import pytest
from hypothesis import given
from hypothesis import strategies as st

from golf_solitaire.club.play.game import MAX_ACTIONS, practice
from golf_solitaire.club.play.hole import Status
from golf_solitaire.club.play.log import Log
from golf_solitaire.game.rules import Rules
from golf_solitaire.web.play.views import game_view
from tests.support.games import UNWINNABLE, WINNABLE, casual, played, refusal
from tests.support.players import best_line, losing_line

ABOUT_THE_LOG = {"version", "last_action", "redo", "helped", "begun"}


@st.composite
def games_under_way(draw):
    rules = draw(st.sampled_from(Rules))
    game = casual(2, rules=rules, decks=2) if draw(st.integers(0, 19)) == 19 else None
    game = game or casual(draw(st.integers(1, 10**20 - 1)), rules=rules)
    for _ in range(draw(st.integers(0, 34))):  # too few to win, which is final
        if legal := game.hole.position.legal_moves:
            game = game.act(draw(st.sampled_from(legal)), 0)
    return game


def view_of(game):
    return game_view(game, game.summary, 0)


def board(game):
    return view_of(game).model_dump(exclude=ABOUT_THE_LOG)


@given(games_under_way())
def test_no_card_is_lost(game):
    view = view_of(game)
    assert Counter(chain(*view.columns, view.pile, game.hole.position.stock)) == Counter(game.cards)
    assert sum(view.unseen.values()) == view.stock


@given(games_under_way())
def test_undo_inverts_every_move_with_its_runs_and_redo_inverts_undo(game):
    for move in game.hole.position.legal_moves:
        after = game.act(move, 0)
        if not after.hole.closed:
            assert board(played(after, "undo")) == board(game)
            assert board(played(after, "undo redo")) == board(after)


@given(games_under_way())
def test_restart_is_undo_to_the_start(game):
    if moves := len(game.hole.moves):
        restarted = played(game, "restart")
        assert board(restarted) == board(replace(game, log=Log()))
        assert board(played(restarted, "redo " * moves)) == board(game)


@given(games_under_way(), st.data())
def test_the_order_of_the_unseen_stock_is_not_in_the_view(game, data):
    seen = len(game.cards) - len(game.hole.position.stock)
    unseen = data.draw(st.permutations(game.cards[seen:]))
    reshuffled = replace(game, cards=(*game.cards[:seen], *unseen))
    assert view_of(reshuffled).model_dump_json() == view_of(game).model_dump_json()


def test_runs_count_cards_since_a_draw():
    game = played(casual(2), "3 d 2 2 1 d 6")
    assert [view_of(game).run, game.summary.longest_run] == [1, 3]
    view = view_of(played(game, "undo:3"))
    assert (view.run, view.longest_run, view.redo) == (2, 2, "1 d 6")


def test_making_the_undone_move_keeps_the_redo_line_and_another_drops_it():
    game = played(casual(2), "3 d 2 restart")
    assert played(game, "3 redo redo").hole.moves == ["3", "d", "2"]
    with refusal("no move to redo"):
        played(game, "d redo")


def test_a_stuck_game_can_be_undone():
    stuck = played(casual(UNWINNABLE), losing_line(UNWINNABLE))
    assert (stuck.summary.status, stuck.summary.best_possible) == (Status.STUCK, None)
    assert played(stuck, "undo").hole.status is Status.PLAYING


@pytest.mark.parametrize("action", ["d", "undo", "restart", "hint", "resign"])
@pytest.mark.parametrize("ending", ["won", "resigned"])
def test_winning_and_resigning_are_final(ending, action):
    game = played(casual(), best_line(WINNABLE) if ending == "won" else "d resign")
    with refusal(f"it was {ending}"):
        played(game, action)


@pytest.mark.parametrize(
    ("actions", "cause"),
    [
        ("undo", "no move to undo"),
        ("restart", "no move to undo"),
        ("d undo:2", "Cannot undo 2 moves"),
        ("d undo:0", "Cannot undo 0 moves"),
        ("d undo:000000000000001", "not an action"),
        ("d d 3", "Nothing goes on a king"),
        ("8", "from 1 to 7"),
        ("d@0", "not an action"),
    ],
)
def test_a_refusal_names_its_cause(actions, cause):
    with refusal(cause):
        played(casual(UNWINNABLE), actions)


def test_one_action_cannot_smuggle_in_another():
    with refusal("not an action"):
        casual().act("d@0 d", 0)


def test_a_game_at_its_limit_of_actions_can_only_be_resigned():
    full = replace(casual(), log=Log(" ".join(["d@0 undo@0"] * (MAX_ACTIONS // 2))))
    with refusal(f"at most {MAX_ACTIONS} actions"):
        full.act("d", 0)
    assert full.act("resign", 0).hole.status is Status.RESIGNED


def test_a_clock_set_back_does_not_reorder_the_log():
    assert casual().act("d", 5000).act("d", -70).log.text == "d@5000 d@5000"


def test_several_moves_are_redone_at_once():
    assert played(casual(2), "3 d 2 restart redo:3").hole.moves == ["3", "d", "2"]


def test_practice_starts_after_the_moves_that_stood():
    original = played(casual(2), "d undo 3 hint d 2")
    again = practice("again", original, 2, now=9)
    assert (again.hole.moves, again.hole.hints_left) == (["3", "d"], 6)
    with refusal("has 3 moves"):
        practice("again", original, 4, now=9)
