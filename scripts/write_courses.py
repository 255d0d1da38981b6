"""Picks the courses' deals, works out their targets, and writes page/js/club/play/course-table.js.

It takes some minutes, and gives the same file on every machine. A player's medals are found by a
course's deals, so how these are picked must never change. tests/page/test_courses.py works out a
sample again, so it fails if a change to the caddie moves a gold target.
"""

import json
import random
from math import ceil
from statistics import fmean
from typing import NamedTuple

from golf_solitaire.club.play.dealer import LAST_RANDOM_DEAL
from golf_solitaire.club.play.rounds import HOLES
from golf_solitaire.club.settings import Level
from golf_solitaire.engine.caddie import caddie_line
from golf_solitaire.engine.grades import find_deal
from golf_solitaire.engine.questions import natively
from golf_solitaire.game.deals import deal
from golf_solitaire.game.position import DRAW
from golf_solitaire.game.rules import Rules
from golf_solitaire.web.site.bundle import FOLDER

TARGET = FOLDER / "js" / "club" / "play" / "course-table.js"
# For each grade, where its three courses begin among POOL deals, ranked from the kindest.
FIRST_PLACE: dict[Level, int] = {"easy": 0, "medium": 9, "hard": 18}
POOL, COURSES_PER_GRADE, TRIES = 45, 3, 50


class Course(NamedTuple):
    grade: Level
    deals: list[int]
    caddie: list[int]  # its score on each hole
    targets: list[int]  # for bronze, silver and gold


def aimless_score(number: int, rules: Rules) -> float:
    """The average of a player who plays any card that fits."""
    chance = random.Random(number)

    def game() -> int:
        position = deal(number, rules)
        while moves := position.legal_moves:
            plays = [move for move in moves if move != DRAW] or [DRAW]
            # Of a generator's methods, only random() is promised to stay the same.
            position = position.play(plays[int(chance.random() * len(plays))])
        return position.score

    return fmean(game() for _ in range(TRIES))


def caddie_score(number: int, rules: Rules) -> int:
    start = deal(number, rules)
    return start.play(caddie_line(start)).score


def targets(deals: list[int], caddie: list[int], rules: Rules) -> list[int]:
    bronze, gold = ceil(sum(aimless_score(number, rules) for number in deals)), sum(caddie)
    return [bronze, ceil((bronze + gold) / 2), gold]


def pick(grade: Level, rules: Rules) -> list[list[int]]:
    """The deals of a grade's courses. No random deal, daily deal or other course has them."""
    stretch = list(Rules).index(rules) * 1_000_000 + list(FIRST_PLACE).index(grade) * 100_000
    number = LAST_RANDOM_DEAL + stretch
    pool = [number := find_deal(grade, rules, 1, number + 1) for _ in range(POOL)]
    ranked = sorted(pool, key=lambda one: aimless_score(one, rules))[FIRST_PLACE[grade] :]
    return [ranked[n * HOLES : (n + 1) * HOLES] for n in range(COURSES_PER_GRADE)]


def courses(rules: Rules) -> list[Course]:
    found = []
    for grade in FIRST_PLACE:
        for deals in pick(grade, rules):
            caddie = [caddie_score(number, rules) for number in deals]
            found.append(Course(grade, deals, caddie, targets(deals, caddie, rules)))
            print(rules, grade, found[-1].targets, flush=True)
    return found


def text(table: dict[Rules, list[Course]]) -> str:
    lines = [
        "// Written by scripts/write_courses.py.",
        "",
        '/** @import {Level, Rules} from "../../facts.js" */',
        "",
        "/** @type {Record<Rules, {grade: Level, deals: number[], caddie: number[], "
        "targets: number[]}[]>} */",
        "// biome-ignore format: a table",
        "export const COURSE_TABLE = {",
        ",\n".join(
            f'  "{rules}": [\n'
            + ",\n".join(f"    {json.dumps(course._asdict())}" for course in its_courses)
            + "\n  ]"
            for rules, its_courses in table.items()
        ),
        "};",
    ]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    with natively():
        TARGET.write_text(text({rules: courses(rules) for rules in Rules}), "utf-8")
