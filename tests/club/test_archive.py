import json
from dataclasses import replace
from datetime import date

import pytest

from golf_solitaire.club.history import archive
from golf_solitaire.club.history.family import copies_of
from golf_solitaire.club.play.daily import new_daily
from golf_solitaire.club.play.game import MAX_ACTIONS
from golf_solitaire.club.play.log import Log
from golf_solitaire.club.play.rounds import Round
from golf_solitaire.club.settings import Settings
from tests.support.clock import NOON, instant
from tests.support.games import casual, played, refusal, terms

CASUAL, TWO_DECKS, DAILY, FIRST_HOLE, SECOND_HOLE = range(5)


@pytest.fixture(scope="module")
def contents():
    nine = Round("nine", terms(), False, tuple(range(1, 10)), 0)
    games = [
        played(casual(2), "3 d hint undo", now=70),
        played(casual(3, "big", decks=2), "d"),
        new_daily("day", date(2025, 3, 10), terms(), 60, instant(NOON)),
        played(nine.tee_off(1, 0), "resign"),
        nine.tee_off(2, 0),
    ]
    return Settings(rules="wrap"), [nine], games


@pytest.fixture
def document(contents):
    return json.loads(archive.write(*contents))


def read(document):
    return archive.read(json.dumps(document).encode())


def test_what_is_written_is_read(contents):
    settings, rounds, games = contents
    assert archive.read(archive.write(*contents)) == (settings, copies_of(rounds, games), [], {})


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le"])
def test_a_file_that_an_editor_saved_again_is_read(document, encoding):
    text = json.dumps(document, indent=2, sort_keys=True).replace("\n", "\r\n")
    assert archive.read(text.encode(encoding)) == read(document)


def test_the_longest_game_imports():
    entries = ["d@99999999999999 undo:001@99999999999999"] * (MAX_ACTIONS // 2)
    game = replace(casual(), log=Log(" ".join(entries))).act("resign", 0)
    assert archive.read(archive.write(Settings(), [], [game])).copies[0].games == (game,)


@pytest.mark.slow
def test_the_densest_export_imports():
    rounds = [Round(f"{n:x}", terms("wrap"), True, tuple(range(1, 10)), 0) for n in range(1000)]
    holes = [one.tee_off(1, 0) for one in rounds]
    assert len(archive.read(archive.write(Settings(), rounds, holes)).copies) == 1000


@pytest.mark.parametrize(
    ("game", "change", "cause"),
    [
        (CASUAL, {"log": "3@0 3@0"}, r"Game 1 \(game\): Only .* goes on"),
        (CASUAL, {"log": "hint@0 d@0 " * 7}, "hints are used"),
        (CASUAL, {"log": "resign@0 d@0"}, "it was resigned"),
        (CASUAL, {"log": "d@5 d@4"}, "run backwards"),
        (CASUAL, {"log": "d"}, "not a log entry"),
        (CASUAL, {"log": "d@0 undo@0 " * MAX_ACTIONS}, "more than 5000 actions"),
        (CASUAL, {"deal": "3"}, "not those of deal 3"),
        (CASUAL, {"deal": "0"}, "not a deal"),
        (CASUAL, {"cards": "AS " * 52}, "not those of deal 2"),
        (CASUAL, {"score": -16}, "games.0.score"),
        (CASUAL, {"rules": "spider"}, "games.0.rules"),
        (CASUAL, {"id": "<script>"}, "games.0.id"),
        (CASUAL, {"id": "big"}, "appears twice"),
        (CASUAL, {"id": "nine-3"}, "only a hole of a round"),
        (CASUAL, {"started_at": 10**15}, "games.0.started_at"),
        (CASUAL, {"kind": "daily"}, "kind and day disagree"),
        (TWO_DECKS, {"lines": []}, "lines and decks disagree"),
        (TWO_DECKS, {"lines": ["d"]}, "stops before the end"),
        (DAILY, {"day": "2025-03-09"}, "not the deal of 2025-03-09"),
        (DAILY, {"started_at": 0}, "has not begun"),
        (DAILY, {"utc_offset": 900}, "games.2.utc_offset"),
        (FIRST_HOLE, {"log": ""}, "follows a missing or unfinished hole"),
        (FIRST_HOLE, {"round_id": "other"}, "its round is not in the file"),
        (SECOND_HOLE, {"hole_number": 3}, "not hole 3 of its round"),
        (SECOND_HOLE, {"scoring": "points"}, "not hole 2 of its round"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_game_that_was_tampered_with_is_refused(document, game, change, cause):
    document["games"][game] |= change
    with refusal(cause):
        read(document)


def test_a_round_needs_its_first_hole_and_nine_deals(document):
    with refusal("first hole is missing"):
        read(document | {"games": []})
    document["rounds"][0]["deals"][8] = "1"
    with refusal("9 different deals"):
        read(document)


HEAD = b'{"format":"golf-solitaire","version":1,'


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b" \n", "is empty"),
        (HEAD, "not valid JSON"),
        (b"\xff\xfe\xfd", "not an export"),
        (b"[]", "not an export"),
        (b'{"format":"golf-solitaire","version":4,"new":1}', "newer release"),
        (b"[" * 9000, "nested too deeply|not valid JSON"),
        (HEAD + b'"games":[' + b"[]," * 10**6 + b"[]]}", "not an export"),
        (HEAD + b'"games":[' + b"1," * 10**6 + b"1]}", "not an export"),
        (HEAD + b"".join(b'"%020d":1,' % n for n in range(200)) + b'"games":[]}', "not an export"),
    ],
    ids=lambda value: repr(value[-20:]),
)
def test_a_file_that_is_no_export_is_refused(data, cause):
    with refusal(cause):
        archive.read(data)
