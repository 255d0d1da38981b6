"""A day's three deals, and streaks of winning one."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from datetime import date, timedelta
from functools import lru_cache
from hashlib import sha256
from itertools import count
from typing import Annotated, NamedTuple

from pydantic import Field

from golf_solitaire.club.play.game import Game, Instant, Kind, Summary, new_game
from golf_solitaire.club.play.hole import Status
from golf_solitaire.club.refusals import require
from golf_solitaire.club.settings import Level, Terms
from golf_solitaire.engine.grades import Grade, find_deal, grade
from golf_solitaire.engine.solver import best_score
from golf_solitaire.game.deals import deal
from golf_solitaire.game.rules import Rules

# Minutes east of UTC, at the two ends of the Earth.
WESTMOST, EASTMOST = -12 * 60, 14 * 60
UtcOffset = Annotated[int, Field(ge=WESTMOST, le=EASTMOST)]

# A day has a deal of each of these beside its standard one, which may be of any grade.
DAILY_LEVELS: tuple[Level, ...] = "easy", "medium"
_STRETCH = 10_000


class Streak(NamedTuple):
    current: int
    best: int


@lru_cache(maxsize=256)
def daily_deal(day: date, rules: Rules, level: Level | None = None) -> int:
    """The standard deal is the first winnable one in a sequence hashed from the date and the rules.

    One of a level is the first of that grade in the day's own stretch of numbers.
    Every installation and every release must agree on this, so it can never change.
    """
    if level:
        return find_deal(level, rules, 1, _stretch(day, rules, level) * _STRETCH)
    digests = (sha256(f"golf daily {day} {rules} {n}".encode()).hexdigest() for n in count())
    numbers = (int(digest, 16) % 9_999_999 + 1 for digest in digests)
    return next(number for number in numbers if best_score(deal(number, rules)) <= 0)


@lru_cache(maxsize=256)
def daily_grade(day: date, rules: Rules) -> Grade:
    return grade(deal(daily_deal(day, rules), rules))


def _stretch(day: date, rules: Rules, level: Level) -> int:
    """The first ten of a deal's fourteen digits: its level, its rules and its date."""
    digits = DAILY_LEVELS.index(level) + 1, list(Rules).index(rules), str(day).replace("-", "")
    return int("".join(map(str, digits)))


def level_of(game: Game | Summary) -> Level | None:
    """None but for an easy or medium daily. Its number tells, so no stored field has to."""
    digit = (game.deal or 0) // 10**13
    return dict(enumerate(DAILY_LEVELS, 1)).get(digit) if game.day else None


def is_deal_of(day: date, game: Game) -> bool:
    """Within its stretch, a deal of a level is taken on trust: finding it again is slow."""
    if level := level_of(game):
        is_in_stretch = (game.deal or 0) // _STRETCH == _stretch(day, game.terms.rules, level)
        return is_in_stretch and game.grade in (None, level)
    return game.deal == daily_deal(day, game.terms.rules)


def local_day(instant: Instant, utc_offset: int) -> date:
    return date(1970, 1, 1) + timedelta(milliseconds=instant, minutes=utc_offset)


def check_begun(day: date, now: Instant) -> None:
    require(day <= local_day(now, EASTMOST), "day_not_begun", day=str(day))


def new_daily(
    game_id: str, day: date, terms: Terms, utc_offset: int, now: Instant, level: Level | None = None
) -> Game:
    check_begun(day, now)
    require(terms.decks == 1, "daily_is_one_deck")
    game = new_game(game_id, Kind.DAILY, daily_deal(day, terms.rules, level), terms, now)
    return replace(game, day=day, utc_offset=utc_offset)


def backdated(games: Iterable[Summary], others: Iterable[Summary]) -> list[Summary]:
    """The games, with each later try of a daily deal dated as the try that was begun on its day.

    So a lost deal can still save its day without being restarted.
    """
    on_time: dict[object, list[Summary]] = defaultdict(list)
    for one in sorted(filter(_is_on_time, others), key=lambda g: (-g.started_at, g.utc_offset)):
        on_time[one.day, one.terms.rules, one.deal].append(one)

    def dated(game: Summary) -> Summary:
        tries = () if _is_on_time(game) else on_time[game.day, game.terms.rules, game.deal]
        first = next((one for one in tries if one.started_at <= game.started_at), game)
        return game._replace(started_at=first.started_at, utc_offset=first.utc_offset)

    return [dated(game) if game.day else game for game in games]


def _is_on_time(game: Summary) -> bool:
    return game.day == local_day(game.started_at, game.utc_offset)


def counts(game: Summary, now: Instant) -> bool:
    """Whether a win counts for its date. For any other game, whether winning its deal now would.

    It must begin on its date and be won by the end of the next, where the player was at the start.
    A win that a merge set aside counts too, since the daily deal may be tried again.
    The game should have been `backdated`.
    """
    if not game.day or not _is_on_time(game):
        return False
    if game.day > local_day(now, game.utc_offset):  # dated by a wrong clock
        return False
    end = game.acted_at if game.status is Status.WON else max(now, game.acted_at)
    return (local_day(end, game.utc_offset) - game.day).days <= 1


def streak(games: Iterable[Summary], today: date, now: Instant) -> Streak:
    """The streaks among the daily games of one rule set."""
    won: set[int] = set()
    undecided = {today.toordinal()}
    for game in games:
        if game.day and counts(game, now):
            (won if game.status is Status.WON else undecided).add(game.day.toordinal())

    ending_on: dict[int, int] = {}
    for day in sorted(won):
        ending_on[day] = ending_on.get(day - 1, 0) + 1

    # A day that can still be won has not broken the streak yet.
    latest = max((today.toordinal(), *won))
    while latest not in won and latest in undecided:
        latest -= 1
    return Streak(ending_on.get(latest, 0), max(ending_on.values(), default=0))


def best_of_each_day(games: Iterable[Summary], month: str, now: Instant) -> list[Summary]:
    """The game that a month's calendar shows for each day, rule set and level, in order."""

    def merit(game: Summary) -> tuple[int | str, ...]:
        is_won, is_kept = game.status is Status.WON, game.fork_of is None
        standing = counts(game, now), is_won, game.is_open, is_kept
        return *standing, -game.score, -game.acted_at, game.id

    def can_save_yesterday(game: Summary) -> bool:
        return counts(game, now) and game.day != local_day(now, game.utc_offset)

    shown = [game for game in games if game.begun or can_save_yesterday(game)]
    best = {
        (game.day, game.terms.rules, level_of(game) or ""): game
        for game in sorted(shown, key=merit)
        if str(game.day).startswith(month)
    }
    return [best[key] for key in sorted(best)]
