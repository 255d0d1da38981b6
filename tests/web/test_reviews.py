from threading import Event

import pytest

from golf_solitaire.club.coach import findings
from golf_solitaire.engine import review as engine
from golf_solitaire.engine.memory import NotEnoughMemoryError
from golf_solitaire.store.player.reviews import JOB_TIMEOUT
from golf_solitaire.web.play import exact_jobs
from tests.support.players import refused
from tests.support.sites import running_site
from tests.support.waiting import GIVE_UP_SECONDS, until

pytestmark = pytest.mark.slow


def path(game):
    return f"/api/games/{game['id']}/review"


def finished_job(player, game):
    return until(
        lambda: (r := player.get(f"{path(game)}/exact"))["progress"] is None and r, "the job"
    )


@pytest.fixture
def resigned(player):
    return player.play(player.start(deal="2"), "resign")


@pytest.fixture
def reviewed(player, resigned):
    player.post(path(resigned))
    return resigned


class ScriptedJob:
    """Stands in for the exact sweep, which takes gigabytes, and goes on until it is told."""

    def __init__(self, examine):
        self.examine = examine
        self.finish, self.ended = Event(), Event()
        self.error = None
        self.seconds_between_reports = 0.01

    def __call__(self, game, exact, progress):
        try:
            progress(0.5)
            while not self.finish.wait(self.seconds_between_reports):
                progress(0.5)
            if self.error:
                raise self.error
            return self.examine(game).model_copy(update={"exact": exact})
        finally:
            self.ended.set()


@pytest.fixture
def job(monkeypatch):
    scripted = ScriptedJob(exact_jobs.examine)
    monkeypatch.setattr(exact_jobs, "examine", scripted)
    yield scripted
    scripted.finish.set()


def start_job(player, game):
    player.post(f"{path(game)}/exact")
    until(lambda: player.get(f"{path(game)}/exact")["progress"] == 0.5, "progress")


@pytest.mark.both_databases
def test_a_finished_game_is_reviewed_and_the_review_is_kept(player):
    game = player.play(player.start(deal="2"), "3 d 2 resign")
    assert "not been reviewed" in refused(player.http.get(path(game)), 404)
    review = player.post(path(game))
    assert [step["move"] for step in review["steps"]] == ["3", "d", "2", "resign"]
    assert (review["score"], review["best_possible"], review["game"]) == (33, 0, game)
    assert review["can_be_exact"] and not review["exact"]
    assert player.get(path(game)) == review


@pytest.mark.both_databases
def test_reviewing_an_open_game_needs_consent_and_marks_it_helped(player):
    game = player.play(player.start(deal="2"), "3")
    assert "mark_helped" in refused(player.http.post(path(game)), 422)
    assert player.read(game) == game
    game = player.post(path(game), mark_helped=True)["game"]
    assert (game["helped"], game["status"]) == (True, "playing")

    game = player.play(game, "d undo d")
    refused(player.http.get(path(game)), 404)
    review = player.post(path(game))
    assert (len(review["steps"]), review["undid_a_draw"]) == (2, True)


def test_a_game_in_play_has_neither_scored_nor_stopped(player):
    game = player.play(player.start(deal="2"), "3 d")
    review = player.post(path(game), mark_helped=True)
    assert [step["move"] for step in review["steps"]] == ["3", "d"]
    assert (review["code"], review["lost_at"]) == ("split_so_far", None)
    assert "scored" not in review["summary"]
    parts = review["expected"] + review["luck"] + review["decision_cost"]
    assert parts == pytest.approx(review["outlook"], abs=0.01)
    assert review["outlook"] < 10

    ended = player.post(path(player.play(review["game"], "resign")))
    assert (ended["code"], ended["steps"][-1]["move"]) == ("split", "resign")
    assert ended["summary"].endswith("you scored 34.")


def test_a_stuck_game_and_practice_are_reviewed_without_consent(player):
    stuck = player.lose(player.start(deal="24"))
    assert player.post(path(stuck))["game"] == stuck
    practice = player.post(f"/api/games/{stuck['id']}/practice", moves=2)
    assert player.post(path(practice))["game"] == practice


def test_two_decks_get_a_review_that_cannot_be_made_exact(player):
    game = player.play(player.start(deal="3", decks=2), "resign")
    review = player.post(path(game))
    assert (review["code"], len(review["steps"]), review["can_be_exact"]) == ("split", 1, False)
    assert review["expected"] + review["decision_cost"] == pytest.approx(63)
    assert review["best_line_score"] <= 0
    assert "one deck" in refused(player.http.post(f"{path(game)}/exact"), 422)


def test_an_exact_review_reports_progress_while_play_goes_on_and_is_kept(player, reviewed, job):
    start_job(player, reviewed)
    player.play(player.start(), "d hint")
    job.finish.set()
    review = finished_job(player, reviewed)
    assert review["exact"] and not review["can_be_exact"]
    assert player.post(path(reviewed)) == review


@pytest.mark.both_databases
def test_an_exact_review_needs_no_estimate_first(player, hosted, job, monkeypatch):
    game = player.play(player.start(deal="2"), "3")
    exact = f"{path(game)}/exact"
    assert "mark_helped" in refused(player.http.post(exact), 422)
    with monkeypatch.context() as patch:
        patch.delattr(hosted.site, "pool")  # An estimate would need it.
        assert player.post(exact, mark_helped=True)["progress"] is not None
    assert player.read(game)["helped"]
    assert "not been reviewed" in refused(player.http.get(path(game)), 404)

    estimate = player.post(path(game))
    assert not estimate["exact"] and estimate["progress"] is not None
    job.finish.set()
    assert finished_job(player, game)["exact"]
    assert player.get(exact) == player.get(path(game))


def test_a_refused_review_does_not_count_as_help(player, hosted, monkeypatch):
    game = player.play(player.start(deal="2"), "3")
    monkeypatch.setattr(hosted.site.new_bytes, "allows", lambda _, size: size < 100)
    monkeypatch.setattr(hosted.site.exact_reviews, "most", 0)
    for address in path(game), f"{path(game)}/exact":
        refused(player.http.post(address, json={"mark_helped": True}), 429)
    assert player.read(game) == game


def test_the_real_sweep_gives_a_review_that_adds_up(player, resigned, monkeypatch):
    def ending(start, _, **how):
        """An ending in place of the whole deal, so that it takes a moment."""
        return engine.review(start.play("d " * 10), ["d", "d"], **how)

    monkeypatch.setattr(findings, "review", ending)
    player.post(f"{path(resigned)}/exact")
    found = finished_job(player, resigned)
    assert (found["exact"], found["failure"]) == (True, None)
    parts = found["expected"] + found["luck"] + found["decision_cost"]
    assert parts == pytest.approx(found["score"], abs=0.01)


@pytest.mark.both_databases
def test_cancelling_stops_the_work_and_keeps_the_estimate(player, reviewed, job):
    start_job(player, reviewed)
    review = player.http.delete(f"{path(reviewed)}/exact").json()
    assert job.ended.wait(GIVE_UP_SECONDS)
    assert (review["progress"], review["exact"], review["can_be_exact"]) == (None, False, True)
    assert player.get(path(reviewed)) == review


def test_a_review_starts_again_before_its_cancelled_job_has_noticed(player, resigned, job):
    other = player.play(player.start(deal="24"), "resign")
    job.seconds_between_reports = GIVE_UP_SECONDS
    start_job(player, resigned)
    assert player.http.delete(f"{path(resigned)}/exact").json()["progress"] is None
    start_job(player, resigned)
    assert "busy" in refused(player.http.post(f"{path(other)}/exact"), 429)
    job.finish.set()
    assert finished_job(player, resigned)["exact"]


def test_a_review_that_does_not_fit_in_memory_says_so(player, resigned, job):
    job.error = NotEnoughMemoryError("Exact odds need 3 GB")
    start_job(player, resigned)
    job.finish.set()
    assert finished_job(player, resigned)["failure_code"] == "no_memory"


@pytest.mark.both_databases
def test_a_job_that_died_can_be_started_again(player, reviewed, hosted, monkeypatch):
    monkeypatch.setattr(exact_jobs, "_run", lambda *_: None)
    assert player.post(f"{path(reviewed)}/exact")["progress"] == 0
    hosted.clock.advance(JOB_TIMEOUT)
    review = player.get(path(reviewed))
    assert (review["progress"], review["failure_code"]) == (None, "interrupted")
    assert "restart" in review["failure"]
    assert player.post(f"{path(reviewed)}/exact")["progress"] == 0


def test_stopping_the_server_stops_a_job(database_url, job):
    with running_site(database_url) as site:
        player = site.visit()
        game = player.play(player.start(), "resign")
        start_job(player, game)
    assert job.ended.is_set()


def test_exact_reviews_can_be_off(database_url):
    with running_site(database_url, exact_reviews=False) as site:
        player = site.visit()
        game = player.play(player.start(), "resign")
        assert not player.post(path(game))["can_be_exact"]
        assert "turned off" in refused(player.http.post(f"{path(game)}/exact"), 403)
