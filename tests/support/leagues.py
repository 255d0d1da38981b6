"""Friends in a league, and a look at the stock that only a test gets."""

from contextlib import closing

from sqlalchemy import select

from golf_solitaire.engine.solver import solve
from golf_solitaire.game.deals import lay_out
from golf_solitaire.game.position import Position
from golf_solitaire.game.rules import Rules
from golf_solitaire.store.db.database import Database
from golf_solitaire.store.leagues.tables import holes, plays
from tests.support.players import Json, Player


class Friend:
    def __init__(self, player: Player, league: Json) -> None:
        self.player, self.http, self.id = player, player.http, league["me"]
        self.path, self.invite = f"/api/leagues/{league['id']}", league["invite"]

    @classmethod
    def founding(cls, player: Player, nickname: str = "Ann", **more: str) -> "Friend":
        fields = {"name": "Office", "nickname": nickname} | more
        return cls(player, player.post("/api/leagues", **fields))

    def invites(self, player: Player, nickname: str) -> "Friend":
        joined = player.post("/api/leagues/join", invite=self.invite, nickname=nickname)
        return Friend(player, joined)

    def league(self, **query: object) -> Json:
        return self.player.get(self.path, **query)

    def totals(self, **query: object) -> dict[str, int]:
        return {row["nickname"]: row["total"] for row in self.league(**query)["standings"]}

    def plays(self, actions: str = "") -> Json:
        return self.player.play(self.player.post(f"{self.path}/today"), actions)


def sealed_start(database_url: str, game_id: str) -> Position:
    query = select(holes.c.cards, holes.c.rules).join(plays).where(plays.c.id == game_id)
    with closing(Database(database_url)) as database, database.read() as connection:
        cards, rules = connection.execute(query).one()
    return lay_out(cards.split(), Rules(rules))


def winning_line(start: Position) -> str:
    return " ".join(solve(start).moves)


def line_to(start: Position, score: int) -> str:
    """The start of the winning line, as far as leaving `score` cards."""
    moves = solve(start).moves
    return next(" ".join(moves[:n]) for n in range(60) if start.play(moves[:n]).score == score)
