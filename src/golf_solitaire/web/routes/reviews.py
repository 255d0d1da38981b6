"""Reviews of skill and luck."""

from fastapi import APIRouter, HTTPException
from pydantic import Field, StrictBool

from golf_solitaire.club.findings import Findings, examine
from golf_solitaire.club.game import Game
from golf_solitaire.club.hole import REVIEW
from golf_solitaire.game.cards import Card
from golf_solitaire.game.errors import GolfError
from golf_solitaire.store import reviews
from golf_solitaire.web import exact_jobs
from golf_solitaire.web.bodies import Body
from golf_solitaire.web.identity import TheVisitor, Visitor
from golf_solitaire.web.routes.games import save
from golf_solitaire.web.views import GameView, game_view

router = APIRouter(prefix="/api/games/{game_id}/review", tags=["reviews"])


class Consent(Body):
    mark_helped: StrictBool = Field(
        default=False, description="Needed to review a game that is open"
    )


class ReviewView(Findings):
    game: GameView
    stock: list[Card] = Field(description="At the start, in drawing order, for the best line")
    undid_a_draw: bool = Field(description="If so, the player had seen a card that odds hide")
    can_be_exact: bool
    progress: float | None = Field(description="From 0 to 1 while an exact review runs")
    failure: str | None = Field(description="Why the last exact review stopped")


@router.post("")
def make_review(visitor: TheVisitor, game_id: str, body: Consent | None = None) -> ReviewView:
    """Review the game, or answer the review that was kept."""
    site, game = visitor.site, visitor.game(game_id)
    reveals = game.hole.status.is_open and not game.hole.reviewed
    if reveals and not (body and body.mark_helped):
        raise GolfError("This game is open, and a review shows its stock: send mark_helped")
    found = None if _kept(visitor, game) else site.reviews.run(visitor.name, lambda: examine(game))
    if reveals:
        save(visitor, game.act(REVIEW, site.now()))
    if found:
        with site.database.write() as connection:
            reviews.keep(connection, visitor.player, game, found)
    return read_review(visitor, game_id)


@router.get("")
def read_review(visitor: TheVisitor, game_id: str) -> ReviewView:
    """The kept review, with the progress of any exact one. 404 until there is one."""
    site, game = visitor.site, visitor.game(game_id)
    kept = _kept(visitor, game)
    if kept is None:
        raise HTTPException(404, "These moves have not been reviewed yet")
    offered = site.config.exact_reviews and game.terms.decks == 1
    return ReviewView(
        **dict(kept.findings),
        game=game_view(game, site.now()),
        stock=list(game.start.stock),
        undid_a_draw=game.hole.undid_a_draw,
        can_be_exact=offered and not kept.findings.exact,
        progress=kept.progress,
        failure=kept.failure,
    )


@router.post("/exact")
def start_exact_review(visitor: TheVisitor, game_id: str) -> ReviewView:
    """Make the kept review exact, in the background."""
    view = read_review(visitor, game_id)
    if not visitor.site.config.exact_reviews:
        raise HTTPException(403, "Exact reviews are turned off on this server")
    if view.game.decks != 1:
        raise GolfError("Exact reviews are for one deck only")
    if view.can_be_exact and view.progress is None:
        exact_jobs.start(visitor.site, visitor.player, visitor.game(game_id))
    return read_review(visitor, game_id)


@router.delete("/exact")
def cancel_exact_review(visitor: TheVisitor, game_id: str) -> ReviewView:
    exact_jobs.cancel(visitor.site, visitor.player, visitor.game(game_id))
    return read_review(visitor, game_id)


def _kept(visitor: Visitor, game: Game) -> reviews.Kept | None:
    with visitor.site.database.read() as connection:
        return reviews.load(connection, visitor.player, game, visitor.site.now())
