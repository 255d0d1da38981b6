"""Games and rounds in the form that files and syncs carry. They are checked by replaying them."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import date
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, StrictBool

from golf_solitaire.club.fields import gather
from golf_solitaire.club.history.family import Copy, copies_of
from golf_solitaire.club.play import daily
from golf_solitaire.club.play.game import ID, MAX_ACTIONS, Game, Kind
from golf_solitaire.club.play.hints import MAX_LINES
from golf_solitaire.club.play.log import Log
from golf_solitaire.club.play.rounds import HOLES, Round
from golf_solitaire.club.refusals import RefusedError, require
from golf_solitaire.club.settings import Decks, Level, Terms
from golf_solitaire.engine.grades import Grade
from golf_solitaire.engine.solver import best_score
from golf_solitaire.game.cards import DECK
from golf_solitaire.game.deals import deal_number, lay_out, shuffled
from golf_solitaire.game.errors import GolfError
from golf_solitaire.game.position import split_moves
from golf_solitaire.game.rules import Rules
from golf_solitaire.game.scoring import Scoring

FamilyId = Annotated[str, Field(pattern=r"^[a-z0-9]{1,32}$")]
# The bound keeps a start time plus any time in a log within the range of a date.
Moment = Annotated[int, Field(ge=0, lt=10**14)]

# A game at its limit can still be reviewed and resigned.
_LONGEST_LOG = MAX_ACTIONS + 2


class _Entry(BaseModel):
    model_config = ConfigDict(extra="forbid")

    rules: Rules
    decks: Decks
    scoring: Scoring
    started_at: Moment
    fork_of: FamilyId | None = None

    @property
    def terms(self) -> Terms:
        return Terms(self.rules, self.decks, self.scoring)


class RoundEntry(_Entry):
    id: FamilyId
    winnable_only: StrictBool
    deals: list[str] = Field(max_length=HOLES)
    abandoned: StrictBool = False
    grade: Level | None = None


class GameEntry(_Entry):
    id: str = Field(pattern=f"^{ID.pattern}$")
    kind: Kind
    deal: str | None
    cards: str = Field(max_length=400)
    log: str = Field(max_length=25 * MAX_ACTIONS)
    lines: list[Annotated[str, Field(max_length=300)]] = Field(default=[], max_length=MAX_LINES)
    by_number: StrictBool = False
    day: date | None = None
    utc_offset: daily.UtcOffset = 0
    round_id: str | None = None
    hole_number: int | None = Field(default=None, ge=1, le=HOLES)
    aided: StrictBool = False
    # The grade is not checked: it is not a score, and grading costs more than all the other checks.
    grade: Grade | None = None


def round_entry(one: Round) -> dict[str, Any]:
    required = {
        "id": one.id,
        **one.terms._asdict(),
        "started_at": one.started_at,
        "winnable_only": one.winnable_only,
        "deals": [str(deal) for deal in one.deals],
    }
    return required | _present(abandoned=one.abandoned, fork_of=one.fork_of, grade=one.grade)


def game_entry(game: Game) -> dict[str, Any]:
    required = {
        "id": game.id,
        "kind": game.kind,
        "deal": game.deal and str(game.deal),
        **game.terms._asdict(),
        "started_at": game.started_at,
        "cards": " ".join(game.cards),
        "log": game.log.text,
    }
    return required | _present(
        lines=list(game.lines),
        by_number=game.by_number,
        day=game.day and str(game.day),
        utc_offset=game.utc_offset,
        round_id=game.round_id,
        hole_number=game.hole_number,
        aided=game.aided,
        grade=game.grade,
        fork_of=game.fork_of,
    )


def restore(
    round_entries: Sequence[RoundEntry],
    game_entries: Sequence[GameEntry],
    trusted: Mapping[str, Game] = {},
) -> list[Copy]:
    """Check the entries and turn them into copies. The first fault is raised, naming its entry.

    An entry that matches the game with its id in `trusted` is not dealt, solved or replayed again.
    """
    rounds: dict[str, Round] = {}
    games: dict[str, Game] = {}
    for number, one in enumerate(round_entries, 1):
        with _blame("round", number, one.id):
            require(one.id not in rounds, "twice")
            rounds[one.id] = gather(Round, one, deals=tuple(map(deal_number, one.deals)))
    for number, entry in enumerate(game_entries, 1):
        with _blame("game", number, entry.id):
            require(entry.id not in games, "twice")
            game = games[entry.id] = _game(entry, trusted.get(entry.id))
            _check_kind(game, rounds)
            _ = game.summary  # This replays the log, and raises if an action is illegal.
    for number, one_round in enumerate(rounds.values(), 1):
        with _blame("round", number, one_round.id):
            _check_holes(one_round, games)
    return copies_of(rounds.values(), games.values())


def _present(**fields: object) -> dict[str, object]:
    return {name: value for name, value in fields.items() if value}


@contextmanager
def _blame(what: str, number: int, its_id: str) -> Iterator[None]:
    """Wrap any error from the block in one that names the game or round at fault."""
    try:
        yield
    except GolfError as error:
        cause = {"code": error.code, "args": error.facts}
        refusal = RefusedError(f"bad_{what}", number=number, id=its_id, cause=cause)
        refusal.cause = error
        raise refusal from error


def _game(entry: GameEntry, known: Game | None) -> Game:
    deal = None if entry.deal is None else deal_number(entry.deal)
    cards = tuple(entry.cards.split())
    if known and (known.deal, known.cards, known.terms) != (deal, cards, entry.terms):
        known = None
    if deal:
        require(known or cards == shuffled(deal, entry.decks), "wrong_cards", deal=str(deal))
    else:
        require(entry.decks == 1 and sorted(cards) == sorted(DECK), "not_a_deck")
    log = known.log if known and known.log.text == entry.log else Log.parse(entry.log)
    require(len(log) <= _LONGEST_LOG, "log_too_long", most=MAX_ACTIONS)

    start = lay_out(cards, entry.rules)
    require(bool(entry.lines) == (entry.decks == 2), "lines_and_decks")
    ends = [start.play(line) for line in entry.lines]
    require(all(end.is_over for end in ends), "unfinished_line")
    best = ends[0].score if ends else known.best if known else best_score(start)
    lines = tuple(" ".join(split_moves(line)) for line in entry.lines)
    game = gather(Game, entry, deal=deal, cards=cards, best=best, lines=lines, log=log)
    return known if known and known == game else game


def _check_kind(game: Game, rounds: dict[str, Round]) -> None:
    require((game.kind is Kind.DAILY) == (game.day is not None), "kind_and_day")
    if game.kind is not Kind.PRACTICE:
        require((game.kind is Kind.LEAGUE) == (game.deal is None), "kind_and_deal")
    if game.day:
        daily.check_begun(game.day, game.started_at)
        is_its_deal = game.terms.decks == 1 and daily.is_deal_of(game.day, game)
        require(is_its_deal, "wrong_daily", day=str(game.day))
    if game.kind is not Kind.ROUND:
        is_hole = game.round_id is not None or game.hole_number is not None or "-" in game.id
        require(not is_hole, "stray_hole")
        return
    one, number = rounds.get(game.round_id or ""), game.hole_number
    if one is None or number is None:
        raise RefusedError("missing_round")
    hole = one.game_id(number), one.deals[number - 1], one.terms, one.fork_of
    require((game.id, game.deal, game.terms, game.fork_of) == hole, "wrong_hole", hole=number)


def _check_holes(one: Round, games: dict[str, Game]) -> None:
    require(one.game_id(1) in games, "missing_first_hole")
    for number in range(2, HOLES + 1):
        if one.game_id(number) in games:
            before = games.get(one.game_id(number - 1))
            require(before and before.summary.closed, "hole_too_early", hole=number)
