"""The leagues' routes. A league answers 404 to anyone who is not a member."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

from fastapi import APIRouter, Depends, Request
from pydantic import BaseModel, Field
from sqlalchemy import Connection

from golf_solitaire.club.leagues import league as club
from golf_solitaire.club.leagues.hole import SECRET_BITS, seal
from golf_solitaire.club.leagues.league import League, Member
from golf_solitaire.club.play.game import ID, Game
from golf_solitaire.club.refusals import RefusedError, require
from golf_solitaire.game.rules import Rules
from golf_solitaire.store.leagues import league_plays, leagues
from golf_solitaire.store.player import players
from golf_solitaire.store.player.quota import weight
from golf_solitaire.web.http.bodies import Body, Day
from golf_solitaire.web.http.visitor import TheVisitor, Visitor
from golf_solitaire.web.leagues import views
from golf_solitaire.web.leagues.sealed_holes import sealed_view
from golf_solitaire.web.leagues.views import DayView, LeagueSummary, LeagueView
from golf_solitaire.web.limits.admission import LimitedRoute
from golf_solitaire.web.play.views import GameView
from golf_solitaire.web.services import new_id

# The bytes that a membership counts against an address's daily limit.
_MEMBER_BYTES = 500


async def _hosted(request: Request) -> None:
    require(request.app.state.site.config.hosted, "no_leagues")


router = APIRouter(
    prefix="/api/leagues",
    tags=["leagues"],
    dependencies=[Depends(_hosted)],
    route_class=LimitedRoute,
)


class Nickname(Body):
    nickname: str = Field(description=f"At most {club.LONGEST_NICKNAME} characters")


class Founding(Nickname):
    name: str = Field(description=f"At most {club.LONGEST_NAME} characters")
    rules: Rules = Rules.CLASSIC
    time_zone: str = Field(default="UTC", description="An IANA name")


class Invite(Body):
    invite: Annotated[str, Field(max_length=100)]


class Joining(Invite, Nickname):
    pass


class Invitation(BaseModel):
    name: str
    rules: Rules
    members: int
    id: str | None = Field(description="Of the league, if the asker is in it already")


class Leagues(BaseModel):
    leagues: list[LeagueSummary]


@router.get("")
def list_leagues(visitor: TheVisitor) -> Leagues:
    player, now = visitor.player, visitor.site.now()
    with visitor.site.database.snapshot() as connection:
        mine = [leagues.load(connection, one) for one in leagues.of_player(connection, player)]
        return Leagues(leagues=[views.summary(connection, one, player, now) for one in mine])


@router.post("")
def found_league(visitor: TheVisitor, body: Founding) -> LeagueView:
    league = club.found(new_id(), body.name, body.rules, body.time_zone, _new_invite())
    nickname = club.tidy_nickname(body.nickname)
    with visitor.site.database.write() as connection:
        leagues.add(connection, league)
        _seat(connection, visitor, league, nickname)
    return read_league(visitor, league.id)


@router.post("/invitation")
def read_invitation(visitor: TheVisitor, body: Invite) -> Invitation:
    """Describe the league of an invitation.

    It is a POST to keep the secret out of URLs and logs.
    """
    league = _inviting(visitor, body.invite)
    known = league.id if league.find(visitor.player) else None
    return Invitation(name=league.name, rules=league.rules, members=len(league.members), id=known)


@router.post("/join")
def join_league(visitor: TheVisitor, body: Joining) -> LeagueView:
    """Joining again changes nothing."""
    site, invited = visitor.site, _inviting(visitor, body.invite)
    nickname = club.tidy_nickname(body.nickname)
    with leagues.changing(site.database, invited.id, site.now()) as (connection, league):
        require(league.invite == invited.invite and league.members, "wrong_invite")
        if not league.find(visitor.player):
            _seat(connection, visitor, league, nickname)
    return read_league(visitor, league.id)


@router.get("/{league_id}")
def read_league(visitor: TheVisitor, league_id: str, week: Day | None = None) -> LeagueView:
    """The table of this week, or of the earlier one that holds the date `week`."""
    with _reading(visitor, league_id) as (connection, league):
        now = visitor.site.now()
        return views.league_view(connection, league, visitor.player, week, now)


@router.delete("/{league_id}", status_code=204)
def close_league(visitor: TheVisitor, league_id: str) -> None:
    """Delete the league for everyone. The holes that they played stay in their histories."""
    with _changing(visitor, league_id) as (connection, league):
        require(league.is_founder(visitor.player), "founder_only")
        leagues.close(connection, league)


@router.post("/{league_id}/invite")
def renew_invitation(visitor: TheVisitor, league_id: str) -> LeagueView:
    """Make a new invitation, which ends the old one."""
    with _changing(visitor, league_id) as (connection, league):
        require(league.is_founder(visitor.player), "founder_only")
        leagues.renew(connection, league, _new_invite())
    return read_league(visitor, league_id)


@router.post("/{league_id}/nickname")
def rename(visitor: TheVisitor, league_id: str, body: Nickname) -> LeagueView:
    with _changing(visitor, league_id) as (connection, league):
        renamed = club.rename(league, league.member(visitor.player), body.nickname)
        leagues.rename(connection, league, renamed)
    return read_league(visitor, league_id)


@router.delete("/{league_id}/members/{member_id}", status_code=204)
def remove_member(visitor: TheVisitor, league_id: str, member_id: str) -> None:
    """Leave, or as the founder remove someone.

    If the founder leaves, the earliest member takes over.
    """
    with _changing(visitor, league_id) as (connection, league):
        going = club.dismiss(league, visitor.player, member_id)
        leagues.unseat(connection, league, going, visitor.site.now())


@router.post("/{league_id}/today")
def tee_off(visitor: TheVisitor, league_id: str) -> GameView:
    """Start today's hole or return to it. It is played through /api/games/{id}/actions."""
    site = visitor.site
    with _changing(visitor, league_id) as (connection, league):
        now = site.now()
        today = league.day_at(now)
        hole = league_plays.hole_on(connection, league, today)
        if hole is None:
            hole = seal(new_id(), league, today, site.random.getrandbits(SECRET_BITS))
            league_plays.add_hole(connection, league, hole)
        if play := league_plays.play_of(connection, visitor.player, hole):
            return sealed_view(play.game, now)
        game = hole.tee_off(new_id(), now)
        _charge_for(visitor, game)
        league_plays.begin(connection, visitor.player, hole, game)
    return sealed_view(game, now)


@router.get("/{league_id}/days/{day}")
def read_day(visitor: TheVisitor, league_id: str, day: Day) -> DayView:
    """The cards and everyone's play, once the day has closed."""
    with _reading(visitor, league_id) as (connection, league):
        hole = league_plays.hole_on(connection, league, day)
        if hole is None:
            raise RefusedError("no_hole", day=str(day))
        require(hole.closes_at <= visitor.site.now(), "still_sealed")
        return views.day_view(connection, league, hole)


@contextmanager
def _changing(visitor: Visitor, league_id: str) -> Iterator[tuple[Connection, League]]:
    require(ID.fullmatch(league_id), "no_league")
    with leagues.changing(visitor.site.database, league_id, visitor.site.now()) as (held, league):
        league.member(visitor.player)
        yield held, league


@contextmanager
def _reading(visitor: Visitor, league_id: str) -> Iterator[tuple[Connection, League]]:
    """A snapshot of the league, after closing any day or week that the referee has not yet."""
    database, now = visitor.site.database, visitor.site.now()
    with database.read() as connection:
        require(league_id in leagues.of_player(connection, visitor.player), "no_league")
        week_has_ended = league_id in leagues.awaiting_winners(connection, now)
    if week_has_ended:
        leagues.end_week(database, league_id, now)
    league_plays.hand_over(database, now, visitor.player)
    with database.snapshot() as connection:
        league = leagues.load(connection, league_id)
        league.member(visitor.player)
        yield connection, league


def _inviting(visitor: Visitor, invite: str) -> League:
    invite = invite.strip()
    with visitor.site.database.snapshot() as connection:
        league_id = ID.fullmatch(invite) and leagues.inviting(connection, invite)
        if not league_id:
            raise RefusedError("wrong_invite")
        return leagues.load(connection, league_id)


def _seat(connection: Connection, visitor: Visitor, league: League, nickname: str) -> None:
    """Add the visitor to the league. A stranger becomes a player only once nothing can refuse."""
    players.lock(connection, visitor.player)
    joined = len(leagues.of_player(connection, visitor.player))
    member = club.admit(league, Member(new_id(), "", nickname, visitor.site.now()), joined)
    visitor.spend(_MEMBER_BYTES)
    visitor.enrol(connection)
    leagues.seat(connection, league, member._replace(player=visitor.player))


def _charge_for(visitor: Visitor, game: Game) -> None:
    """Charge for the hole at its start, since no request is there to refuse when it is stored."""
    site = visitor.site
    visitor.reserve(weight(game))
    for limit, key in (
        (site.player_holes, visitor.player),
        (site.address_holes, visitor.sender.address),
    ):
        require(limit.allows(key), "too_many_holes", most=limit.amount)


def _new_invite() -> str:
    return secrets.token_hex(12)
