"""Nine-hole rounds."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field

from golf_solitaire.club import commands
from golf_solitaire.club.history.records import best_rounds
from golf_solitaire.club.play.game import Instant
from golf_solitaire.club.play.rounds import HOLES, RoundStatus, Scorecard
from golf_solitaire.store.player.saved import StoredGames
from golf_solitaire.web.http.bodies import Body, Deal, Start
from golf_solitaire.web.http.visitor import TheVisitor
from golf_solitaire.web.limits.admission import LimitedRoute
from golf_solitaire.web.play.games import shown
from golf_solitaire.web.play.views import GameView, RoundView, round_view

router = APIRouter(prefix="/api/rounds", tags=["rounds"], route_class=LimitedRoute)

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
    return visitor.scan_history(partial(_listed, offset, visitor.site.now()))


@router.post("")
def start_round(visitor: TheVisitor, body: NewRound | None = None) -> RoundView:
    """Start a round and deal its first hole. Rounds in progress stay as they are."""
    site, asked = visitor.site, (body or NewRound()).request()
    start = partial(commands.start_round, asked=asked, now=site.now(), chance=site.chance())
    hole = visitor.do(start, is_slow=asked.is_slow(visitor.settings))
    return read_round(visitor, hole.family)


@router.get("/{round_id}")
def read_round(visitor: TheVisitor, round_id: str) -> RoundView:
    card, now = visitor.saved.scorecard(round_id), visitor.site.now()
    return visitor.scan_history(lambda saved: _views(saved, [card], saved.scorecards(), now)[0])


@router.post("/{round_id}/holes")
def go_to_hole(visitor: TheVisitor, round_id: str, body: NextHole) -> GameView:
    """Go on to the next hole, scoring a stuck one as it stands. Asking again is harmless."""
    decks = visitor.saved.scorecard(round_id).round.terms.decks
    go = partial(commands.go_to_hole, round_id=round_id, number=body.hole, now=visitor.site.now())
    return shown(visitor, visitor.do(go, is_slow=decks > 1))


@router.post("/{round_id}/end")
def end_round(visitor: TheVisitor, round_id: str) -> RoundView:
    """Score the open hole as it stands. Before the ninth, that abandons the round."""
    visitor.do(lambda saved: commands.end_round(saved, round_id, visitor.site.now()))
    return read_round(visitor, round_id)


def _listed(offset: int, now: Instant, saved: StoredGames) -> Rounds:
    cards = saved.scorecards()
    playing = [card for card in cards if card.status is RoundStatus.PLAYING]
    ended = [card for card in cards if card.status is not RoundStatus.PLAYING]
    ended.sort(key=lambda card: (-card.played_at, card.round.id))
    return Rounds(
        in_progress=_views(saved, playing[:_PAGE], cards, now),
        ended=_views(saved, ended[offset : offset + _PAGE], cards, now),
    )


def _views(
    saved: StoredGames, cards: Sequence[Scorecard], every: list[Scorecard], now: Instant
) -> list[RoundView]:
    bests = best_rounds(every)
    flagged = (replace(card, holes=saved.in_context(card.holes)) for card in cards)
    return [round_view(card, bests, now) for card in flagged]
