import pytest

from golf_solitaire.web.sync.exchange import MAX_FAMILIES
from tests.support.players import refused
from tests.support.sites import running_site


class Device:
    def __init__(self, browser):
        self.browser = browser
        self.player, self.cursor = browser.post("/api/sync")["player"], 0

    def sync(self, *families, **more):
        answer = self.browser.post(
            "/api/sync", player=self.player, cursor=self.cursor, families=families, **more
        )
        self.cursor = answer["cursor"]
        return answer


@pytest.fixture
def entry(hosted):
    """Deal 2, as a device would send it."""
    other = hosted.visit()
    other.start(deal="2")
    game = other.export()["games"][0]
    return lambda name, log: {"id": name, "rounds": [], "games": [game | {"id": name, "log": log}]}


def logs(answer):
    return sorted(game["log"] for family in answer["families"] for game in family["games"])


@pytest.mark.both_databases
def test_what_one_device_sends_reaches_the_routes_and_the_other_device(player, hosted, entry):
    laptop, browser = Device(player), hosted.visit()
    assert laptop.sync(entry("a", "3@5 d@9"))["families"] == []  # no echo
    assert player.get("/api/games/a")["moves"] == "3 d"
    browser.post("/api/recover", **player.post("/api/recovery-code"))
    phone = Device(browser)
    assert logs(phone.sync()) == ["3@5 d@9"]
    assert phone.sync()["families"] == []

    player.play(player.get("/api/games/a"), "2")
    player.post("/api/rounds")
    assert [len(one.sync()["families"]) for one in (laptop, phone)] == [2, 2]


def test_the_openapi_document_has_every_field_of_a_sync(player, entry):
    device = Device(player)
    device.sync(entry("a", "3@5 d@9"))
    answer, document = device.sync(entry("a", "3@5")), player.get("/openapi.json")

    def fields(schema, *path):
        schema = schema.get("items") or schema.get("anyOf", [schema])[0]
        name = schema.get("$ref", "").rpartition("/")[2]
        found = document["components"]["schemas"].get(name, schema)["properties"]
        return fields(found[path[0]], *path[1:]) if path else found.keys()

    route = document["paths"]["/api/sync"]["post"]
    for body, family in (
        (route["requestBody"], entry("a", "")),
        (route["responses"]["200"], answer["families"][0]),
    ):
        schema = body["content"]["application/json"]["schema"]
        assert fields(schema, "families") == family.keys()
        assert fields(schema, "families", "games") >= family["games"][0].keys()


def test_sending_again_changes_nothing(player, entry):
    device = Device(player)
    first, before = device.sync(entry("a", "3@5")), player.export()
    assert device.sync(entry("a", "3@5"))["cursor"] == first["cursor"]
    assert player.export() == before


@pytest.mark.both_databases
def test_a_device_that_is_behind_or_has_parted_gets_the_whole_family(player, entry):
    device = Device(player)
    device.sync(entry("a", "3@5 d@9"))
    assert logs(device.sync(entry("a", "3@5"))) == ["3@5 d@9"]
    assert logs(device.sync(entry("a", "d@7"))) == ["3@5 d@9", "d@7"]


def test_a_bad_game_is_refused_by_itself_and_no_score_is_believed(player, entry):
    boast = entry("c", "d@1")
    boast["games"][0]["best"] = -16
    misfiled = entry("d", "") | {"id": "e"}
    answer = Device(player).sync(entry("a", "3@1 3@2"), entry("b", "3@1"), boast, misfiled, {})
    assert {name: one["code"] for name, one in answer["refused"].items()} == {
        "a": "bad_game",
        "c": "malformed",
        "e": "wrong_family",
        "None": "malformed",
    }
    assert answer["refused"]["a"]["args"]["cause"]["code"] == "does_not_fit"
    assert [game["id"] for game in player.export()["games"]] == ["b"]


def test_a_stored_game_vouches_for_no_other_cards_or_moves(player, entry):
    device = Device(player)
    device.sync(entry("a", "3@5"))
    for change in {"deal": "3"}, {"log": "3@5 3@6"}, {"log": "3@5 d@1"}:
        forged = entry("a", "3@5")
        forged["games"][0] |= change
        assert device.sync(forged)["refused"]["a"]["code"] == "bad_game"
    assert device.sync(entry("b", "d@1"), entry("b", "3@1"))["refused"]["b"]["code"] == "twice"


@pytest.mark.slow
@pytest.mark.both_databases
def test_a_long_history_comes_in_pages(player, entry):
    sender, names = Device(player), [f"g{number}" for number in range(5 * MAX_FAMILIES)]
    for start in range(0, len(names), MAX_FAMILIES):
        sender.sync(*(entry(name, "d@1") for name in names[start : start + MAX_FAMILIES]))
    device = Device(player)
    pages = [device.sync() for _ in range(3)]
    assert [page["more"] for page in pages] == [True, True, False]
    assert sorted(one["id"] for page in pages for one in page["families"]) == sorted(names)


def test_too_much_at_once_is_refused(player, entry):
    many = {"families": [entry("a", "")] * (MAX_FAMILIES + 1)}
    assert "at most 100" in refused(player.http.post("/api/sync", json=many), 413)
    assert "2048 KB" in refused(player.http.post("/api/sync", content=b" " * 2**22), 413)


@pytest.mark.both_databases
def test_the_later_setting_wins_field_by_field(player, hosted):
    player.choose(theme="dark", rules="wrap")
    now, device = hosted.clock(), Device(player)
    chosen = {"theme": [now - 1, "light"], "rules": [now + 1, "queens"], "decks": [now, 7]}
    answer = device.sync(settings=chosen | {"from_a_later_release": [now, True]})
    assert answer["settings"] == {"theme": [now, "dark"], "rules": [now + 1, "queens"]}
    assert player.choose(rules="classic")["rules"] == "classic"
    assert device.sync(settings=chosen)["settings"]["rules"] == [now + 2, "classic"]


@pytest.mark.parametrize("hosted_site", [True, False])
@pytest.mark.both_databases
def test_another_device_cannot_bring_erased_games_back(database_url, entry, hosted_site):
    with running_site(database_url, hosted=hosted_site) as site:
        device = Device(site.visit())
        device.sync(entry("a", "d@1"))
        site.visit(cookies=dict(device.browser.http.cookies)).http.delete("/api/player")
        for _ in range(2):
            answer = device.sync(entry("a", "d@1"))
            assert (answer["state"], answer["is_new"]) == ("erased", True)
        assert answer["player"] != device.player
        assert device.browser.export()["games"] == []


def test_checking_a_code_names_its_owner_and_changes_nothing(player, hosted):
    owner, code = Device(player).player, player.post("/api/recovery-code")
    stranger = hosted.visit()
    assert player.post("/api/recover/check", **code) == {"is_you": True, "player": owner}
    assert stranger.post("/api/recover/check", **code) == {"is_you": False, "player": owner}
    assert not stranger.http.cookies
    wrong = stranger.http.post("/api/recover/check", json={"code": "nonsense"})
    assert refused(wrong, 404) == "No player has that recovery code"


def test_games_go_to_no_other_player(player, hosted, entry):
    device = Device(player)
    device.browser = hosted.visit()
    assert device.sync(entry("a", "d@1"))["state"] == "stranger"
    assert player.export()["games"] == device.browser.export()["games"] == []
