"""The export file: a player's settings, rounds and games, trusted only after replaying them."""

import json
from collections.abc import Iterable
from dataclasses import replace
from datetime import date
from typing import Annotated, Any, Final, Literal, NamedTuple

from pydantic import BaseModel, ConfigDict, Field, StrictBool, ValidationError

from golf_solitaire.club import daily
from golf_solitaire.club.game import ID, MAX_ACTIONS, Game, Kind, Summary
from golf_solitaire.club.hole import HINTS_PER_GAME
from golf_solitaire.club.log import Log
from golf_solitaire.club.problems import describe
from golf_solitaire.club.rounds import HOLES, Round
from golf_solitaire.club.settings import Decks, Settings, Terms
from golf_solitaire.engine.solver import best_score
from golf_solitaire.game.deals import deal_number, lay_out, shuffled
from golf_solitaire.game.errors import GolfError
from golf_solitaire.game.position import split_moves
from golf_solitaire.game.rules import Rules
from golf_solitaire.game.scoring import Scoring

FORMAT: Final = "golf-solitaire"
VERSION: Final = 1

# No export is denser or wider than this. Other JSON can swell twentyfold when it is parsed.
_BYTES_PER_BRACKET, _BYTES_PER_COMMA = 100, 14
_MOST_FIELDS = 100
_SMALL_FILE = 100_000
_NOT_AN_EXPORT = "The file is not an export of Golf solitaire"

_Instant = Annotated[int, Field(ge=0, lt=10**14)]  # with any log, stays inside the calendar


class _Entry(BaseModel):
    model_config = ConfigDict(extra="forbid")

    rules: Rules
    decks: Decks
    scoring: Scoring
    started_at: _Instant

    @property
    def terms(self) -> Terms:
        return Terms(self.rules, self.decks, self.scoring)


class RoundEntry(_Entry):
    id: str = Field(pattern=r"^[a-z0-9]{1,32}$")
    winnable_only: StrictBool
    deals: list[str] = Field(max_length=HOLES)
    abandoned: StrictBool = False


class GameEntry(_Entry):
    id: str = Field(pattern=f"^{ID.pattern}$")
    kind: Kind
    deal: str
    cards: str = Field(max_length=400)
    log: str = Field(max_length=25 * MAX_ACTIONS)
    lines: list[Annotated[str, Field(max_length=300)]] = Field(
        default=[], max_length=HINTS_PER_GAME + 1
    )
    by_number: StrictBool = False
    day: date | None = None
    utc_offset: daily.UtcOffset = 0
    round_id: str | None = None
    hole_number: int | None = Field(default=None, ge=1, le=HOLES)


class Document(BaseModel):
    model_config = ConfigDict(extra="forbid")

    format: Literal["golf-solitaire"]
    version: Literal[1]
    settings: Settings
    rounds: list[RoundEntry] = Field(fail_fast=True)
    games: list[GameEntry] = Field(fail_fast=True, description="The last was played last")


class Archive(NamedTuple):
    settings: Settings
    rounds: list[Round]
    games: list[tuple[Game, Summary]]


def write(settings: Settings, rounds: Iterable[Round], games: Iterable[Game]) -> bytes:
    """A line for each round and game. Only one game at a time is in memory as objects."""
    lines = (
        f'{{"format":"{FORMAT}","version":{VERSION},',
        f'"settings":{settings.model_dump_json()},',
        f'"rounds":{_array(map(_round_entry, rounds))},',
        f'"games":{_array(map(_game_entry, games))}}}\n',
    )
    return "\n".join(lines).encode()


def read(data: bytes) -> Archive:
    """Everything in an export file. Raises GolfError, naming the first fault."""
    document = _parse(data)
    rounds: dict[str, Round] = {}
    games: dict[str, tuple[Game, Summary]] = {}
    place = ""
    try:
        for number, one in enumerate(document.rounds, 1):
            place = f"Round {number} ({one.id})"
            _require(one.id not in rounds, "it appears twice")
            deals = tuple(map(deal_number, one.deals))
            rounds[one.id] = Round(
                one.id, one.terms, one.winnable_only, deals, one.started_at, one.abandoned
            )
        for number, entry in enumerate(document.games, 1):
            place = f"Game {number} ({entry.id})"
            _require(entry.id not in games, "it appears twice")
            game = _game(entry)
            _check_kind(game, rounds)
            # Summing up replays the log. A copy does it, so that its positions are let go.
            games[game.id] = game, replace(game).summary
        for one_round in rounds.values():
            place = f"Round {one_round.id}"
            _check_holes(one_round, games)
    except GolfError as error:
        raise GolfError(f"{place}: {error}") from None
    return Archive(document.settings, list(rounds.values()), list(games.values()))


def _array(entries: Iterable[_Entry]) -> str:
    items = ",".join(f"\n{entry.model_dump_json(exclude_defaults=True)}" for entry in entries)
    return f"[{items}]"


def _round_entry(one: Round) -> RoundEntry:
    return RoundEntry(
        id=one.id,
        **one.terms._asdict(),
        started_at=one.started_at,
        winnable_only=one.winnable_only,
        deals=[str(deal) for deal in one.deals],
        abandoned=one.abandoned,
    )


def _game_entry(game: Game) -> GameEntry:
    return GameEntry(
        id=game.id,
        kind=game.kind,
        deal=str(game.deal),
        **game.terms._asdict(),
        started_at=game.started_at,
        cards=" ".join(game.cards),
        log=game.log.text,
        lines=list(game.lines),
        by_number=game.by_number,
        day=game.day,
        utc_offset=game.utc_offset,
        round_id=game.round_id,
        hole_number=game.hole_number,
    )


def _parse(data: bytes) -> Document:
    _require(bool(data.strip()), "The file is empty")
    brackets, commas = data.count(b"[") + data.count(b"{"), data.count(b",")
    is_dense = max(brackets * _BYTES_PER_BRACKET, commas * _BYTES_PER_COMMA) > len(data)
    _require(len(data) < _SMALL_FILE or not is_dense, _NOT_AN_EXPORT)
    try:
        # Also takes UTF-16 and a byte-order mark. The hook lets other threads run meanwhile.
        content = json.loads(data, object_hook=_narrow)
    except GolfError:
        raise
    except RecursionError:
        raise GolfError("The file is nested too deeply to be an export") from None
    except ValueError as error:
        raise GolfError(f"The file is not valid JSON: {error}") from None
    is_export = isinstance(content, dict) and content.get("format") == FORMAT
    _require(is_export, _NOT_AN_EXPORT)
    version = content.get("version")
    if isinstance(version, int) and version > VERSION:
        raise GolfError(f"The file has format version {version}, from a newer release: upgrade")
    try:
        return Document.model_validate(content)
    except ValidationError as error:
        raise GolfError(describe(error.errors())) from None


def _narrow(fields: dict[str, Any]) -> dict[str, Any]:
    _require(len(fields) <= _MOST_FIELDS, _NOT_AN_EXPORT)
    return fields


def _game(entry: GameEntry) -> Game:
    deal = deal_number(entry.deal)
    cards = shuffled(deal, entry.decks)
    _require(tuple(entry.cards.split()) == cards, f"its cards are not those of deal {deal}")
    log = Log.parse(entry.log)
    _require(len(log) <= MAX_ACTIONS + 1, f"it has more than {MAX_ACTIONS} actions")

    start = lay_out(cards, entry.rules)
    _require(bool(entry.lines) == (entry.decks == 2), "its lines and decks disagree")
    ends = [start.play(line) for line in entry.lines]
    _require(all(end.is_over for end in ends), "one of its lines stops before the end")
    return Game(
        entry.id,
        entry.kind,
        deal,
        entry.terms,
        cards,
        entry.started_at,
        best=ends[0].score if ends else best_score(start),
        lines=tuple(" ".join(split_moves(line)) for line in entry.lines),
        by_number=entry.by_number,
        day=entry.day,
        utc_offset=entry.utc_offset,
        round_id=entry.round_id,
        hole_number=entry.hole_number,
        log=log,
    )


def _check_kind(game: Game, rounds: dict[str, Round]) -> None:
    _require((game.kind is Kind.DAILY) == (game.day is not None), "its kind and day disagree")
    if game.day:
        daily.check_begun(game.day, game.started_at)
        expected = daily.daily_deal(game.day, game.terms.rules), 1
        _require((game.deal, game.terms.decks) == expected, f"it is not the deal of {game.day}")
    if game.kind is not Kind.ROUND:
        is_hole = game.round_id is not None or game.hole_number is not None or "-" in game.id
        _require(not is_hole, "only a hole of a round can name a round")
        return
    its_round, number = rounds.get(game.round_id or ""), game.hole_number
    if its_round is None or number is None:
        raise GolfError("its round is not in the file")
    hole = its_round.game_id(number), its_round.deals[number - 1], its_round.terms
    _require((game.id, game.deal, game.terms) == hole, f"it is not hole {number} of its round")


def _check_holes(one: Round, games: dict[str, tuple[Game, Summary]]) -> None:
    _require(one.game_id(1) in games, "its first hole is missing")
    for number in range(2, HOLES + 1):
        if one.game_id(number) in games:
            before = games.get(one.game_id(number - 1))
            in_turn = before is not None and not before[1].status.is_open
            _require(in_turn, f"hole {number} follows a missing or unfinished hole")


def _require(condition: bool, problem: str) -> None:
    if not condition:
        raise GolfError(problem)
