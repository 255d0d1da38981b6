import subprocess
import sys
import threading
from contextlib import ExitStack, closing

import pytest
from distributed import Client, LocalCluster

from golf_solitaire import GolfError, PlayerError, Rules, study
from golf_solitaire.study import workers
from golf_solitaire.study.job import Player
from golf_solitaire.study.plan import Plan
from golf_solitaire.study.players import PLAYERS
from golf_solitaire.study.workers import on_cluster, on_threads
from tests.support.waiting import GIVE_UP_SECONDS, until


def results(batches):
    return [(batch.deals, batch.outcomes) for batch in batches]


def plan_for(monkeypatch, play):
    monkeypatch.setitem(PLAYERS, "tested", Player(play, batch={1: 1}))
    return Plan.of(range(1, 10**20), [Rules.CLASSIC], ["tested"])


def test_only_a_few_batches_are_in_hand_however_long_the_range(monkeypatch):
    played = []
    plan = plan_for(monkeypatch, lambda job: played.append(job.deals) or [(1, 0)])
    with closing(on_threads(plan, skip=5, jobs=2)) as batches:
        assert [next(batches).deals.start for _ in range(100)] == list(range(6, 106))
    assert len(played) <= 100 + 2 * workers.BATCHES_PER_THREAD


def test_closing_stops_a_deal_in_progress(monkeypatch):
    busy, gave_up = threading.Event(), []

    def play(job):
        if job.deals.start > 1:
            busy.set()
            try:
                until(lambda: job.progress(0.5), "the study to stop")
            except TimeoutError:
                gave_up.append(job)
        return [(1, 0)]

    with closing(on_threads(plan_for(monkeypatch, play), skip=0, jobs=1)) as batches:
        next(batches)
        assert busy.wait(GIVE_UP_SECONDS)
    assert not gave_up


@pytest.fixture
def cluster():
    """A scheduler on loopback, with no workers."""
    options = {"host": "127.0.0.1", "scheduler_port": 0, "dashboard_address": None}
    http = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=0, scheduler_kwargs=http, **options) as running:
        yield running


def start_worker(stack, address, folder, threads=1):
    command = [sys.executable, "-m", "distributed.cli.dask_worker", address, "--no-nanny"]
    command += ["--nthreads", str(threads), "--host", "127.0.0.1", "--local-directory", folder]
    command += ["--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    worker = stack.enter_context(subprocess.Popen(command))
    stack.callback(worker.kill)
    return worker


def test_a_cluster_survives_a_killed_worker_and_reports_a_lost_scheduler(
    cluster, tmp_path, monkeypatch
):
    plan = Plan.of(range(1, 6001), [Rules.CLASSIC], ["solver", "simple"])
    expected = results(on_threads(plan, 0, 1))
    address = cluster.scheduler_address
    with ExitStack() as stack:
        doomed, _ = (start_worker(stack, address, tmp_path) for _ in range(2))
        with Client(address) as client:
            client.wait_for_workers(2, timeout=GIVE_UP_SECONDS)

        batches = on_cluster(plan, 0, address, pytest.fail)
        early = [next(batches) for _ in range(3)]
        assert all(
            worker.processing or worker.has_what
            for worker in list(cluster.scheduler.workers.values())
        )
        doomed.kill()
        assert results([*early, *batches]) == expected

        monkeypatch.setattr(workers, "CONNECT_SECONDS", 2)
        batches = on_cluster(plan, 0, address, pytest.fail)
        next(batches)
        cluster.close()
        with pytest.raises(GolfError, match="The cluster failed"):
            list(batches)


DICE = """
import os, random

def choose(seen):
    os.sched_yield()  # Lets other threads run in the middle of a game.
    return random.choice(seen.legal_moves)
"""


def test_a_cluster_is_sent_its_players_and_repeats_their_random_moves(
    cluster, tmp_path, monkeypatch
):
    (tmp_path / "clustered.py").write_text(DICE)
    address, chosen = cluster.scheduler_address, ["clustered:choose", lambda seen: "d"]
    with ExitStack() as stack:
        start_worker(stack, address, tmp_path / "worker", threads=2)
        monkeypatch.chdir(tmp_path)
        monkeypatch.syspath_prepend(tmp_path)
        stack.callback(sys.modules.pop, "clustered", None)
        rows = study(range(1, 99), chosen[:1], scheduler=address)
        assert rows == study(range(1, 99), chosen[:1], jobs=1)
        reviewed = study([2], chosen[:1], regret=True, scheduler=address)
        assert reviewed == study([2], chosen[:1], regret=True, jobs=1)
        with pytest.raises(PlayerError, match="lambda chose 'd'") as stopped:
            study(range(1, 99), chosen, scheduler=address)
    assert stopped.value.moves == ("d",) * 16
