"""A league: its members and its calendar."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from functools import cache
from operator import attrgetter
from typing import NamedTuple
from zoneinfo import ZoneInfo, available_timezones

from golf_solitaire.club.leagues.names import look_alike, tidied
from golf_solitaire.club.play.game import Instant
from golf_solitaire.club.refusals import RefusedError, require
from golf_solitaire.game.rules import Rules

MAX_MEMBERS = 100
MAX_LEAGUES = 10
LONGEST_NAME, LONGEST_NICKNAME = 40, 24


class Member(NamedTuple):
    id: str  # what other members know them by
    player: str
    nickname: str
    joined_at: Instant


@dataclass(frozen=True)
class League:
    id: str
    name: str
    rules: Rules
    time_zone: str
    invite: str
    # In the order of joining. The first is the founder, so a league outlives whoever began it.
    members: Sequence[Member] = ()
    # Those who have gone, each with when they went.
    former: Sequence[tuple[Member, Instant]] = ()

    def members_in(self, week: Sequence[date]) -> list[Member]:
        """As the week ended, or as of now if it has not. Its table is theirs for good."""
        end = self.end_of(week[-1])
        stayed = [*self.members, *(one for one, left_at in self.former if left_at >= end)]
        return sorted((one for one in stayed if one.joined_at < end), key=attrgetter("joined_at"))

    def beside(self, member: Member) -> list[Member]:
        """The other members, and those who have gone but may share a finished week's table."""
        stays = [member, *(one for one, _ in self.former if one.player == member.player)]
        first_week = week_of(self.day_at(min(one.joined_at for one in stays)))
        end = self.end_of(first_week[-1])
        everyone = [*self.members, *(one for one, left_at in self.former if left_at >= end)]
        return [one for one in everyone if one.player != member.player]

    def find(self, player: str) -> Member | None:
        return next((one for one in self.members if one.player == player), None)

    def member(self, player: str) -> Member:
        """To anyone else, the league does not exist."""
        if found := self.find(player):
            return found
        raise RefusedError("no_league")

    def is_founder(self, player: str) -> bool:
        return self.member(player) == self.members[0]

    def day_at(self, now: Instant) -> date:
        return datetime.fromtimestamp(now // 1000, ZoneInfo(self.time_zone)).date()

    def end_of(self, day: date) -> Instant:
        midnight = datetime.combine(day + timedelta(1), time(), ZoneInfo(self.time_zone))
        return int(midnight.timestamp()) * 1000


def week_of(day: date) -> list[date]:
    """From Monday to Sunday."""
    return [day + timedelta(number - day.weekday()) for number in range(7)]


def found(league_id: str, name: str, rules: Rules, time_zone: str, invite: str) -> League:
    require(time_zone in _time_zones(), "bad_time_zone", given=time_zone[:40])
    return League(league_id, tidied(name, LONGEST_NAME, "bad_name"), rules, time_zone, invite)


def admit(league: League, newcomer: Member, leagues_joined: int) -> Member:
    require(len(league.members) < MAX_MEMBERS, "league_full", most=MAX_MEMBERS)
    require(leagues_joined < MAX_LEAGUES, "too_many_leagues", most=MAX_LEAGUES)
    return rename(league, newcomer, newcomer.nickname)


def rename(league: League, member: Member, nickname: str) -> Member:
    nickname = tidy_nickname(nickname)
    others = (one.nickname for one in league.beside(member))
    require(not any(look_alike(nickname, other) for other in others), "nickname_taken")
    return member._replace(nickname=nickname)


def dismiss(league: League, player: str, member_id: str) -> Member:
    """The member who goes. Anyone can leave, and the founder can remove anyone."""
    require(league.member(player).id == member_id or league.is_founder(player), "founder_only")
    if going := next((one for one in league.members if one.id == member_id), None):
        return going
    raise RefusedError("no_member")


def tidy_nickname(typed: str) -> str:
    return tidied(typed, LONGEST_NICKNAME, "bad_nickname")


@cache
def _time_zones() -> set[str]:
    return available_timezones() - {"localtime"}
