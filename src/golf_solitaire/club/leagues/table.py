"""A week's table. A hole scores as it stands, so playing on can never cost a member a stroke."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from datetime import date
from typing import NamedTuple

from golf_solitaire.club.leagues.league import League, Member
from golf_solitaire.game.deals import LAYOUTS

# A missed hole has all its cards left.
MISSED = LAYOUTS[1].columns * LAYOUTS[1].height


class Result(NamedTuple):
    """One member's hole."""

    player: str
    day: date
    score: int
    finished: bool
    decisions: float | None  # strokes lost by them, once that is worked out


class Standing(NamedTuple):
    member: Member
    rank: int
    total: int
    decisions: float | None
    results: dict[date, Result]


def days_played(league: League, week: Sequence[date], results: Iterable[Result]) -> set[date]:
    """The days that count: those on which someone in the week's table teed off."""
    players = {one.player for one in league.members_in(week)}
    return {result.day for result in results if result.player in players}


def standings(
    league: League, week: Sequence[date], days: Collection[date], results: Iterable[Result]
) -> list[Standing]:
    """The fewest strokes first; equal totals share a rank. Only these days count."""
    played: dict[str, dict[date, Result]] = defaultdict(dict)
    for result in results:
        played[result.player][result.day] = result

    def total(member: Member) -> int:
        own = played[member.player]
        return sum(own[day].score if day in own else MISSED for day in days)

    def decisions(member: Member) -> float | None:
        known = [r.decisions for r in played[member.player].values() if r.decisions is not None]
        return sum(known) if known else None

    ranked = sorted(league.members_in(week), key=total)
    totals = [total(one) for one in ranked]
    return [
        Standing(one, totals.index(strokes) + 1, strokes, decisions(one), played[one.player])
        for one, strokes in zip(ranked, totals, strict=True)
    ]


def winners(table: Iterable[Standing]) -> list[Standing]:
    """Nobody wins by staying away."""
    return [one for one in table if one.rank == 1 and one.results]
