import pytest

from tests.support.players import refused

ACTIONS = "/api/games/{game}/actions"
JSON = {"Content-Type": "application/json"}

WRITES = [
    ("/api/games", '{"rules": "spider"}', "rules"),
    ("/api/games", '{"rule": "wrap"}', "rule: Extra"),
    ("/api/games", '{"grade": "unwinnable"}', "grade"),
    ("/api/games", '{"grade": "easy", "deal": "2"}', "cannot go with a deal"),
    ("/api/games", '{"grade": "hard", "decks": 2}', "no grade but easy"),
    ("/api/games", '{"decks": 3}', "decks"),
    ("/api/games", '{"decks": true}', "decks"),
    ("/api/games", '{"deal": "0"}', "not a deal"),
    ("/api/games", '{"deal": "100000000000000000000"}', "not a deal"),
    ("/api/games", '{"deal": 2.5}', "not a deal"),
    ("/api/games", '{"deal": "\\ud800"}', "deal"),
    ("/api/games", '{"deal": "1", "daily": "2025-03-10"}', "not both"),
    ("/api/games", '{"daily": "2025-02-30"}', "daily"),
    ("/api/games", '{"daily": "0000-01-01"}', "daily"),
    ("/api/games", '{"daily": 0}', "YYYY-MM-DD"),
    ("/api/games", '{"daily": "2025-03-12"}', "has not begun anywhere"),
    ("/api/games", '{"daily": "2025-03-10", "decks": 2}', "one deck"),
    ("/api/games", '{"utc_offset": 841}', "utc_offset"),
    ("/api/games", '{"utc_offset": NaN}', "utc_offset"),
    ("/api/games", '{"utc_offset": true}', "utc_offset"),
    ("/api/games", '{"winnable_only": "no"}', "winnable_only"),
    ("/api/games", '{"deal": ', "not valid JSON"),
    ("/api/games", "[]", "dictionary"),
    ("/api/games", "[" * 5000, "nested too deeply"),
    (ACTIONS, "", "required"),
    (ACTIONS, '{"action": "d"}', "version"),
    (ACTIONS, '{"action": "d", "version": "0"}', "version"),
    (ACTIONS, '{"action": "d", "version": 1e99}', "version"),
    (ACTIONS, '{"action": "d d", "version": 0}', "not an action"),
    (ACTIONS, '{"action": "\\u0000", "version": 0}', "not an action"),
    ("/api/games/{game}/practice", '{"moves": 1}', "has 0 moves"),
    ("/api/rounds", '{"deals": []}', "9 different deals"),
    ("/api/rounds", '{"deals": [1, 1, 2, 3, 4, 5, 6, 7, 8]}', "9 different deals"),
    ("/api/import", "{}", "not an export"),
]
READS = [
    ("/api/history?limit=0", 422, "limit"),
    ("/api/history?offset=99999999999999999999", 422, "offset"),
    ("/api/daily?month=2025-13", 422, "month"),
    ("/api/daily?utc_offset=east", 422, "utc_offset"),
    ("/api/games/%00", 404, "no such game"),
    ("/api/rounds/%00", 404, "no such round"),
    ("/api/nothing", 404, "Not Found"),
    ("/js/..%2F..%2Fenv.py", 404, "Not Found"),
]


@pytest.mark.parametrize(("path", "body", "cause"), WRITES, ids=lambda text: text[:30])
def test_a_bad_body_is_refused_by_name_and_changes_nothing(player, path, body, cause):
    game = player.start()
    before = player.export()
    response = player.http.post(path.format(game=game["id"]), content=body, headers=JSON)
    assert cause in refused(response, 422)
    assert player.export() == before


@pytest.mark.parametrize(("path", "status", "cause"), READS)
@pytest.mark.both_databases
def test_a_bad_address_is_refused_by_name(player, path, status, cause):
    assert cause in refused(player.http.get(path), status)


def test_a_form_is_told_to_send_json(player):
    assert "Content-Type" in refused(player.http.post("/api/games", data={"deal": "1"}), 422)


def test_a_bad_setting_changes_none(player):
    response = player.http.patch("/api/settings", json={"rules": "wrap", "theme": None})
    assert "theme" in refused(response, 422)
    assert player.get("/api/settings")["rules"] == "classic"


def test_a_large_body_is_refused_whether_or_not_it_says_its_size(player):
    for content in b" " * 20_000, iter([b" " * 20_000]):
        assert "16 KB" in refused(player.http.post("/api/games", content=content), 413)


def test_a_failure_of_the_server_is_json_too_and_gives_nothing_away(hosted, monkeypatch):
    monkeypatch.setattr(hosted.site, "now", lambda: 1 / 0)
    response = hosted.visit(raise_server_exceptions=False).http.get("/api/daily")
    assert refused(response, 500) == "The server failed: its log has the cause"
