"""Copies of one game or round, from several devices, and which of them are kept.

A family is every copy under one id. Settling it depends only on which copies there are, so devices
that have heard the same things agree, in whatever order and however often they heard them.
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
    """One way that play went: a single game, or a round with its holes in order."""

    round: Round | None
    games: tuple[Game, ...]

    @property
    def family(self) -> str:
        return self.games[0].family

    @property
    def line(self) -> str:
        """What was dealt, then the play up to the last move. It begins every line that goes on.

        Help and resigning are no moves. Going on to the next hole is one.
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
    """Games gathered under their rounds, in the order of each copy's last game."""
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
    """The copies that no other continues. The first counts, and the rest are set aside.

    These take ids that no family has.
    """
    furthest = {copy.line: copy for copy in sorted(copies, key=_progress)}
    lines = sorted(furthest)
    # In sorted order, a line that goes on is followed at once by one that it goes on in.
    ends = [a for a, b in zip_longest(lines, lines[1:], fillvalue="") if not b.startswith(a)]
    ends.sort(key=lambda line: _claim(furthest[line], line))

    family = copies[0].family
    helped = {game.hole_number for copy in copies for game in copy.games if game.summary.helped}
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
    name = family
    while True:
        yield (name := sha256(f"{name} {line}".encode()).hexdigest()[:16])


def _progress(copy: Copy) -> tuple[object, ...]:
    """Orders copies with the same moves: the more final, the longer, then anything but chance."""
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
    """Orders copies that have parted, as if one device had played them all.

    The first to be closed counts, or else the furthest. A stuck hole that is still open could have
    been undone, so it yields to any other play of that hole but one that was stuck before it.
    """
    game = copy.games[-1]
    last, holes = game.summary, len(copy.games)
    if last.closed and last.hole_number in (None, HOLES):
        return 0, game.started_at + max(game.log.times(but=[REVIEW])), line
    is_stuck = last.status is Status.STUCK and not last.closed
    return 1, -holes, is_stuck, -last.acted_at if is_stuck else -line.count(" "), line


def _cards(game: Game) -> object:
    return game.cards, game.terms.rules


def _named(
    copy: Copy, name: str, family: str, helped: set[int | None], grades: dict[object, Grade | None]
) -> Copy:
    fork_of = None if name == family else family
    one = copy.round and replace(copy.round, id=name, fork_of=fork_of)

    def named(game: Game) -> Game:
        game_id = one.game_id(game.hole_number or 0) if one else name
        shows_help = (
            replace(game, aided=False).summary.helped if game.aided else game.summary.helped
        )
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
