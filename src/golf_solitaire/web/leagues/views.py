"""What a member is shown of a league. Only a day that has closed shows cards or moves."""

from datetime import date

from pydantic import BaseModel, Field
from sqlalchemy import Connection

from golf_solitaire.club.fields import gather
from golf_solitaire.club.leagues.hole import SealedHole
from golf_solitaire.club.leagues.league import League, week_of
from golf_solitaire.club.leagues.table import MISSED, Standing, days_played, standings
from golf_solitaire.club.play.game import Instant
from golf_solitaire.game.cards import Card
from golf_solitaire.game.rules import Rules
from golf_solitaire.store.leagues import league_plays, leagues

PAST_WEEKS = 52


class Score(BaseModel):
    score: int = Field(description="As the hole stands")
    finished: bool
    decisions: float | None = Field(description="Strokes lost by decisions; null until reviewed")


class Row(BaseModel):
    member: str
    nickname: str
    rank: int
    total: int
    decisions: float | None = Field(description="Over the holes that have been reviewed")
    scores: list[Score | None] = Field(description="From Monday; null where they did not tee off")


class Day(BaseModel):
    day: date
    counts: bool = Field(description="Whether anyone teed off")


class PastWeek(BaseModel):
    monday: date
    total: int
    winners: list[str] = Field(description="Nicknames, without those of erased players")


class MemberView(BaseModel):
    id: str
    nickname: str


class LeagueSummary(BaseModel):
    id: str
    name: str
    rules: Rules
    time_zone: str
    today: date
    closes_at: Instant = Field(description="The end of today, in milliseconds since 1970 UTC")
    own_hole: Score | None = Field(description="The asker's hole today, once they have teed off")


class LeagueView(LeagueSummary):
    me: str = Field(description="The asker's id as a member")
    invite: str | None = Field(description="Shown to the founder only")
    members: list[MemberView] = Field(description="In the order of joining; the founder is first")
    missed: int = Field(description="The score for a missed hole")
    days: list[Day]
    standings: list[Row]
    past_weeks: list[PastWeek] = Field(description=f"The last {PAST_WEEKS}, the latest first")


class PlayView(Score):
    member: str
    nickname: str
    moves: str


class DayView(BaseModel):
    day: date
    rules: Rules
    cards: list[Card] = Field(description="In dealing order")
    best_possible: int
    plays: list[PlayView] = Field(description="The best first")


def summary(connection: Connection, league: League, player: str, now: Instant) -> LeagueSummary:
    today = league.day_at(now)
    _, own = league_plays.of_week(connection, league, [today], player)
    own_hole, closes_at = gather(Score, own[0]) if own else None, league.end_of(today)
    return gather(LeagueSummary, league, today=today, closes_at=closes_at, own_hole=own_hole)


def league_view(
    connection: Connection, league: League, player: str, day: date | None, now: Instant
) -> LeagueView:
    """With the table of the week that holds `day`, or of this week."""
    me, today = league.member(player), league.day_at(now)
    week = week_of(min(day or today, today))
    holes, results = league_plays.of_week(connection, league, week)
    # A finished week has only the holes that counted, and keeps them even if a player is erased.
    days = holes if week[-1] < today else days_played(league, week, results)
    past = leagues.past_weeks(connection, league, PAST_WEEKS)
    return LeagueView(
        **dict(summary(connection, league, player, now)),
        me=me.id,
        invite=league.invite if league.is_founder(player) else None,
        members=[MemberView(id=one.id, nickname=one.nickname) for one in league.members],
        missed=MISSED,
        days=[Day(day=one, counts=one in days) for one in week],
        standings=[_row(one, week) for one in standings(league, week, days, results)],
        past_weeks=[PastWeek(**one._asdict()) for one in past],
    )


def day_view(connection: Connection, league: League, hole: SealedHole) -> DayView:
    played = {play.player: play for play in league_plays.of_hole(connection, hole)}
    plays = [
        PlayView(
            member=member.id,
            nickname=member.nickname,
            moves=" ".join(play.game.hole.moves),
            score=play.game.hole.position.score,
            finished=play.finished,
            decisions=play.decisions,
        )
        for member in league.members_in(week_of(hole.day))
        if (play := played.get(member.player))
    ]
    plays.sort(key=lambda play: play.score)
    return gather(DayView, hole, best_possible=hole.best, plays=plays)


def _row(standing: Standing, week: list[date]) -> Row:
    member, results = standing.member, standing.results
    scores = [gather(Score, results[day]) if day in results else None for day in week]
    return gather(Row, standing, member=member.id, nickname=member.nickname, scores=scores)
