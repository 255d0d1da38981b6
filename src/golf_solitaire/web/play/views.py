"""What a player is shown of games and rounds. No view holds the order of the stock."""

from collections.abc import Iterable, Sequence
from datetime import date

from pydantic import BaseModel, Field

from golf_solitaire.club.fields import gather
from golf_solitaire.club.history.records import BestRound
from golf_solitaire.club.play import daily
from golf_solitaire.club.play.game import Game, Instant, Kind, Summary
from golf_solitaire.club.play.hints import Hint
from golf_solitaire.club.play.hole import Status
from golf_solitaire.club.play.rounds import RoundStatus, Scorecard
from golf_solitaire.club.settings import Level
from golf_solitaire.engine.grades import Grade
from golf_solitaire.game.cards import RANK_OF, RANKS, Card
from golf_solitaire.game.position import DRAW
from golf_solitaire.game.rules import TAKES, Rules
from golf_solitaire.game.scoring import Scoring, runs
from golf_solitaire.web.http import english


class GameSummary(BaseModel):
    id: str
    kind: Kind
    deal: str | None = Field(description="Null for a league's hole, and a practice of one")
    rules: Rules
    decks: int
    scoring: Scoring
    grade: Grade | None = Field(
        description="Null until a device grades it, unless it is a daily or dealt by grade"
    )
    status: Status
    is_open: bool = Field(description="Whether play can go on. A stuck game can, until it is left")
    score: int = Field(description="The golf score, whatever the game's scoring")
    tally: int = Field(description="The result under the game's scoring")
    best_possible: int | None = Field(description="The best tally, once over and if proved")
    longest_run: int
    begun: bool = Field(description="Whether a move was ever made")
    helped: bool = Field(description="By a hint, an undo, or any look at its cards elsewhere")
    counts: bool = Field(description="Whether it is in the records")
    fork_of: str | None = Field(description="The game or round that a merge set it aside for")
    played_at: Instant = Field(description="The last action in play, in ms since 1970 UTC")
    daily: date | None
    daily_level: Level | None = Field(
        description="The `grade` that a daily deal was asked for with; null for the standard one"
    )
    counts_for_streak: bool
    round: str | None
    hole: int | None


class HintView(Hint):
    text: str


class GameView(GameSummary):
    version: int
    columns: list[list[Card]]
    waste: Card
    pile: list[Card] = Field(description="The whole waste: the first card, then one for each move")
    stock: int
    unseen: dict[str, int] = Field(description="How many of each rank the stock holds")
    playable: list[int]
    takes: dict[str, str] = Field(description="The ranks that go on each rank")
    run: int
    moves: str
    redo: str = Field(description="The moves that redo would make, in order")
    last_action: str | None
    hints_left: int
    can_afford_hint: bool = Field(description="A hint is left, or was already had here")
    hint: HintView | None
    winnable: bool | None = Field(description="From the start; null if the solver cannot tell")
    by_number: bool


class RoundHole(BaseModel):
    number: int
    deal: str
    game: GameSummary | None


class RoundView(BaseModel):
    id: str
    rules: Rules
    decks: int
    scoring: Scoring
    winnable_only: bool
    grade: Grade | None
    status: RoundStatus
    holes: list[RoundHole]
    total: int = Field(description="Over the finished holes")
    par: int | None
    to_par: int | None = Field(description="Over the finished holes")
    excellent: bool
    best_total: int | None = Field(description="The best of the player's rounds of this kind")
    is_best: bool
    played_at: Instant
    fork_of: str | None = Field(description="The round that a merge set it aside for")


class Streak(BaseModel):
    rules: Rules
    current: int
    best: int


class Calendar(BaseModel):
    today: date
    streaks: list[Streak] = Field(description="Of every rule set that has had one")
    days: list[GameSummary] = Field(description="The best game of each of the month's deals")


_TAKES = {
    rules: {RANKS[top]: "".join(RANKS[rank] for rank in ranks) for top, ranks in enumerate(table)}
    for rules, table in TAKES.items()
}


def game_summary(game: Summary, now: Instant) -> GameSummary:
    return gather(
        GameSummary,
        game,
        game.terms,
        deal=str(game.deal) if game.deal else None,
        played_at=game.acted_at,
        daily=game.day,
        daily_level=daily.level_of(game),
        counts_for_streak=daily.counts(game, now),
        round=game.round_id,
        hole=game.hole_number,
    )


def game_view(game: Game, summary: Summary, now: Instant) -> GameView:
    hole = game.hole
    visible = hole.position.visible
    pile = [position.waste for position in hole.positions if position.waste]
    unseen = [RANK_OF[card] for card in visible.unseen]
    legal = visible.legal_moves if summary.is_open else ()
    return gather(
        GameView,
        game_summary(summary, now),
        game,
        hole,
        columns=[list(column) for column in visible.columns],
        waste=pile[-1],
        pile=pile,
        stock=len(unseen),
        unseen={letter: unseen.count(rank) for rank, letter in enumerate(RANKS)},
        playable=[int(move) for move in legal if move != DRAW],
        takes=_TAKES[visible.rules],
        run=runs(hole.moves)[-1],
        moves=" ".join(hole.moves),
        redo=" ".join(reversed(hole.undone)),
        last_action=game.log.actions[-1] if game.log else None,
        hint=HintView(**dict(game.hint), text=english.of_hint(game.hint)) if game.hint else None,
    )


def round_view(card: Scorecard, bests: Iterable[BestRound], now: Instant) -> RoundView:
    one, dealt = card.round, {hole.hole_number: game_summary(hole, now) for hole in card.holes}
    best = next((best for best in bests if best.like == one.like), None)
    holes = [
        RoundHole(number=number, deal=str(deal), game=dealt.get(number))
        for number, deal in enumerate(one.deals, 1)
    ]
    best_total, is_best = (best.total, best.id == one.id) if best else (None, False)
    return gather(
        RoundView, card, one, one.terms, holes=holes, best_total=best_total, is_best=is_best
    )


def calendar(
    games: Sequence[Summary], now: Instant, utc_offset: int, month: str | None
) -> Calendar:
    today = daily.local_day(now, utc_offset)
    streaks = {
        rules: daily.streak((game for game in games if game.terms.rules is rules), today, now)
        for rules in Rules
    }
    days = daily.best_of_each_day(games, month or f"{today:%Y-%m}", now)
    return Calendar(
        today=today,
        streaks=[
            Streak(rules=rules, **one._asdict()) for rules, one in streaks.items() if one.best
        ],
        days=[game_summary(game, now) for game in days],
    )
