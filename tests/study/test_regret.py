"""Regret, on late positions in place of deals, since those are quick to review."""

import json
import statistics

import pytest

from golf_solitaire import GolfError, deal, players, review, study
from golf_solitaire.study.job import Job


def late(number):
    position = deal(number, "wrap")
    while len(position.stock) > 6:
        position = position.play(position.legal_moves[0])
    return position


def leftmost(seen):
    return seen.legal_moves[0]


@pytest.fixture(autouse=True)
def late_positions(monkeypatch):
    monkeypatch.setattr(Job, "opening", lambda _, number: late(number))


def exact_regret(number, choose):
    position, moves = late(number), []
    while not position.is_over:
        moves.append(choose(position.visible))
        position = position.play(moves[-1])
    return review(late(number), moves, exact=True).decision_cost


def test_regret_is_what_exact_reviews_find():
    chosen = {"simple": players.simple, "tips": players.tips, "leftmost": leftmost}
    rows = study(range(1, 9), ["simple", "tips", leftmost], "wrap", regret=True, jobs=1)
    exact = {name: [exact_regret(n, chosen[name]) for n in range(1, 9)] for name in chosen}
    for row in rows:
        assert row["regret"] == pytest.approx(exact[row["player"]][row["deal"] - 1], abs=0.005)
    own = rows.summary[-1]
    assert own["regret"] == pytest.approx(statistics.mean(exact["leftmost"]), abs=0.005)
    assert own["regret"] > 0.1
    error = statistics.stdev(exact["leftmost"]) / 8**0.5
    assert own["regret_error"] == pytest.approx(error, abs=0.005)
    pair = rows.comparisons[-1]
    gaps = [one - other for one, other in zip(exact["leftmost"], exact["tips"], strict=True)]
    mean, margin = statistics.mean(gaps), 1.96 * statistics.stdev(gaps) / 8**0.5
    assert pair["regret_difference"] == pytest.approx(mean, abs=0.005)
    assert pair["regret_interval"] == pytest.approx((mean - margin, mean + margin), abs=0.005)


def test_best_play_has_no_regret_and_the_solver_is_not_judged():
    rows = study([1, 2], ["solver", "caddie", "optimal"], "wrap", regret=True)
    assert [row["regret"] for row in json.loads(json.dumps(rows.summary))] == [None, 0, 0]
    assert "Regret" in str(rows).splitlines()[0]
    assert "regret" not in study([1], "simple").summary[0]


def test_regret_is_resumed_and_never_mixed_with_rows_that_lack_it(tmp_path):
    path, plain = tmp_path / "rows.csv", tmp_path / "plain.csv"
    chosen = {"players": ["solver", leftmost], "rules": "wrap", "jobs": 1}
    study(range(1, 4), **chosen, regret=True, csv=path)
    assert path.read_text().startswith("deal,decks,rules,player,goal,score,cleared,regret\n")
    resumed = study(range(1, 6), **chosen, regret=True, csv=path)
    assert resumed == study(range(1, 6), **chosen, regret=True)
    study(range(1, 4), **chosen, csv=plain)
    for file, regret in (path, False), (plain, True):
        with pytest.raises(GolfError, match="not made with these options"):
            study(range(1, 6), **chosen, regret=regret, csv=file)
