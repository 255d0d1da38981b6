"""The table of courses is what its script works out."""

import json
import re
from hashlib import sha256

import pytest

from golf_solitaire.engine.grades import GRADES, grade
from golf_solitaire.game.deals import deal
from golf_solitaire.game.rules import Rules
from scripts import write_courses as script

pytestmark = pytest.mark.slow

TEXT = script.TARGET.read_text("utf-8")
TABLE = {
    Rules(rules): [script.Course(**course) for course in courses]
    for rules, courses in json.loads(re.search(r"= (\{.*\});", TEXT, re.S)[1]).items()
}
DEALS = [number for courses in TABLE.values() for course in courses for number in course.deals]


def test_the_deals_never_change_and_none_comes_twice():
    assert len(set(DEALS)) == 3 * 9 * 9
    assert sha256(str(DEALS).encode()).hexdigest()[:16] == "3c15b95a20dd5da8"
    assert script.text(TABLE) == TEXT


@pytest.mark.parametrize("rules", Rules)
def test_courses_grow_harder_and_each_medal_asks_for_more(rules):
    courses = TABLE[rules]
    assert [course.grade for course in courses] == ["easy"] * 3 + ["medium"] * 3 + ["hard"] * 3
    assert courses == sorted(courses, key=lambda one: (GRADES.index(one.grade), one.targets[0]))
    for course in courses:
        bronze, silver, gold = course.targets
        assert bronze > silver > gold == sum(course.caddie)


@pytest.mark.parametrize(("rules", "index"), list(zip(Rules, (1, 4, 7), strict=True)))
def test_a_sample_is_worked_out_again(rules, index):
    course = TABLE[rules][index]
    assert script.targets(course.deals, course.caddie, rules) == course.targets
    assert grade(deal(course.deals[index], rules)) == course.grade
    assert script.caddie_score(course.deals[index], rules) == course.caddie[index]


def test_a_sample_is_picked_again():
    assert script.pick("easy", Rules.WRAP) == [course.deals for course in TABLE[Rules.WRAP][:3]]
