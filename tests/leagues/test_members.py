from itertools import combinations

import pytest

from golf_solitaire.club.leagues import league as club
from golf_solitaire.club.leagues.names import look_alike
from tests.support.clock import DAY
from tests.support.leagues import Friend
from tests.support.players import refused
from tests.support.sites import running_site
from tests.web.test_races import together

BLANKS = "\ufe0f\ufe00\u034f\u180b\u17b4\u3164\u2800\u00ad\U000e0100\U000e0041"


def join(player, invite, nickname):
    return player.http.post("/api/leagues/join", json={"invite": invite, "nickname": nickname})


def names(friend):
    return [one["nickname"] for one in friend.league()["members"]]


def test_an_invitation_says_what_it_is_to_and_joining_again_changes_nothing(hosted, ann):
    guest = hosted.visit()
    about = {"name": "Office", "rules": "classic", "members": 1, "id": None}
    assert guest.post("/api/leagues/invitation", invite=ann.invite) == about
    bob = ann.invites(guest, "Bob")
    assert ann.invites(guest, "Robert").id == bob.id
    assert names(ann) == ["Ann", "Bob"]
    assert bob.invite is None
    assert guest.post("/api/leagues/invitation", invite=ann.invite)["id"] == ann.league()["id"]
    assert [one["name"] for one in guest.get("/api/leagues")["leagues"]] == ["Office"]


@pytest.mark.both_databases
def test_a_stranger_who_is_refused_does_not_become_a_player(hosted, ann):
    before, response = hosted.rows(), join(hosted.visit(), ann.invite, "Ann")
    assert response.json()["code"] == "nickname_taken"
    assert "set-cookie" not in response.headers and hosted.rows() == before


@pytest.mark.both_databases
def test_to_an_outsider_a_league_is_like_one_that_does_not_exist(hosted, ann):
    game = ann.plays("d")
    hosted.clock.advance(DAY)
    elsewhere = Friend.founding(hosted.visit()).player
    for outsider in hosted.visit(), elsewhere:
        for method, tail, body in [
            ("GET", "", None),
            ("DELETE", "", None),
            ("POST", "/today", None),
            ("POST", "/invite", None),
            ("POST", "/nickname", {"nickname": "Ann"}),
            ("DELETE", f"/members/{ann.id}", None),
            ("GET", "/days/2025-03-10", None),
        ]:
            answers = {
                refused(outsider.http.request(method, path + tail, json=body), 404)
                for path in (ann.path, "/api/leagues/0123456789abcdef", "/api/leagues/%00")
            }
            assert answers == {"You are in no such league"}
        assert refused(outsider.http.get(f"/api/games/{game['id']}"), 404)
        assert refused(outsider.attempt(game, "d"), 404)


@pytest.mark.both_databases
def test_only_the_founder_removes_renews_and_closes(hosted, ann, bob):
    assert "founder" in refused(bob.http.delete(f"{bob.path}/members/{ann.id}"), 403)
    assert "founder" in refused(bob.http.post(f"{bob.path}/invite"), 403)
    assert "founder" in refused(bob.http.delete(bob.path), 403)

    game = bob.plays("d")
    assert ann.http.delete(f"{ann.path}/members/{bob.id}").status_code == 204
    assert "no such member" in refused(ann.http.delete(f"{ann.path}/members/{bob.id}"), 404)
    assert refused(bob.http.get(bob.path), 404) and refused(bob.player.attempt(game, "d"), 404)
    fresh = ann.player.post(f"{ann.path}/invite")["invite"]
    assert "renewed" in refused(join(bob.player, ann.invite, "Bob"), 404)
    assert join(hosted.visit(), fresh, "Cy").is_success

    assert ann.http.delete(ann.path).status_code == 204
    assert ann.player.get("/api/leagues") == {"leagues": []}
    assert refused(join(hosted.visit(), fresh, "Di"), 404)


@pytest.mark.both_databases
def test_whoever_had_a_hole_open_is_told_what_became_of_its_league(hosted, ann, bob):
    def told(player, game):
        answers = player.http.get(f"/api/games/{game['id']}"), player.attempt(game, "d")
        assert all(answer.status_code == 404 for answer in answers)
        return [(answer.json()["code"], answer.json()["args"].get("reason")) for answer in answers]

    own, bobs = ann.plays("d"), bob.plays("d")
    ann.http.delete(f"{ann.path}/members/{bob.id}")
    assert told(bob.player, bobs) == [("no_league", "left")] * 2
    ann.http.delete(ann.path)
    assert told(ann.player, own) == [("no_league", "closed")] * 2
    assert told(bob.player, own) == told(hosted.visit(), own) == [("no_game", None)] * 2


@pytest.mark.both_databases
def test_leaving_and_coming_back_gives_no_second_try(ann, bob):
    game = bob.plays("d d")
    assert bob.http.delete(f"{bob.path}/members/{bob.id}").status_code == 204
    assert list(ann.totals()) == ["Ann"]
    assert ann.invites(bob.player, "Rob").plays() == game


@pytest.mark.both_databases
def test_a_league_outlives_its_founder_but_not_its_last_member(hosted, ann, bob):
    ann.http.delete("/api/player")
    assert (names(bob), bob.league()["invite"]) == (["Bob"], ann.invite)
    bob.http.delete(f"{bob.path}/members/{bob.id}")
    assert refused(join(hosted.visit(), ann.invite, "Cy"), 404)


@pytest.mark.both_databases
def test_erasing_everyone_leaves_nothing(database_url):
    with running_site(database_url) as site:
        ann = Friend.founding(site.visit())
        ann.plays("d")
        site.clock.advance(7 * DAY)
        assert ann.league()["past_weeks"][0]["winners"] == ["Ann"]
        ann.http.delete("/api/player")
        assert refused(join(site.visit(), ann.invite, "Bob"), 404)
        site.site.sweep()
        assert not any(site.rows().values())


@pytest.mark.both_databases
def test_the_sweep_of_idle_visitors_spares_members(hosted, ann, bob):
    hosted.clock.advance(30 * DAY)
    hosted.site.sweep()
    assert names(bob) == ["Ann", "Bob"]


def test_a_second_device_is_the_same_member(hosted, ann):
    game, phone = ann.plays("d"), hosted.visit()
    phone.post("/api/recover", **ann.player.post("/api/recovery-code"))
    assert phone.post(f"{ann.path}/today") == game


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("  Zoe\u0308 \t O'Neil\n", "Zoë O'Neil"),
        ("<b>x</b>'); --", "<b>x</b>'); --"),
        ("さくら 👩‍👩‍👧", "さくら 👩‍👩‍👧"),
        ("\u202eمریم\u202c", "مریم"),
        ("я" * 24, "я" * 24),
    ],
)
@pytest.mark.both_databases
def test_a_name_in_any_script_stays_text(ann, typed, kept):
    ann.player.post(f"{ann.path}/nickname", nickname=typed)
    assert list(ann.totals()) == [kept]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ('"name": "", "nickname": "A"', "name needs 1 to 40"),
        (f'"name": "{"x" * 41}", "nickname": "A"', "name needs 1 to 40"),
        (f'"name": "L", "nickname": "{"x" * 25}"', "nickname needs 1 to 24"),
        ('"name": "L", "nickname": " \\u200b\\u3164"', "nickname needs"),
        ('"name": "L", "nickname": "\\ufe0f"', "nickname needs"),
        ('"name": "L", "nickname": "a\\u0000"', "control characters"),
        ('"name": "L", "nickname": "a\\ud800"', "nickname"),
        ('"name": "L", "nickname": "A", "time_zone": "../UTC"', "not an IANA time zone"),
        ('"name": "L", "nickname": "A", "rules": "spider"', "rules"),
    ],
)
def test_a_bad_founding_is_refused_by_name_and_stores_nothing(hosted, fields, cause):
    before, json = hosted.rows(), {"Content-Type": "application/json"}
    response = hosted.visit().http.post("/api/leagues", content=f"{{{fields}}}", headers=json)
    assert cause in refused(response, 422)
    assert hosted.rows() == before


@pytest.mark.parametrize(
    ("name", "twins"),
    [
        ("Ann", ["ann", "A\u200bnn ", *(f"Ann{blank}" for blank in BLANKS)]),
        ("Ann", ["\uff21nn", "\U0001d400nn", "\u24b6nn"]),  # wide, bold and circled
        ("Ann", ["\u0410nn", "\u0391NN", "\u0430nn", "A\u0578n"]),  # Cyrillic, Greek, Armenian
        ("Bill", ["BiII", "Bi11", "BILL", "Bil\u05d5"]),
        ("Zo\xeb", ["Zoe\u034f\u0308", "Z0\u0451"]),
        ("\u30ab", ["\u529b", "\uff76"]),  # katakana, a kanji, and half width
    ],
)
def test_names_that_look_the_same_are_the_same(name, twins):
    assert [twin for twin in twins if not look_alike(name, twin)] == []


def test_names_that_a_reader_tells_apart_are_not():
    names = ["Ann", "Anna", "Änn", "Ali", "All", "Анна", "さくら", "さぐら", "مریم", "👩", "👨"]
    assert [pair for pair in combinations(names, 2) if look_alike(*pair)] == []


def test_members_who_were_let_in_with_one_look_keep_their_places(hosted, ann, monkeypatch):
    with monkeypatch.context() as earlier_release:
        earlier_release.setattr(club, "look_alike", lambda *_: False)
        twin = ann.invites(hosted.visit(), "Ann\ufe0f")
    assert list(twin.totals()) == ["Ann", "Ann\ufe0f"]
    assert names(ann.invites(hosted.visit(), "Cy"))[-1] == "Cy"


@pytest.mark.both_databases
def test_nicknames_can_be_told_apart(hosted, ann, bob):
    lookalike = "Ann\ufe0f"
    assert "already" in refused(join(hosted.visit(), ann.invite, lookalike), 422)
    assert refused(bob.http.post(f"{bob.path}/nickname", json={"nickname": lookalike}), 422)
    ann.player.post(f"{ann.path}/nickname", nickname=lookalike)


@pytest.mark.both_databases
def test_racing_guests_cannot_overfill_a_league_or_share_a_name(hosted, ann, monkeypatch):
    twins = together(*[lambda: join(hosted.visit(), ann.invite, "Bob")] * 6)
    assert sorted(one.status_code for one in twins) == [200] + [422] * 5
    monkeypatch.setattr(club, "MAX_MEMBERS", 4)
    crowd = together(*[lambda n=n: join(hosted.visit(), ann.invite, f"No. {n}") for n in range(6)])
    turned_away = [refused(one, 422) for one in crowd if not one.is_success]
    assert turned_away == ["A league has at most 4 members"] * 4


@pytest.mark.both_databases
def test_racing_foundings_stop_at_the_limit_of_leagues(ann):
    fields = {"name": "More", "nickname": "Ann"}
    answers = together(*[lambda: ann.http.post("/api/leagues", json=fields)] * 12)
    assert len(ann.player.get("/api/leagues")["leagues"]) == club.MAX_LEAGUES
    assert all("at most 10 leagues" in refused(one, 422) for one in answers if not one.is_success)


def test_the_local_game_has_no_leagues(tmp_path):
    with running_site(f"sqlite:///{tmp_path / 'golf.db'}", hosted=False) as site:
        assert "no leagues" in refused(site.visit().http.get("/api/leagues"), 404)
