"""The table of courses, from which players' medals are worked out."""

import json
import re
from hashlib import sha256

import pytest

from golf_solitaire.engine.grades import GRADES, grade
from golf_solitaire.game.deals import deal
from golf_solitaire.game.rules import Rules
from golf_solitaire.web.site.bundle import FOLDER

TEXT = (FOLDER / "js" / "club" / "play" / "course-table.js").read_text("utf-8")
TABLE = json.loads(re.search(r"= (\{.*\});", TEXT, re.S)[1])


def every(field):
    return [number for rules in Rules for course in TABLE[rules] for number in course[field]]


@pytest.mark.parametrize(
    ("field", "digest"), [("deals", "3c15b95a20dd5da8"), ("targets", "112dd5cef41e0857")]
)
def test_deals_and_targets_never_change(field, digest):
    assert sha256(str(every(field)).encode()).hexdigest()[:16] == digest


def test_no_deal_comes_twice():
    assert len(set(every("deals"))) == 3 * 9 * 9


@pytest.mark.parametrize("rules", Rules)
def test_courses_grow_harder_and_each_medal_asks_for_more(rules):
    courses = TABLE[rules]
    assert [course["grade"] for course in courses] == ["easy"] * 3 + ["medium"] * 3 + ["hard"] * 3
    ranks = [(GRADES.index(course["grade"]), course["targets"][0]) for course in courses]
    assert ranks == sorted(ranks)
    for course in courses:
        bronze, silver, gold = course["targets"]
        assert bronze > silver > gold


@pytest.mark.parametrize("rules", Rules)
def test_a_hole_of_each_course_has_its_grade(rules):
    for hole, course in enumerate(TABLE[rules]):
        assert grade(deal(course["deals"][hole], rules)) == course["grade"]
