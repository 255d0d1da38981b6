"""Reviews of skill and luck."""

from typing import Any

from fastapi import APIRouter
from pydantic import BaseModel, Field, StrictBool

from golf_solitaire.club import commands
from golf_solitaire.club.coach.findings import Findings, examine, so_far, verdict
from golf_solitaire.club.history.saved import Changes, SavedGames
from golf_solitaire.club.play.game import Game
from golf_solitaire.club.play.hole import Status
from golf_solitaire.club.refusals import RefusedError, require
from golf_solitaire.game.cards import Card
from golf_solitaire.store.player import reviews
from golf_solitaire.web.http import english
from golf_solitaire.web.http.bodies import Body
from golf_solitaire.web.http.visitor import TheVisitor, Visitor
from golf_solitaire.web.limits.admission import LimitedRoute
from golf_solitaire.web.play import exact_jobs
from golf_solitaire.web.play.games import shown
from golf_solitaire.web.play.views import GameView

router = APIRouter(prefix="/api/games/{game_id}/review", tags=["reviews"], route_class=LimitedRoute)

# About what a review takes up, for the count of what an address stores in a day.
_REVIEW_BYTES = 8000


class Consent(Body):
    mark_helped: StrictBool = Field(
        default=False, description="Needed to review a game that is in play"
    )


class ExactJob(BaseModel):
    exact: bool
    progress: float | None = Field(description="From 0 to 1 while an exact review runs")
    failure: str | None = Field(description="Why the last exact review stopped")
    failure_code: str | None


class ReviewView(Findings, ExactJob):
    code: str = Field(description="Of the summary: split, or split_so_far if in play")
    args: dict[str, Any]
    summary: str
    game: GameView
    stock: list[Card] = Field(description="At the start, in drawing order, for the best line")
    undid_a_draw: bool = Field(description="If so, the player had seen a card that odds hide")
    can_be_exact: bool


@router.post("")
def make_review(visitor: TheVisitor, game_id: str, body: Consent | None = None) -> ReviewView:
    """Review the game, or return its stored review."""
    site, consent = visitor.site, bool(body and body.mark_helped)

    def look(saved: SavedGames) -> tuple[tuple[Game, Findings | None], Changes]:
        game, changes = commands.review(saved, game_id, consent, site.now())
        # Whatever can refuse comes before the game is flagged as helped.
        if _kept(visitor, game).findings:
            return (game, None), changes
        found = visitor.ask(lambda _: examine(game), is_slow=True)
        visitor.spend(len(found.model_dump_json()))
        return (game, found), changes

    game, found = visitor.do(look)
    if found:
        with site.database.write() as connection:
            reviews.keep(connection, visitor.player, game, found)
    return read_review(visitor, game_id)


@router.get("")
def read_review(visitor: TheVisitor, game_id: str) -> ReviewView:
    """The stored review, with the progress of any exact one. 404 until there is a review."""
    view = read_exact_review(visitor, game_id)
    if not isinstance(view, ReviewView):
        raise RefusedError("no_review")
    return view


@router.post("/exact")
def start_exact_review(
    visitor: TheVisitor, game_id: str, body: Consent | None = None
) -> ReviewView | ExactJob:
    """Start an exact review in the background. The game need not have been reviewed before."""
    site, game = visitor.site, visitor.saved.game(game_id)
    require(site.config.exact_reviews, "exact_is_off")
    require(game.terms.decks == 1, "exact_is_one_deck")
    findings, progress, _ = _kept(visitor, game)
    if progress is None and not (findings and findings.exact):
        with exact_jobs.starting(site, visitor.sender, visitor.player, game):
            if not findings:
                consent = bool(body and body.mark_helped)
                visitor.spend(_REVIEW_BYTES)
                visitor.do(lambda saved: commands.review(saved, game_id, consent, site.now()))
    return read_exact_review(visitor, game_id)


@router.get("/exact")
def read_exact_review(visitor: TheVisitor, game_id: str) -> ReviewView | ExactJob:
    """The state of the exact review, with the kept review if there is one."""
    game = visitor.saved.game(game_id)
    kept, progress, code = _kept(visitor, game)
    failure = code and english.FAILURES[code]
    job = ExactJob(exact=False, progress=progress, failure=failure, failure_code=code)
    if kept is None:
        return job
    in_play = game.hole.status is Status.PLAYING
    findings = so_far(kept, len(game.hole.moves)) if in_play else kept
    note = verdict(findings, in_play)
    offered = visitor.site.config.exact_reviews and game.terms.decks == 1
    return ReviewView(
        **dict(job) | dict(findings),
        **note._asdict(),
        summary=english.of_review(findings, note),
        game=shown(visitor, game),
        stock=list(game.start.stock),
        undid_a_draw=game.hole.undid_a_draw,
        can_be_exact=offered and not findings.exact,
    )


@router.delete("/exact")
def cancel_exact_review(visitor: TheVisitor, game_id: str) -> ReviewView | ExactJob:
    exact_jobs.cancel(visitor.site, visitor.player, visitor.saved.game(game_id))
    return read_exact_review(visitor, game_id)


def _kept(visitor: Visitor, game: Game) -> reviews.Kept:
    with visitor.site.database.read() as connection:
        return reviews.load(connection, visitor.player, game, visitor.site.now())
