import re
from hashlib import sha256

import pytest
from sqlalchemy import select

from golf_solitaire.store.db import tables
from golf_solitaire.web.http.identity import COOKIE
from tests.support.clock import DAY
from tests.support.players import refused
from tests.support.sites import running_site

# What each route that takes a body needs, to get as far as the player's data.
BODIES = {
    "/api/games": {"deal": "24", "resume": True},
    "/api/games/{game_id}/actions": {"action": "d", "version": 2},
    "/api/games/{game_id}/review": {"mark_helped": True},
    "/api/rounds": {"resume": True},
    "/api/rounds/{round_id}/holes": {"hole": 1},
    "/api/sync": {},
    "/api/leagues": {"name": "Mine", "nickname": "Eve"},
    "/api/leagues/invitation": {"invite": "0"},
    "/api/leagues/join": {"invite": "0", "nickname": "Eve"},
    "/api/leagues/{league_id}/nickname": {"nickname": "Eve"},
    "/api/settings": {"theme": "light"},
    "/api/recover": {"code": "0000-0000-0000-0000-0000"},
    "/api/recover/check": {"code": "0000-0000-0000-0000-0000"},
    "/api/import": {"format": "golf-solitaire", "version": 1, "settings": {}}
    | {"rounds": [], "games": []},
}


def routes(player):
    """Every route there is, so that a new one cannot be forgotten."""
    paths = player.get("/openapi.json")["paths"]
    found = [(method.upper(), path) for path, methods in paths.items() for method in methods]
    assert len(found) > 20
    return found


def stored(hosted, table):
    with hosted.site.database.read() as connection:
        return connection.execute(select(table)).all()


@pytest.mark.parametrize("intruder", ["another player", "no cookie", "a made-up cookie"])
def test_no_route_reads_or_changes_another_players_data(hosted, intruder):
    owner = hosted.visit()
    owner.choose(theme="dark")
    daily = owner.play(owner.start(daily="2025-03-10"), "d resign")
    card = owner.post("/api/rounds")
    game = owner.play(owner.start(deal="24"), "d")
    owner.post(f"/api/games/{game['id']}/review", mark_helped=True)
    code = owner.post("/api/recovery-code")["code"]
    league = owner.post("/api/leagues", name="Office", nickname="Ann")
    of_league = {"league_id": league["id"], "member_id": league["me"], "day": league["today"]}

    def owners_view():
        review = owner.get(f"/api/games/{game['id']}/review")
        return owner.export(), review, owner.get(f"/api/leagues/{league['id']}")

    before = owners_view()
    for method, path in routes(owner):
        other = hosted.visit()
        if intruder == "another player":
            other.choose(sounds=True)
        elif intruder == "a made-up cookie":
            other.http.cookies.set(COOKIE, sha256(owner.http.cookies[COOKIE].encode()).hexdigest())
        address = path.format(game_id=game["id"], round_id=card["id"], **of_league)
        body = None if method == "GET" else BODIES.get(path)
        response = other.http.request(method, address, json=body)

        where = f"{method} {path}: {response.text}"
        if address != path:
            assert "no such" in refused(response, 404), where
        else:
            needs_a_secret = path.endswith(("/recover", "/recover/check", "/invitation", "/join"))
            assert response.is_success or needs_a_secret, where
        for private in game["id"], daily["id"], card["id"], "Office", '"dark"', '"played"':
            assert private not in response.text, where
    assert owners_view() == before
    assert hosted.visit().post("/api/recover", code=code)["game"]["id"] == game["id"]


def test_no_route_takes_a_write_from_another_origin(player):
    for method, path in routes(player):
        if method != "GET":
            response = player.http.request(method, path, headers={"Origin": "https://other.test"})
            assert "another origin" in refused(response, 403)


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Origin": "http://localhost"}, 200),
        ({"Origin": "https://golf.test", "Sec-Fetch-Site": "same-origin"}, 200),
        ({"Origin": "null"}, 403),
        ({"Origin": "http://localhost.other.test"}, 403),
        ({"Sec-Fetch-Site": "same-site"}, 403),
        ({"Sec-Fetch-Site": "cross-site", "Origin": "http://localhost"}, 403),
    ],
)
def test_which_origins_may_write(player, headers, status):
    assert player.http.post("/api/games", headers=headers).status_code == status


@pytest.mark.both_databases
def test_two_players_with_the_same_game_ids_stay_apart(player, hosted):
    card = player.post("/api/rounds")
    game = player.play(player.hole(card, 1), "d resign")
    review = f"/api/games/{game['id']}/review"
    before = player.post(review), player.export()
    twin = hosted.visit()
    twin.import_(player.export())
    refused(twin.http.get(review), 404)
    twin.play(twin.hole(card, 2), "d")
    twin.post(f"/api/rounds/{card['id']}/end")
    twin.http.delete("/api/player").raise_for_status()
    assert (player.get(review), player.export()) == before


def test_the_cookie_is_private_lasts_a_year_and_is_renewed(player):
    first = player.http.post("/api/games").headers["set-cookie"]
    pattern = rf"{COOKIE}=[\w-]{{43}}; Max-Age=31536000; Path=/; HttpOnly; SameSite=Lax"
    assert re.fullmatch(pattern, first)
    assert player.http.get("/api/records").headers["set-cookie"] == first


def test_the_cookie_is_secure_behind_https(hosted):
    direct = hosted.visit("https://localhost").http.post("/api/games")
    proxied = hosted.visit().http.post("/api/games", headers={"Origin": "https://localhost"})
    assert all(one.headers["set-cookie"].endswith("; Secure") for one in (direct, proxied))


def test_only_hashes_of_secrets_are_stored(player, hosted):
    code = player.post("/api/recovery-code")["code"].replace("-", "")
    rows = str([stored(hosted, table) for table in (tables.players, tables.secrets)])
    for secret in code, player.http.cookies[COOKIE]:
        assert secret not in rows
        assert sha256(secret.encode()).hexdigest() in rows


def test_a_recovery_code_brings_the_player_to_another_device(player, hosted):
    game = player.start()
    old, code = (player.post("/api/recovery-code")["code"] for _ in range(2))
    phone = hosted.visit()
    assert "No player" in refused(phone.http.post("/api/recover", json={"code": old}), 404)
    as_typed = f" {code.lower().replace('-', ' ').replace('0', 'o').replace('1', 'l')}\n"
    assert phone.post("/api/recover", code=as_typed)["game"] == game
    assert phone.play(game, "d") == player.read(game)
    assert phone.http.cookies[COOKIE] != player.http.cookies[COOKIE]


@pytest.mark.both_databases
def test_erasing_leaves_no_row_and_signs_out_every_device(player, hosted):
    before = hosted.rows()
    game = player.play(player.hole(player.post("/api/rounds"), 1), "resign")
    player.post(f"/api/games/{game['id']}/review")
    phone = hosted.visit()
    phone.post("/api/recover", **player.post("/api/recovery-code"))
    assert player.http.delete("/api/player").status_code == 204
    assert not player.http.cookies
    assert phone.get("/api/player")["game"] is None
    assert hosted.rows() == before


def test_looking_around_leaves_no_row(player, hosted):
    before = hosted.rows()
    for method, path in routes(player):
        if method == "GET":
            assert "set-cookie" not in player.http.get(path).headers
    assert hosted.rows() == before


@pytest.mark.both_databases
def test_a_visitor_who_never_plays_is_swept_away_after_a_day(database_url):
    with running_site(database_url) as site:
        keen, idle, back_again = site.visit(), site.visit(), site.visit()
        game = keen.play(keen.start(), "d")
        idle.post("/api/rounds")
        careful = site.visit().post("/api/recovery-code")
        back_again.start()
        site.clock.advance(DAY + 1)
        just_dealt = back_again.start()
        site.site.sweep()
        left = {table: rows for table, rows in site.rows().items() if rows}
        assert left == {"players": 3, "secrets": 4, "games": 3}
        assert (keen.read(game), back_again.read(just_dealt)) == (game, just_dealt)
        idle.play(idle.start(), "d")
        assert site.visit().post("/api/recover", **careful)["has_recovery_code"]


def test_every_answer_carries_a_strict_content_security_policy(player):
    for path in "/", "/api/player", "/api/nothing":
        headers = player.http.get(path).headers
        policy = headers["content-security-policy"]
        assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy
        assert not re.search(r"'unsafe|\*|https?:|data:", policy)
        assert headers["x-content-type-options"] == "nosniff"
    assert player.http.get("/api/export").headers["cache-control"] == "no-store"
