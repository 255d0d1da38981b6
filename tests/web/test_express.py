"""The shortcut for moves must answer just as their route does."""

import pytest

from golf_solitaire.web.routes import games
from tests.support.players import best_line, refused

# FastAPI reads both as JSON. The shortcut leaves the second to it.
SHORTCUT, ROUTE = "application/json", "application/golf+json"


def send(player, game_id, action, version, content_type):
    body, headers = {"action": action, "version": version}, {"Content-Type": content_type}
    return player.http.post(f"/api/games/{game_id}/actions", json=body, headers=headers)


def answers(player, content_type):
    """Everything that is sent back over a game with mistakes in it, but for the game's id."""
    game = player.start(deal="2", rules="wrap")
    responses = [send(player, game["id"], "d", 7, content_type)]
    responses.append(send(player, "another", "d", 0, content_type))
    for action in f"undo 1 9 d undo redo review restart {best_line(2, 'wrap')} d".split():
        version = player.read(game)["version"]
        responses.append(send(player, game["id"], action, version, content_type))
    return [(one.status_code, one.headers, one.text.replace(game["id"], "")) for one in responses]


def test_the_shortcut_and_the_route_give_the_same_answers(player, hosted, monkeypatch):
    by_shortcut = answers(player, SHORTCUT)
    monkeypatch.setattr(hosted.site.moves, "run", None)
    assert answers(player, ROUTE) == by_shortcut
    assert {status for status, _, _ in by_shortcut} == {200, 404, 409, 422}
    assert all("set-cookie" in headers for _, headers, _ in by_shortcut)


def test_a_move_that_is_not_sent_as_json_is_not_played(player):
    game = player.start()
    assert "Content-Type" in refused(send(player, game["id"], "d", 0, "text/plain"), 422)
    assert player.read(game) == game


@pytest.mark.parametrize("content_type", [SHORTCUT, ROUTE])
def test_a_failure_of_the_server_during_a_move_is_json(hosted, monkeypatch, content_type):
    player = hosted.visit(raise_server_exceptions=False)
    game = player.start()
    monkeypatch.setattr(games, "save", lambda *_: 1 / 0)
    assert "server failed" in refused(send(player, game["id"], "d", 0, content_type), 500)
