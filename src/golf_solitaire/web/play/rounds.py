"""Nine-hole rounds."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field

from golf_solitaire.club import commands
from golf_solitaire.club.history.records import best_rounds
from golf_solitaire.club.play.rounds import HOLES, RoundStatus, Scorecard
from golf_solitaire.web.http.bodies import Body, Deal, Start
from golf_solitaire.web.http.identity import TheVisitor, Visitor
from golf_solitaire.web.play.games import shown
from golf_solitaire.web.play.views import GameView, RoundView, round_view

router = APIRouter(prefix="/api/rounds", tags=["rounds"])

_PAGE = 10


class NewRound(Start):
    deals: list[Deal] | None = Field(
        default=None, description="Nine different deals; random if absent"
    )


class NextHole(Body):
    hole: int = Field(strict=True, ge=1, le=HOLES)


class Rounds(BaseModel):
    in_progress: list[RoundView] = Field(description="The last touched first, at most ten")
    ended: list[RoundView] = Field(description="The last played first, ten from `offset`")


@router.get("")
def list_rounds(visitor: TheVisitor, offset: Annotated[int, Query(ge=0)] = 0) -> Rounds:
    cards = visitor.saved.scorecards()
    playing = [card for card in cards if card.status is RoundStatus.PLAYING]
    ended = [card for card in cards if card.status is not RoundStatus.PLAYING]
    ended.sort(key=lambda card: (-card.played_at, card.round.id))
    return Rounds(
        in_progress=_views(visitor, playing[:_PAGE], cards),
        ended=_views(visitor, ended[offset : offset + _PAGE], cards),
    )


@router.post("")
def start_round(visitor: TheVisitor, body: NewRound | None = None) -> RoundView:
    """Start a round and deal its first hole. Rounds in progress stay as they are."""
    site, wish = visitor.site, (body or NewRound()).wish()
    start = partial(
        visitor.do, lambda saved: commands.start_round(saved, wish, site.now(), site.chance)
    )
    hole = site.think(wish.is_slow(visitor.settings), visitor.sender, start)
    return read_round(visitor, hole.family)


@router.get("/{round_id}")
def read_round(visitor: TheVisitor, round_id: str) -> RoundView:
    return _views(visitor, [visitor.saved.scorecard(round_id)], visitor.saved.scorecards())[0]


@router.post("/{round_id}/holes")
def go_to_hole(visitor: TheVisitor, round_id: str, body: NextHole) -> GameView:
    """Go on to the next hole, scoring a stuck one as it stands. Asking again is harmless."""
    site, decks = visitor.site, visitor.saved.scorecard(round_id).round.terms.decks
    go = partial(
        visitor.do, lambda saved: commands.go_to_hole(saved, round_id, body.hole, site.now())
    )
    return shown(visitor, site.think(decks > 1, visitor.sender, go))


@router.post("/{round_id}/end")
def end_round(visitor: TheVisitor, round_id: str) -> RoundView:
    """Score the open hole as it stands. Before the ninth, that abandons the round."""
    visitor.do(lambda saved: commands.end_round(saved, round_id, visitor.site.now()))
    return read_round(visitor, round_id)


def _views(visitor: Visitor, cards: Sequence[Scorecard], every: list[Scorecard]) -> list[RoundView]:
    bests, now = best_rounds(every), visitor.site.now()
    judged = (replace(card, holes=visitor.saved.judged(card.holes)) for card in cards)
    return [round_view(card, bests, now) for card in judged]
