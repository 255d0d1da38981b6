"""The server's copy of a player's progress with drills."""

from functools import reduce
from random import Random

import pytest

from golf_solitaire.club.coach.drills import MAX_DRILLS, Drill, merge_drills
from golf_solitaire.game.cards import DECK
from golf_solitaire.store.player import quota
from tests.page.test_twins import ask
from tests.support.players import refused
from tests.web.test_sync import Device


def drill(number, answered_at=5, step=0):
    """A full layout, in which the 5 of clubs goes on the 4."""
    cards = Random(number).sample([card for card in DECK if card not in ("4C", "5C")], 50)
    piles = [[*cards[:4], "5C"], *(cards[at : at + 5] for at in range(4, 34, 5))]
    position = "/".join(["classic", *map("".join, piles), "4C", "".join(sorted(cards[34:]))])
    return {"position": position, "answered_at": answered_at, "step": step}


BAD = [
    drill(0) | change
    for change in (
        {"step": 5},
        {"step": "1"},
        {"answered_at": -1},
        {"score": 1},
        {"position": "classic"},
        {"position": "classic/5C/5C//////4C/"},
        {"position": "classic/9C///////4C/2D"},
    )
]


@pytest.mark.both_databases
def test_drills_travel_only_when_they_have_changed(player):
    laptop, phone = Device(player), Device(player)
    assert laptop.sync(drills=[drill(1), *BAD])["drills"] == [drill(1)]
    cursor = laptop.cursor
    assert laptop.sync(drills=[drill(1)])["cursor"] == cursor
    assert phone.sync()["drills"] == [drill(1)]
    player.start()
    assert phone.sync()["drills"] == []

    phone.sync(drills=[drill(1, 9, step=1)])
    assert laptop.sync(drills=[drill(1), drill(2, 7)])["drills"] == [drill(2, 7), drill(1, 9, 1)]


@pytest.mark.both_databases
def test_drills_are_bounded_exported_imported_and_erased(player, hosted):
    device, many = Device(player), [drill(n, 10**13 + n) for n in range(MAX_DRILLS + 30)]
    blank = len(player.http.get("/api/export").content)
    device.sync(drills=many[30:])
    device.sync(drills=many[:30])
    assert "drills" in refused(player.http.post("/api/sync", json={"drills": many}), 422)
    file = player.export()
    assert file["drills"] == many[30:]
    assert len(player.http.get("/api/export").content) - blank <= quota.DRILLS

    other = hosted.visit()
    other.post("/api/import", **file)
    assert other.export() == file
    player.http.delete("/api/player")
    assert "drills" not in player.export()


@pytest.mark.parametrize("bad", BAD[-2:])
def test_a_file_with_a_bad_drill_is_refused_by_name(player, bad):
    file = player.export() | {"drills": [drill(1), bad]}
    assert "drills.1.position" in refused(player.http.post("/api/import", json=file), 422)


def test_merging_depends_on_no_order_or_repetition_and_the_page_agrees():
    random = Random(0)
    sides = [
        [drill(random.randrange(300), random.randrange(9), random.randrange(5)) for _ in range(150)]
        for _ in range(4)
    ]
    orders = [random.sample(sides * 2, 8) for _ in range(5)]
    results = [
        list(
            map(dict, reduce(merge_drills, ([Drill(**one) for one in side] for side in order), []))
        )
        for order in orders
    ]
    assert len(results[0]) == MAX_DRILLS and results == [results[0]] * 5

    questions = [["drills", order] for order in orders] + [["drills", [[one]]] for one in BAD]
    assert ask(questions) == results + [{"refused": ["malformed", {"field": "drills"}]}] * len(BAD)
