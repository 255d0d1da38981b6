"""Starting and playing games."""

from dataclasses import replace
from functools import partial

from fastapi import APIRouter, HTTPException
from pydantic import Field

from golf_solitaire.club import daily
from golf_solitaire.club.daily import UtcOffset
from golf_solitaire.club.dealer import random_deals
from golf_solitaire.club.game import Game, Kind, new_game, practice
from golf_solitaire.club.hole import HINT, REVIEW
from golf_solitaire.club.settings import Terms
from golf_solitaire.game.errors import GolfError
from golf_solitaire.store import games, summaries
from golf_solitaire.web.bodies import Body, Count, Day, Deal, Start
from golf_solitaire.web.identity import TheVisitor, Visitor
from golf_solitaire.web.site import new_id
from golf_solitaire.web.views import GameView, game_view

router = APIRouter(prefix="/api/games", tags=["games"])


class NewGame(Start):
    deal: Deal | None = None
    daily: Day | None = None
    utc_offset: UtcOffset = Field(default=0, strict=True, description="In minutes east of UTC")


class Action(Body):
    action: str = Field(
        max_length=20,
        description="A column number, d, undo, undo:N, redo, restart, hint or resign",
    )
    version: Count = Field(description="Of the view that the player acted on")


class Practice(Body):
    moves: Count = Field(default=0, description="How many of the game's moves to start after")


@router.post("")
def start_game(visitor: TheVisitor, body: NewGame | None = None) -> GameView:
    """Start a game. Games in progress stay as they are."""
    site, wish = visitor.site, body or NewGame()
    if wish.deal and wish.daily:
        raise GolfError("Give a deal or a daily date, not both")
    settings = visitor.settings()
    terms = wish.terms(settings, shared=bool(wish.deal or wish.daily))
    if wish.resume and (unfinished := _unfinished(visitor, wish, terms)):
        return open_game(visitor, unfinished)

    def deal() -> Game:
        if wish.daily:
            return daily.new_daily(new_id(), wish.daily, terms, wish.utc_offset, site.now())
        number = wish.deal or next(random_deals(terms, wish.wants_winnable(settings), site.random))
        game = new_game(new_id(), Kind.CASUAL, number, terms, site.now())
        return replace(game, by_number=wish.deal is not None)

    return _store_new(visitor, site.solve(terms.decks, visitor.name, deal))


@router.get("/{game_id}")
def read_game(visitor: TheVisitor, game_id: str) -> GameView:
    return game_view(visitor.game(game_id), visitor.site.now())


@router.post("/{game_id}/open")
def open_game(visitor: TheVisitor, game_id: str) -> GameView:
    """Make this the game that the page resumes."""
    game = visitor.game(game_id)
    with visitor.site.database.write() as connection:
        games.touch(connection, visitor.player, game.id)
    return game_view(game, visitor.site.now())


@router.post("/{game_id}/actions")
def act(visitor: TheVisitor, game_id: str, body: Action) -> GameView:
    """Take an action, and answer once it is stored. 409 for a stale version, 422 if not allowed."""
    site, game = visitor.site, visitor.game(game_id)
    if body.version != game.version:
        raise _stale(body.version)
    if body.action == REVIEW:
        raise GolfError("A review is not an action: it has a route of its own")
    after = _ask(visitor, game) if body.action == HINT else game.act(body.action, site.now())
    save(visitor, after)
    return game_view(after, site.now())


@router.post("/{game_id}/practice")
def practise(visitor: TheVisitor, game_id: str, body: Practice | None = None) -> GameView:
    """Play the same cards again, in a game that counts for nothing."""
    moves = body.moves if body else 0
    return _store_new(visitor, practice(new_id(), visitor.game(game_id), moves, visitor.site.now()))


def save(visitor: Visitor, game: Game) -> None:
    """Store a game's newest action, unless another request got there first."""
    summary, seen_version = game.summary, game.version - 1
    with visitor.site.database.write_once() as connection:
        if not games.save(connection, visitor.player, game, summary, seen_version):
            raise _stale(seen_version)


def _ask(visitor: Visitor, game: Game) -> Game:
    site, adviser = visitor.site, visitor.settings().adviser
    ask = partial(game.ask, adviser, site.now())
    if adviser == "caddie":
        return site.searches.run(visitor.name, ask)
    return site.solve(game.terms.decks, visitor.name, ask)


def _stale(version: int) -> HTTPException:
    return HTTPException(409, f"The game is not at version {version}: read it again")


def _store_new(visitor: Visitor, game: Game) -> GameView:
    player = visitor.enrol()
    with visitor.site.database.write() as connection:
        games.add(connection, player, game)
    return game_view(game, visitor.site.now())


def _unfinished(visitor: Visitor, wish: NewGame, terms: Terms) -> str | None:
    """The id of the open game that answers the wish."""
    player, now = visitor.player, visitor.site.now()
    kind = Kind.DAILY if wish.daily else Kind.CASUAL
    # With no deal named, any casual game will do.
    same_terms = terms if wish.deal or wish.daily else None
    with visitor.site.database.read() as connection:
        found = summaries.open_games(connection, player, kind, same_terms, wish.deal, wish.daily)
    if wish.daily == daily.local_day(now, wish.utc_offset):
        # A game opened ahead of its date can never count, and must not stand in for one that can.
        found = [game for game in found if daily.counts(game, now)]
    return found[0].id if found else None
