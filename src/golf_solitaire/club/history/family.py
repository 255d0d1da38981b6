"""Decides which copies of one game or round are kept, when several devices have played it.

A *family* is all the copies that share an id. The result depends only on the set of copies, so
devices that have received the same copies agree, whatever the order and however often they came.
`docs/architecture.md` has a worked example.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from hashlib import sha256
from itertools import chain, filterfalse, zip_longest

from golf_solitaire.club.play.game import Game
from golf_solitaire.club.play.hole import HINT, RESIGN, REVIEW, Status
from golf_solitaire.club.play.rounds import HOLES, Round
from golf_solitaire.engine.grades import Grade
from golf_solitaire.game.position import COLUMN_MOVES, DRAW

_NEXT_HOLE = "next"
_NOT_PLAY = {HINT, REVIEW, RESIGN}
_MOVES = {*COLUMN_MOVES, DRAW, _NEXT_HOLE}


@dataclass(frozen=True)
class Copy:
    """One device's version of a game, or of a round with its holes in order."""

    round: Round | None
    games: tuple[Game, ...]

    @property
    def family(self) -> str:
        return self.games[0].family

    @property
    def line(self) -> str:
        """The deal and then the play up to the last move, as text.

        One copy continues another exactly when its line starts with the other's. Hints, reviews and
        resignations are left out. Going on to the next hole counts as a move.
        """
        first = self.games[0]
        deals = self.round.deals if self.round else (first.deal or "".join(first.cards),)
        dealt = (first.kind, *deals, *first.terms, first.day or "-")
        actions = chain.from_iterable((_NEXT_HOLE, *game.log.actions) for game in self.games)
        play = list(filterfalse(_NOT_PLAY.__contains__, actions))
        while play[-1] not in _MOVES:
            play.pop()
        return " ".join((*map(str, dealt), *play, ""))


def copies_of(rounds: Iterable[Round], games: Iterable[Game]) -> list[Copy]:
    """Group games into copies, ordered by where each copy's last game comes in `games`."""
    by_id = {one.id: one for one in rounds}
    groups: dict[tuple[str | None, str], list[Game]] = {}
    for game in games:
        key = game.round_id, game.round_id or game.id
        groups[key] = [*groups.pop(key, ()), game]
    return [
        Copy(by_id.get(round_id or ""), tuple(sorted(held, key=lambda game: game.hole_number or 0)))
        for (round_id, _), held in groups.items()
    ]


def by_family(copies: Iterable[Copy]) -> dict[str, list[Copy]]:
    families = defaultdict(list)
    for copy in copies:
        families[copy.family].append(copy)
    return dict(families)


def settle(copies: list[Copy], is_family: Callable[[str], bool]) -> list[Copy]:
    """Merge a family's copies, dropping every copy that another one continues.

    The first of the result counts, and keeps the family's id. The rest are set aside under new ids,
    for which `is_family` must be false. Help and grades known to any copy are passed to all.
    """
    furthest = {copy.line: copy for copy in sorted(copies, key=_progress)}
    lines = sorted(furthest)
    # Sorting puts a line just before any line that extends it, so a line is kept unless the next
    # one starts with it.
    ends = [a for a, b in zip_longest(lines, lines[1:], fillvalue="") if not b.startswith(a)]
    ends.sort(key=lambda line: _claim(furthest[line], line))

    family = copies[0].family
    helped = {game.hole_number for copy in copies for game in copy.games if _had_early_help(game)}
    graded = [game for copy in copies for game in copy.games if game.grade]
    grades = {
        _cards(game): game.grade for game in sorted(graded, key=lambda game: game.grade or "")
    }
    names = [family, *(next(filterfalse(is_family, _ids(family, line))) for line in ends[1:])]
    return [
        _named(furthest[line], name, family, helped, grades)
        for line, name in zip(ends, names, strict=True)
    ]


def _ids(family: str, line: str) -> Iterator[str]:
    """Candidate ids for a set-aside copy. They are hashes, so every device picks the same."""
    name = family
    while True:
        yield (name := sha256(f"{name} {line}".encode()).hexdigest()[:16])


def _progress(copy: Copy) -> tuple[object, ...]:
    """Sort key for copies with the same moves, of which the greatest is kept.

    It prefers the closed copy, then the longer log. The other fields only make ties deterministic.
    """
    games, one = copy.games, copy.round
    return (
        one is not None and one.abandoned,
        sum(game.summary.closed for game in games),
        sum(game.version for game in games),
        sum(len(game.lines) for game in games),
        (one.started_at, one.winnable_only, one.grade or "") if one else (),
        [(g.started_at, g.utc_offset, g.by_number, g.log.text, g.lines) for g in games],
    )


def _claim(copy: Copy, line: str) -> tuple[int | str, ...]:
    """Sort key for copies that were played differently. The least is the one that counts.

    That is a single game's win, or else the copy that was closed first, or else the one played
    furthest. A stuck hole that is still open could be undone, so it ranks after any other play of
    that hole. Of two such stuck holes, the later one wins.
    """
    game = copy.games[-1]
    last, holes = game.summary, len(copy.games)
    if last.closed and last.hole_number in (None, HOLES):
        is_won = last.status is Status.WON and copy.round is None
        return -is_won, game.started_at + max(game.log.times(but=[REVIEW])), line
    is_stuck = last.status is Status.STUCK and not last.closed
    return 1, -holes, is_stuck, -last.acted_at if is_stuck else -line.count(" "), line


def _had_early_help(game: Game) -> bool:
    """Help after a hole's first result is not passed on, so that no copy can change that result."""
    return game.aided or (game.summary.helped and game.hole.helped_first_result)


def _cards(game: Game) -> object:
    return game.cards, game.terms.rules


def _named(
    copy: Copy, name: str, family: str, helped: set[int | None], grades: dict[object, Grade | None]
) -> Copy:
    """The copy under the id `name`, with the help and grades that the whole family knows of."""
    fork_of = None if name == family else family
    one = copy.round and replace(copy.round, id=name, fork_of=fork_of)

    def named(game: Game) -> Game:
        game_id = one.game_id(game.hole_number or 0) if one else name
        shows_help = game.summary.helped and game.hole.helped_first_result
        aided = game.hole_number in helped and not shows_help
        grade = grades.get(_cards(game))
        if (game.id, game.fork_of, game.aided, game.grade) == (game_id, fork_of, aided, grade):
            return game
        return replace(
            game,
            id=game_id,
            round_id=name if one else None,
            fork_of=fork_of,
            aided=aided,
            grade=grade,
        )

    return Copy(one, tuple(map(named, copy.games)))
