"""Reviews of skill and luck."""

from typing import Any

from fastapi import APIRouter
from pydantic import Field, StrictBool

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
from golf_solitaire.web.http.identity import TheVisitor, Visitor
from golf_solitaire.web.play import exact_jobs
from golf_solitaire.web.play.games import shown
from golf_solitaire.web.play.views import GameView

router = APIRouter(prefix="/api/games/{game_id}/review", tags=["reviews"])


class Consent(Body):
    mark_helped: StrictBool = Field(
        default=False, description="Needed to review a game that is in play"
    )


class ReviewView(Findings):
    code: str = Field(description="Of the summary: split or hindsight, with _so_far if in play")
    args: dict[str, Any]
    summary: str
    game: GameView
    stock: list[Card] = Field(description="At the start, in drawing order, for the best line")
    undid_a_draw: bool = Field(description="If so, the player had seen a card that odds hide")
    can_be_exact: bool
    progress: float | None = Field(description="From 0 to 1 while an exact review runs")
    failure: str | None = Field(description="Why the last exact review stopped")
    failure_code: str | None


@router.post("")
def make_review(visitor: TheVisitor, game_id: str, body: Consent | None = None) -> ReviewView:
    """Review the game, or answer the review that was kept."""
    site, consent = visitor.site, bool(body and body.mark_helped)

    def look(saved: SavedGames) -> tuple[tuple[Game, Findings | None], Changes]:
        game, changes = commands.review(saved, game_id, consent, site.now())
        # Made before the game is marked, so that a busy server marks nothing.
        is_kept = _kept(visitor, game)
        found = None if is_kept else visitor.ask(lambda _: examine(game), is_slow=True)
        return (game, found), changes

    game, found = visitor.do(look)
    if found:
        visitor.spend(len(found.model_dump_json()))
        with site.database.write() as connection:
            reviews.keep(connection, visitor.player, game, found)
    return read_review(visitor, game_id)


@router.get("")
def read_review(visitor: TheVisitor, game_id: str) -> ReviewView:
    """The kept review, with the progress of any exact one. 404 until there is one."""
    game = visitor.saved.game(game_id)
    kept = _kept(visitor, game)
    if kept is None:
        raise RefusedError("no_review")
    in_play = game.hole.status is Status.PLAYING
    findings = so_far(kept.findings, len(game.hole.moves)) if in_play else kept.findings
    note = verdict(findings, in_play)
    offered = visitor.site.config.exact_reviews and game.terms.decks == 1
    return ReviewView(
        **dict(findings),
        **note._asdict(),
        summary=english.of_review(findings, note),
        game=shown(visitor, game),
        stock=list(game.start.stock),
        undid_a_draw=game.hole.undid_a_draw,
        can_be_exact=offered and not findings.exact,
        progress=kept.progress,
        failure=kept.failure and english.FAILURES.get(kept.failure, kept.failure),
        failure_code=kept.failure
        and (kept.failure if kept.failure in english.FAILURES else "crashed"),
    )


@router.post("/exact")
def start_exact_review(visitor: TheVisitor, game_id: str) -> ReviewView:
    """Make the kept review exact, in the background."""
    view = read_review(visitor, game_id)
    require(visitor.site.config.exact_reviews, "exact_is_off")
    require(view.game.decks == 1, "exact_is_one_deck")
    if view.can_be_exact and view.progress is None:
        exact_jobs.start(visitor.site, visitor.sender, visitor.player, visitor.saved.game(game_id))
    return read_review(visitor, game_id)


@router.delete("/exact")
def cancel_exact_review(visitor: TheVisitor, game_id: str) -> ReviewView:
    exact_jobs.cancel(visitor.site, visitor.player, visitor.saved.game(game_id))
    return read_review(visitor, game_id)


def _kept(visitor: Visitor, game: Game) -> reviews.Kept | None:
    with visitor.site.database.read() as connection:
        return reviews.load(connection, visitor.player, game, visitor.site.now())
