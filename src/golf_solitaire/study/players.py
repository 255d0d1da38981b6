"""The built-in players, as a study runs them: many deals at a time where a kernel can."""

from functools import partial

from golf_solitaire import players
from golf_solitaire.engine.caddie import best_value
from golf_solitaire.engine.goal import Goal
from golf_solitaire.engine.questions import is_native
from golf_solitaire.engine.simple import simple_line
from golf_solitaire.engine.solver import best_score, solve
from golf_solitaire.study.job import Job, Outcomes, Player, finished
from golf_solitaire.study.own import Choose


def _can_deal_natively(job: Job) -> bool:
    return job.is_numbered and is_native()


def _solver(job: Job) -> Outcomes:
    if job.layout.decks == 2:
        return finished([solve(job.opening(number)).score for number in job.deals])
    if not _can_deal_natively(job):
        return finished([best_score(job.opening(number)) for number in job.deals])
    from golf_solitaire.engine.native.ranges import best_scores, openings

    return finished(best_scores(openings(job.deals, job.rules, 1, job.layout, job.start)))


def _move_by_move(job: Job, choose: Choose) -> Outcomes:
    games = (job.play(number, lambda position, _: choose(position.visible)) for number in job.deals)
    return list(map(job.outcome, games))


def _simple(job: Job) -> Outcomes:
    if job.regret:
        return _move_by_move(job, players.simple)
    if not _can_deal_natively(job):
        starts = map(job.opening, job.deals)
        return finished([start.play(simple_line(start)).score for start in starts])
    from golf_solitaire.engine.native.ranges import openings, simple_scores

    return finished(
        simple_scores(openings(job.deals, job.rules, job.layout.decks, job.layout, job.start))
    )


def _tips(job: Job) -> Outcomes:
    if job.regret or not _can_deal_natively(job):
        return _move_by_move(job, players.tips)
    from golf_solitaire.engine.native.ranges import openings
    from golf_solitaire.study import habits

    dealt = openings(job.deals, job.rules, job.layout.decks, job.layout, job.start)
    return finished(habits.scores(dealt, habits.tips).tolist())


def _caddie(job: Job) -> Outcomes:
    return _move_by_move(job, partial(players.caddie, goal=job.goal))


def _optimal(job: Job) -> Outcomes:
    """The lowest expected score and the highest chance, each from playing for that goal alone."""

    def best(number: int, goal: Goal) -> float:
        if (start := job.opening(number)).is_over:
            return start.is_won if goal is Goal.WIN else start.score
        # The study's own threads already fill the cores.
        return best_value(start.visible, goal, job.progress)

    regret = (0,) * job.regret
    return [(best(number, Goal.SCORE), best(number, Goal.WIN), *regret) for number in job.deals]


PLAYERS = {
    "solver": Player(_solver, batch={1: 250, 2: 1}),
    "simple": Player(_simple, batch={1: 2000, 2: 500}),
    "tips": Player(_tips, batch={1: 2000, 2: 100}),
    "caddie": Player(_caddie, batch={1: 1, 2: 1}),
    "optimal": Player(_optimal, batch={1: 1}, plays_house_layouts=False),
}
