"""A game is its cards and a log of actions. Everything else is derived by replaying the log."""

import re
from dataclasses import dataclass, field, replace
from datetime import date
from enum import StrEnum
from typing import NamedTuple, TypeAlias

from golf_solitaire.club.play.hints import Hint, caddie_hint, only_move, solver_hint
from golf_solitaire.club.play.hole import HINT, RESIGN, REVIEW, Hole, Status
from golf_solitaire.club.play.log import Log
from golf_solitaire.club.refusals import require
from golf_solitaire.club.settings import Adviser, Terms
from golf_solitaire.engine.grades import Grade
from golf_solitaire.engine.solver import best_score, find_win
from golf_solitaire.game.cards import Card
from golf_solitaire.game.deals import lay_out, shuffled
from golf_solitaire.game.position import Position
from golf_solitaire.game.scoring import Scoring, runs, tally

# Milliseconds since 1970 in UTC.
Instant: TypeAlias = int

MAX_ACTIONS = 5000

ID = re.compile(r"[a-z0-9]{1,32}(-[1-9])?")


class Kind(StrEnum):
    CASUAL = "casual"
    DAILY = "daily"
    ROUND = "round"
    PRACTICE = "practice"
    LEAGUE = "league"


class Summary(NamedTuple):
    """What lists and records need of a game, so that they never replay one."""

    id: str
    kind: Kind
    deal: int | None
    terms: Terms
    day: date | None
    utc_offset: int
    round_id: str | None
    hole_number: int | None
    fork_of: str | None
    started_at: Instant
    best: int
    grade: Grade | None
    # Of the last action in play. Nothing done after a hole is over moves it.
    acted_at: Instant
    # When the player first learnt anything of these cards from this game.
    exposed_at: Instant | None
    status: Status
    closed: bool
    begun: bool
    helped: bool
    score: int
    tally: int
    longest_run: int

    @property
    def family(self) -> str:
        return self.fork_of or self.round_id or self.id

    @property
    def is_open(self) -> bool:
        """Whether the player can go on with it."""
        return not self.closed and self.fork_of is None

    @property
    def listed(self) -> bool:
        """Whether the history shows it. A hole resigned before any move is on a scorecard."""
        on_a_card = self.round_id is not None and self.status is Status.RESIGNED
        return self.kind is not Kind.PRACTICE and (self.begun or on_a_card)

    @property
    def counts(self) -> bool:
        """Whether it is in the records: won, resigned, or stuck as it stands."""
        return self.listed and self.status is not Status.PLAYING and self.fork_of is None

    @property
    def best_possible(self) -> int | None:
        """The best result under the game's scoring, once the game is over and if it is proved."""
        if not self.closed or self.terms.scoring is Scoring.POINTS:
            return None
        if self.terms.scoring is Scoring.CARDS and self.best <= 0:
            return 0
        return self.best if self.terms.decks == 1 else None


@dataclass(frozen=True)
class Game:
    id: str
    kind: Kind
    # None for a league's hole, and a practice of one.
    deal: int | None
    terms: Terms
    cards: tuple[Card, ...]
    started_at: Instant
    # The solver's score from the start: exact on one deck, the best it found on two.
    best: int
    # On two decks, the lines it found. It may not find them again from further along.
    lines: tuple[str, ...] = ()
    # None until it is known, since grading can take a hundred times as long as solving.
    grade: Grade | None = None
    by_number: bool = False
    day: date | None = None
    utc_offset: int = 0
    round_id: str | None = None
    hole_number: int | None = None
    log: Log = field(default_factory=Log)
    # Help was taken on another device's copy of it, which the log does not show.
    aided: bool = False
    # Set aside by a merge, in favour of the game or round with this id.
    fork_of: str | None = None
    # The hint on show, until the next action.
    hint: Hint | None = field(default=None, compare=False)

    @property
    def start(self) -> Position:
        return lay_out(self.cards, self.terms.rules)

    @property
    def version(self) -> int:
        return len(self.log)

    @property
    def winnable(self) -> bool | None:
        """Whether the deal can be won from the start; None if the solver cannot tell."""
        if self.best <= 0:
            return True
        return False if self.terms.decks == 1 else None

    @property
    def hole(self) -> Hole:
        # Python 3.11's cached_property has one lock for all games, which an import would hog.
        if "_hole" not in vars(self):
            vars(self)["_hole"] = Hole(self.start, self.log.actions)
        hole: Hole = vars(self)["_hole"]
        return hole

    @property
    def family(self) -> str:
        """The id that it merges under, with the rest of its round and with their forks."""
        return self.fork_of or self.round_id or self.id

    @property
    def summary(self) -> Summary:
        if "_summary" not in vars(self):
            vars(self)["_summary"] = self._sum_up()
        summary: Summary = vars(self)["_summary"]
        return summary

    def summed_up(self, summary: Summary) -> "Game":
        """Take the summary that an earlier replay gave."""
        vars(self)["_summary"] = summary
        return self

    def _sum_up(self) -> Summary:
        # A long history is summed up without keeping its positions.
        hole = vars(self).get("_hole") or Hole(self.start, self.log.actions)
        exposed = next(self.log.times(but=[RESIGN]), None)
        status = hole.status
        afterwards = [REVIEW, RESIGN] if status is Status.STUCK else [REVIEW]
        return Summary(
            id=self.id,
            kind=self.kind,
            deal=self.deal,
            terms=self.terms,
            day=self.day,
            utc_offset=self.utc_offset,
            round_id=self.round_id,
            hole_number=self.hole_number,
            fork_of=self.fork_of,
            started_at=self.started_at,
            best=self.best,
            grade=self.grade,
            acted_at=self.started_at + max(self.log.times(but=afterwards), default=0),
            exposed_at=None if exposed is None else self.started_at + exposed,
            status=status,
            closed=hole.closed,
            begun=hole.begun,
            helped=hole.helped or self.aided,
            score=hole.position.score,
            tally=tally(self.terms.scoring, hole.position, hole.moves),
            longest_run=max(runs(hole.moves)),
        )

    def act(self, action: str, now: Instant) -> "Game":
        """The game after an action. Raises GolfError if it is not allowed."""
        require(self.fork_of is None, "set_aside")
        has_room = self.version < MAX_ACTIONS or action in (RESIGN, REVIEW)
        require(has_room, "too_many_actions", most=MAX_ACTIONS)
        hole = Hole(self.start, [*self.log.actions, action])  # replaying is the check
        game = replace(self, log=self.log.then(action, now - self.started_at), hint=None)
        vars(game)["_hole"] = hole
        return game

    def ask(self, adviser: Adviser, now: Instant) -> "Game":
        """The game with a hint on show."""
        if self.fork_of is None and (free := only_move(self.hole)):
            return replace(self, hint=free)
        game = self.act(HINT, now)
        if adviser == "caddie":
            return replace(game, hint=caddie_hint(game.hole.position.visible))
        hint, lines = solver_hint(game.hole, self.lines)
        return replace(game, hint=hint, lines=lines)


def new_game(game_id: str, kind: Kind, deal: int, terms: Terms, now: Instant) -> Game:
    cards = shuffled(deal, terms.decks)
    start = lay_out(cards, terms.rules)
    if terms.decks == 1:
        return Game(game_id, kind, deal, terms, cards, now, best_score(start))
    found = find_win(start)
    return Game(game_id, kind, deal, terms, cards, now, found.score, (" ".join(found.moves),))


def practice(game_id: str, original: Game, moves: int, now: Instant) -> Game:
    """The same cards again, counting for nothing, with the first `moves` moves already made."""
    played = original.hole.moves
    require(moves <= len(played), "too_few_moves", made=len(played), wanted=moves)
    return Game(
        game_id,
        Kind.PRACTICE,
        original.deal,
        original.terms,
        original.cards,
        now,
        original.best,
        original.lines[:1],
        original.grade,
        log=Log(" ".join(f"{move}@0" for move in played[:moves])),
    )
