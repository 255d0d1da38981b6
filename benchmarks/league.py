"""What a member of a full league waits for, at the end of a week in which everyone played.

Usage: python -m benchmarks.league
"""

from contextlib import closing
from dataclasses import replace
from datetime import timedelta
from functools import partial
from random import Random

from sqlalchemy import update

from benchmarks.hosting import DATABASES, warm_server
from benchmarks.server import Stopwatch
from golf_solitaire.club.leagues.hole import seal
from golf_solitaire.club.leagues.league import MAX_MEMBERS, week_of
from golf_solitaire.club.play.log import Log
from golf_solitaire.store.db.database import Database
from golf_solitaire.store.leagues import league_plays, leagues
from golf_solitaire.store.leagues.tables import members, plays
from golf_solitaire.web.services import new_id, wall_clock
from tests.support.leagues import Friend
from tests.support.players import Player


def play_last_week(database: Database, league_id: str) -> str:
    """Store seven reviewed holes of random play for each member, and give the first day."""
    random, now = Random(0), wall_clock()
    with leagues.changing(database, league_id, now) as (connection, league):
        week = week_of(league.day_at(now) - timedelta(7))
        connection.execute(update(members).values(joined_at=0))
        for day in week:
            hole = seal(new_id(), league, day, random.getrandbits(128))
            league_plays.add_hole(connection, league, hole)
            for member in league.members:
                game = hole.tee_off(new_id(), hole.closes_at - 1)
                position, log = game.start, Log()
                while legal := position.legal_moves:
                    move = random.choice(legal[:-1] or legal)
                    position, log = position.play(move), log.then(move, 0)
                league_plays.begin(connection, member.player, hole, replace(game, log=log))
        connection.execute(update(plays).values(decisions=1.5, review_at=None, due_at=None))
    return str(week[0])


def main() -> None:
    for kind in DATABASES:
        with warm_server(kind) as (server, url), closing(Database(url)) as database:
            founder, timed = Friend.founding(Player.at(server.url)), Stopwatch()
            for number in range(1, MAX_MEMBERS):
                timed("join", partial(founder.invites, Player.at(server.url), f"Member {number}"))
            monday = play_last_week(database, founder.league()["id"])
            for _ in range(50):
                table = timed("the week's table", partial(founder.league, week=monday))
                timed("a closed day", partial(founder.player.get, f"{founder.path}/days/{monday}"))
            assert sum(all(row["scores"]) for row in table["standings"]) == MAX_MEMBERS
            game = timed("the first to tee off", founder.plays)
            for _ in range(15):
                game = timed("a draw", partial(founder.player.play, game, "d"))
            print(f"\n{kind}, {MAX_MEMBERS} members")
            timed.report()


if __name__ == "__main__":
    main()
