"""What must hold of any history."""

from collections import Counter
from functools import cache
from itertools import permutations

import pytest

from golf_solitaire.club import commands
from golf_solitaire.club.history import archive, records
from golf_solitaire.club.play.hole import Status
from golf_solitaire.club.settings import Settings
from golf_solitaire.game.position import COLUMN_MOVES, DRAW
from tests.support.histories import merged, played_history

SEEDS = range(12)
history_of = cache(played_history)


def moves_of(game):
    return " ".join(one for one in game.log.actions if one in (*COLUMN_MOVES, DRAW))


@pytest.mark.slow
def test_the_histories_reach_the_hard_cases():
    games = [game for seed in SEEDS for game in merged(*history_of(seed).shelves).games.values()]
    assert any(game.fork_of and game.round_id for game in games)
    assert any(game.fork_of and not game.round_id for game in games)
    assert any(game.aided for game in games)
    assert any(game.hole_number == 9 and not game.summary.is_open for game in games)


@pytest.mark.parametrize("seed", SEEDS)
def test_merging_is_the_same_in_any_order_and_any_number_of_times(seed):
    shelves = history_of(seed).shelves
    first = merged(*shelves)
    for a, b, c in permutations(shelves):
        assert merged(a, b, c).state() == first.state()
        assert merged(a, merged(b, c), a, first, b).state() == first.state()


@pytest.mark.parametrize("seed", SEEDS)
def test_merging_loses_no_move_and_no_help(seed):
    shelves = history_of(seed).shelves
    kept = merged(*shelves).games.values()
    for game in (game for saved in shelves for game in saved.games.values()):
        place = game.family, game.hole_number
        heirs = [one for one in kept if (one.family, one.hole_number) == place]
        assert any(moves_of(one).startswith(moves_of(game)) for one in heirs)
        if game.aided or game.hole.helped_first_result:
            assert all(one.aided or one.hole.helped_first_result for one in heirs)
        if any(one.summary.helped for one in heirs):
            summaries = [one.summary for one in heirs]
            assert all(one.helped for one in records.flag_seen_cards(summaries, summaries))
        assert sum(one.fork_of is None for one in heirs) <= 1


@pytest.mark.parametrize("seed", SEEDS)
def test_whatever_is_stored_exports_and_comes_back(seed):
    saved = merged(*history_of(seed).shelves)
    data = archive.write(Settings(), saved.rounds.values(), saved.games.values())
    assert set(archive.read(data).copies) == set(saved.copies())


@pytest.mark.parametrize("seed", SEEDS)
def test_reading_changes_no_record_date_or_order(seed):
    history = history_of(seed)
    saved = merged(*history.shelves)

    def shown():
        games = saved.summaries()
        dates = [(game.id, game.acted_at, game.listed, game.counts) for game in games]
        return dates, records.records(games), records.best_rounds(saved.scorecards())

    before, later = shown(), history.now + 10**9
    for game_id in list(saved.games):
        saved.store(commands.review(saved, game_id, True, later)[1])
    assert shown() == before


@pytest.mark.parametrize("seed", SEEDS)
def test_the_totals_are_those_of_the_history(seed):
    games = merged(*history_of(seed).shelves).summaries()
    shown = [
        game for game in records.flag_seen_cards(games, games) if game.listed and not game.fork_of
    ]
    over = [game for game in shown if game.status is not Status.PLAYING]
    wins = [game for game in over if game.status is Status.WON]
    found = records.records(games)
    assert sum((Counter(one.games_by_tally) for one in found), Counter()) == Counter(
        game.tally for game in over
    )
    assert sum(one.won for one in found) == len(wins)
    assert sum(one.won_unaided for one in found) == sum(not game.helped for game in wins)
    assert records.in_progress(games) == len(shown) - len(over)
