"""Two clients at once end as if one had come after the other."""

from concurrent.futures import ThreadPoolExecutor

import pytest

pytestmark = pytest.mark.both_databases


def together(*requests):
    with ThreadPoolExecutor(len(requests)) as pool:
        return [answer.result() for answer in [pool.submit(request) for request in requests]]


@pytest.fixture
def regular(player):
    player.choose(sounds=True)
    return player


def test_resuming_makes_one_round_and_one_daily(regular):
    rounds = together(*[lambda: regular.post("/api/rounds", resume=True)] * 6)
    dailies = together(*[lambda: regular.start(daily="2025-03-10", resume=True)] * 6)
    assert len({one["id"] for one in rounds}) == len({one["id"] for one in dailies}) == 1
    assert len(regular.export()["games"]) == 2


def test_going_on_against_ending_leaves_no_hole_in_play(regular):
    for _ in range(6):
        card = regular.post("/api/rounds")
        regular.play(regular.hole(card, 1), "resign")
        path = f"/api/rounds/{card['id']}"
        together(
            lambda path=path: regular.http.post(f"{path}/holes", json={"hole": 2}),
            lambda path=path: regular.post(f"{path}/end"),
        )
        assert regular.get(path)["status"] == "abandoned"
    assert regular.get("/api/unfinished")["games"] == []


def test_of_racing_recovery_codes_one_is_valid(regular, hosted):
    codes = together(*[lambda: regular.post("/api/recovery-code")] * 6)
    assert sum(hosted.visit().http.post("/api/recover", json=one).is_success for one in codes) == 1


def test_moves_in_different_games_all_go_through(regular):
    games = [regular.start() for _ in range(8)]
    played = together(*[lambda game=game: regular.play(game, "d d d") for game in games])
    assert [regular.read(game) for game in games] == played
