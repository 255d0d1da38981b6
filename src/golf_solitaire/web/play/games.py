"""Starting and playing games."""

from functools import partial

from fastapi import APIRouter
from pydantic import Field

from golf_solitaire.club import commands
from golf_solitaire.club.play.daily import UtcOffset
from golf_solitaire.club.play.game import Game
from golf_solitaire.club.play.hole import HINT
from golf_solitaire.web.http.bodies import Body, Count, Day, Deal, Start
from golf_solitaire.web.http.visitor import TheVisitor, Visitor
from golf_solitaire.web.leagues import sealed_holes
from golf_solitaire.web.limits.admission import LimitedRoute
from golf_solitaire.web.play.views import GameView, game_view

router = APIRouter(prefix="/api/games", tags=["games"], route_class=LimitedRoute)

# Replaying more actions than this is slow work.
LONG_GAME = 1000


class NewGame(Start):
    deal: Deal | None = None
    daily: Day | None = None
    utc_offset: UtcOffset = Field(default=0, strict=True, description="In minutes east of UTC")
    replaces: list[str] = Field(
        default=[], max_length=4, description="Ids of games to resign in the same step"
    )


class Action(Body):
    action: str = Field(
        max_length=20,
        description="A column number, d, undo, undo:N, redo, redo:N, restart, hint or resign",
    )
    version: Count = Field(description="The version of the view that the player acted on")


class Practice(Body):
    moves: Count = Field(default=0, description="How many of the game's moves to start after")


@router.post("")
def start_game(visitor: TheVisitor, body: NewGame | None = None) -> GameView:
    """Start a game. Games in progress stay as they are, but for those that it `replaces`."""
    site, asked = visitor.site, (body or NewGame()).request()
    start = partial(commands.start_game, asked=asked, now=site.now(), chance=site.chance())
    return shown(visitor, visitor.do(start, is_slow=asked.is_slow(visitor.settings)))


@router.get("/{game_id}")
def read_game(visitor: TheVisitor, game_id: str) -> GameView:
    return sealed_holes.read(visitor, game_id) or shown(visitor, visitor.saved.game(game_id))


@router.post("/{game_id}/open")
def open_game(visitor: TheVisitor, game_id: str) -> GameView:
    """Make this the latest game."""
    return shown(visitor, visitor.do(lambda saved: commands.open_game(saved, game_id)))


@router.post("/{game_id}/actions")
def act(visitor: TheVisitor, game_id: str, body: Action) -> GameView:
    """Take an action, and answer once it is stored. 409 for a stale version, 422 if not allowed."""
    if sealed := sealed_holes.act(visitor, game_id, body.action, body.version):
        return sealed
    play = partial(commands.act, game_id=game_id, now=visitor.site.now(), **dict(body))
    is_slow_hint = body.action == HINT and (
        visitor.settings.adviser == "caddie" or visitor.saved.game(game_id).terms.decks > 1
    )
    return shown(visitor, visitor.do(play, is_slow=is_slow_hint or body.version > LONG_GAME))


@router.post("/{game_id}/practice")
def practise(visitor: TheVisitor, game_id: str, body: Practice | None = None) -> GameView:
    """Play the same cards again, in a game that counts for nothing."""
    site, moves = visitor.site, body.moves if body else 0
    game = visitor.do(
        lambda saved: commands.practise(saved, game_id, moves, site.now(), site.chance())
    )
    return shown(visitor, game)


def shown(visitor: Visitor, game: Game) -> GameView:
    (summary,) = visitor.saved.in_context([game.summary])
    return game_view(game, summary, visitor.site.now())
