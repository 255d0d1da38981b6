"""Playing a sealed hole. The games' routes ask here first, and get None for any other game."""

from golf_solitaire.club.leagues import hole as league_hole
from golf_solitaire.club.play.game import ID, Game, Instant
from golf_solitaire.club.refusals import require
from golf_solitaire.store.leagues import league_plays
from golf_solitaire.store.leagues.league_plays import Play
from golf_solitaire.web.http.visitor import Visitor
from golf_solitaire.web.play.views import GameView, game_view


def read(visitor: Visitor, game_id: str) -> GameView | None:
    now = visitor.site.now()
    play = _sealed(visitor, game_id, now)
    if play and now >= play.hole.closes_at:
        league_plays.hand_over(visitor.site.database, now, visitor.player)
        return sealed_view(league_hole.closed(play.game), now)
    return sealed_view(play.game, now) if play else None


def act(visitor: Visitor, game_id: str, action: str, version: int) -> GameView | None:
    site, now = visitor.site, visitor.site.now()
    play = _sealed(visitor, game_id, now)
    if play is None:
        return None
    require(now < play.hole.closes_at, "day_closed")
    game = league_hole.act(play.game, action, version, now)
    with site.database.write() as connection:
        require(league_plays.advance(connection, play, game, now), "stale", version=version)
    if league_hole.is_finished(game):
        site.referee.wake()
    return sealed_view(game, now)


def sealed_view(game: Game, now: Instant) -> GameView:
    """The view without the best score, which would reveal something about the stock."""
    withheld = {"best_possible": None, "hints_left": 0, "can_afford_hint": False, "counts": False}
    return game_view(game, game.summary, now).model_copy(update=withheld)


def _sealed(visitor: Visitor, game_id: str, now: Instant) -> Play | None:
    if not (visitor.site.config.hosted and ID.fullmatch(game_id)):
        return None
    with visitor.site.database.read() as connection:
        return league_plays.sealed(connection, visitor.player, game_id, now)
