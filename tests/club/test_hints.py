import pytest

from golf_solitaire.club.play import hints
from golf_solitaire.club.play.hints import caddie_hint, solver_hint
from golf_solitaire.club.play.hole import Hole
from golf_solitaire.engine.solver import Solution, best_score
from golf_solitaire.game.position import Position
from golf_solitaire.game.rules import Rules
from golf_solitaire.web.http import english
from tests.support.games import BEST_OF_UNWINNABLE, UNWINNABLE, WINNABLE, casual, played, refusal
from tests.support.players import losing_line


def follow_hints(game):
    """As if there were no limit of six."""
    hole, lines = Hole(game.start, game.log.actions), game.lines
    while not hole.position.is_over:
        hint, lines = solver_hint(hole, lines)
        hole.apply(hint.move)
    return hole.position


@pytest.mark.parametrize("rules", Rules)
@pytest.mark.parametrize("deal", [2, 5, 19, 24])
def test_following_hints_reaches_the_best_score(deal, rules):
    for game in casual(deal, rules=rules), played(casual(deal, rules=rules), "d d"):
        assert follow_hints(game).score == best_score(game.hole.position)


def test_six_hints_that_undo_and_restart_do_not_give_back():
    game = played(casual(27), "hint d " * 6 + "undo restart")  # with a choice at every turn
    assert game.hole.hints_left == 0
    assert played(game, "hint").hint is not None  # asked here before
    with refusal("All 6 hints are used"):
        played(game, "redo " * 6 + "hint")


def test_asking_again_in_a_position_is_free():
    assert played(casual(), "hint hint d undo hint").hole.hints_left == 5


def test_a_hint_shows_until_the_next_action():
    assert played(casual(), "hint d").hint is None


def test_there_is_no_hint_when_stuck():
    with refusal("undo first"):
        played(casual(UNWINNABLE), f"{losing_line(UNWINNABLE)} hint")


def test_a_draw_is_explained_when_a_card_fits():
    # The 7 fits now, but is needed later to get from the 6 to the 8.
    position = Position((("7C",), ("8C", "6C")), "8H", ("5D",))
    hint, _ = solver_hint(Hole(position), ())
    assert english.of_hint(hint) == "Draw, although a card fits: playing now loses the win."
    assert (hint.move, hint.winnable) == ("d", True)


def test_a_lost_game_offers_the_last_position_that_could_be_won():
    game = played(casual(WINNABLE), "d " * 10 + "hint")
    assert english.of_hint(game.hint).startswith("No win is left.")
    assert game.hint.winnable is False
    positions, back = game.hole.positions, game.hint.undo_to_win
    assert best_score(positions[-back]) > 0 >= best_score(positions[-back - 1])
    assert follow_hints(played(game, f"undo:{back}")).is_won


def test_a_deal_that_was_never_winnable_offers_no_undo():
    game = played(casual(UNWINNABLE), "hint")
    assert (game.hint.winnable, game.hint.undo_to_win) == (False, None)
    assert follow_hints(game).score == BEST_OF_UNWINNABLE


@pytest.fixture
def solver_gives_up(monkeypatch):
    def leftmost(position):
        moves = []
        while legal := position.legal_moves:
            moves.append(legal[0])
            position = position.play(legal[0])
        return Solution("unknown", position.score, False, tuple(moves))

    monkeypatch.setattr(hints, "find_win", leftmost)


@pytest.mark.parametrize("rules", Rules)
def test_two_decks_keep_the_line_that_certified_the_deal(rules, solver_gives_up):
    game = casual(3, rules=rules, decks=2)
    assert game.winnable
    assert follow_hints(game).is_won


def test_two_decks_do_not_call_an_unproved_loss_lost(solver_gives_up):
    game = played(casual(3, decks=2), "d " * 30 + "hint")
    assert game.hint.winnable is None
    assert english.of_hint(game.hint).startswith("The solver found no win")
    assert follow_hints(played(game, f"undo:{game.hint.undo_to_win}")).is_won


def test_two_decks_keep_a_win_found_off_the_first_line(request):
    game = casual(3, rules="wrap", decks=2)
    game = played(game, "d d d hint")
    assert (game.hint.winnable, len(game.lines)) == (True, 2)
    request.getfixturevalue("solver_gives_up")
    assert follow_hints(game).is_won


def test_the_caddie_gives_the_odds_of_every_choice():
    # The 8 takes the 7 or the 9, and the other then needs the one 8 of the two unseen cards.
    position = Position((("7C",), ("9C",)), "8H", ("8D", "KD"))
    hint = caddie_hint(position.visible)
    assert hint.exact
    assert [choice.move for choice in hint.choices] == ["1", "2", "d"]
    assert (hint.choices[0].score, hint.choices[0].win) == pytest.approx((-0.5, 1), abs=0.01)
    assert (hint.choices[2].score, hint.choices[2].win) == pytest.approx((1, 0), abs=0.01)
