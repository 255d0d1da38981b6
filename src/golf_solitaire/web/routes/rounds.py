"""Nine-hole rounds."""

from functools import partial
from itertools import islice

from fastapi import APIRouter, HTTPException
from pydantic import BaseModel, Field

from golf_solitaire.club.dealer import is_winnable, random_deals
from golf_solitaire.club.game import ID, Game
from golf_solitaire.club.hole import RESIGN, Status
from golf_solitaire.club.records import best_rounds
from golf_solitaire.club.rounds import HOLES, Round, RoundStatus, Scorecard
from golf_solitaire.game.errors import GolfError
from golf_solitaire.store import games, rounds
from golf_solitaire.web.bodies import Body, Deal, Start
from golf_solitaire.web.identity import TheVisitor, Visitor
from golf_solitaire.web.routes.games import open_game, save
from golf_solitaire.web.site import new_id
from golf_solitaire.web.views import GameView, RoundView, round_view

router = APIRouter(prefix="/api/rounds", tags=["rounds"])


class NewRound(Start):
    deals: list[Deal] | None = Field(
        default=None, description="Nine different deals; random if absent"
    )


class NextHole(Body):
    hole: int = Field(strict=True, ge=1, le=HOLES)


class Rounds(BaseModel):
    in_progress: list[RoundView] = Field(description="The last touched first, at most ten")


@router.get("")
def list_rounds(visitor: TheVisitor) -> Rounds:
    return Rounds(in_progress=[read_round(visitor, one.id) for one in _in_progress(visitor)[:10]])


@router.post("")
def start_round(visitor: TheVisitor, body: NewRound | None = None) -> RoundView:
    """Start a round and deal its first hole. Rounds in progress stay as they are."""
    site, wish, settings = visitor.site, body or NewRound(), visitor.settings()
    terms = wish.terms(settings, shared=wish.deals is not None)
    if wish.resume:
        for one in _in_progress(visitor):
            if wish.deals is None or (list(one.deals), one.terms) == (wish.deals, terms):
                return read_round(visitor, one.id)

    def deal() -> tuple[Round, Game]:
        winnable = wish.wants_winnable(settings)
        if wish.deals is None:
            deals = tuple(islice(random_deals(terms, winnable, site.random), HOLES))
        else:
            deals = tuple(wish.deals)
            # A link is not taken at its word: the round must compare with its like.
            winnable = winnable and all(is_winnable(number, terms) for number in deals[:HOLES])
        new = Round(new_id(), terms, winnable, deals, site.now())
        return new, new.tee_off(1, site.now())

    new, first_hole = site.solve(terms.decks, visitor.name, deal)
    player = visitor.enrol()
    with site.database.write() as connection:
        rounds.add_all(connection, player, [new])
        games.add(connection, player, first_hole)
    return read_round(visitor, new.id)


@router.get("/{round_id}")
def read_round(visitor: TheVisitor, round_id: str) -> RoundView:
    card = _scorecard(visitor, round_id)
    with visitor.site.database.read() as connection:
        finished = rounds.finished(connection, visitor.player, like=card.round)
    return round_view(card, next(iter(best_rounds(finished)), None), visitor.site.now())


@router.post("/{round_id}/holes")
def go_to_hole(visitor: TheVisitor, round_id: str, body: NextHole) -> GameView:
    """Go on to the next hole, scoring a stuck one as it stands. Asking again is harmless."""
    site, card = visitor.site, _scorecard(visitor, round_id)
    dealt = len(card.holes)
    if body.hole > dealt:
        if card.status is not RoundStatus.PLAYING:
            raise GolfError(f"This round is {card.status}")
        if body.hole > dealt + 1 or card.holes[-1].status is Status.PLAYING:
            raise GolfError(f"Finish or resign hole {body.hole - 1} first")
        tee_off = partial(card.round.tee_off, body.hole, site.now())
        game = site.solve(card.round.terms.decks, visitor.name, tee_off)
        _close_last_hole(visitor, card)
        with site.database.write() as connection:
            games.add(connection, visitor.player, game)
    return open_game(visitor, card.round.game_id(body.hole))


@router.post("/{round_id}/end")
def end_round(visitor: TheVisitor, round_id: str) -> RoundView:
    """Score the open hole as it stands. Before the ninth, that abandons the round."""
    card = _scorecard(visitor, round_id)
    _close_last_hole(visitor, card)
    if len(card.holes) < HOLES:
        with visitor.site.database.write() as connection:
            rounds.abandon(connection, visitor.player, round_id)
    return read_round(visitor, round_id)


def _close_last_hole(visitor: Visitor, card: Scorecard) -> None:
    game = visitor.game(card.holes[-1].id)
    if game.hole.status.is_open:
        save(visitor, game.act(RESIGN, visitor.site.now()))


def _in_progress(visitor: Visitor) -> list[Round]:
    with visitor.site.database.read() as connection:
        return rounds.in_progress(connection, visitor.player)


def _scorecard(visitor: Visitor, round_id: str) -> Scorecard:
    with visitor.site.database.read() as connection:
        card = ID.fullmatch(round_id) and rounds.scorecard(connection, visitor.player, round_id)
    if not card:
        raise HTTPException(404, "You have no such round")
    return card
