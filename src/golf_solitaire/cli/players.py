"""`golf players`: the operator's view of stored players. It is safe beside a running server."""

import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from typing import TYPE_CHECKING

import click

from golf_solitaire.cli import options
from golf_solitaire.cli.output import print_json
from golf_solitaire.cli.serving import database_option, database_url
from golf_solitaire.game.errors import GolfError

if TYPE_CHECKING:
    from golf_solitaire.store.admin.census import Census
    from golf_solitaire.store.db.database import Database

players = click.Group("players", help="Count, delete or expire the players that a server stores.")

dry_run_option = options.flag("--dry-run", help="Only say what would go.")


@players.command()
@click.option(
    "--largest",
    type=click.IntRange(0, 10_000),
    default=0,
    metavar="N",
    help="List those who store the most.",
)
@database_option
@options.as_json
def count(largest: int, database: str | None, as_json: bool) -> None:
    """How many players and games are stored."""
    from golf_solitaire.store.admin import census

    with _opened(database) as opened, opened.snapshot() as connection:
        everyone, heaviest = census.count(connection), census.heaviest(connection, largest)
    if as_json:
        listed = [{"id": one, "bytes": size, "active_at": at} for one, size, at in heaviest]
        print_json(everyone._asdict() | {"largest": listed})
        return
    print(_in_words(everyone))
    for player, size, active_at in heaviest:
        day = datetime.fromtimestamp(active_at / 1000, UTC).date()
        print(f"{player}  {size / 2**20:7.1f} MB  last active {day}")


# A cookie may begin with a hyphen, and is then no option.
@players.command(context_settings={"ignore_unknown_options": True})
@click.argument("player")
@dry_run_option
@database_option
@options.as_json
def delete(player: str, dry_run: bool, database: str | None, as_json: bool) -> None:
    """Erase one player for good. Their devices erase their copies at the next sync.

    PLAYER is their recovery code, cookie or id.
    """
    from golf_solitaire.store.admin import census, removal

    with _opened(database) as opened:
        with opened.snapshot() as connection:
            found = census.find(connection, player.strip())
            if found is None:
                raise GolfError("No player has that recovery code, cookie or id")
            going = census.count_one(connection, found)
        if not dry_run:
            removal.erase(opened, found, round(1000 * time.time()))
    _report(going, dry_run, as_json)


@players.command()
@click.option(
    "--days",
    type=click.IntRange(1, 36_500),
    required=True,
    metavar="N",
    help="Since their data last changed.",
)
@dry_run_option
@database_option
@options.as_json
def expire(days: int, dry_run: bool, database: str | None, as_json: bool) -> None:
    """Delete the players who have long been idle. Their devices keep their games."""
    from golf_solitaire.store.admin import census, removal

    idle = removal.idle(round(1000 * (time.time() - days * 24 * 3600)))
    with _opened(database) as opened:
        with opened.snapshot() as connection:
            going = census.count(connection, idle)
        if not dry_run:
            removal.forget(opened, idle)
    _report(going, dry_run, as_json)


@contextmanager
def _opened(given: str | None) -> Iterator["Database"]:
    from golf_solitaire.store.db.database import Database, UnavailableError
    from golf_solitaire.store.db.schema import require_current

    with closing(Database(database_url(given))) as database:
        try:
            require_current(database)
            yield database
        except UnavailableError as error:
            raise GolfError(f"The database {database} is unavailable: {error}") from None


def _report(going: "Census", dry_run: bool, as_json: bool) -> None:
    if as_json:
        print_json(going._asdict() | {"dry_run": dry_run})
    else:
        print(f"{'Would delete' if dry_run else 'Deleted'} {_in_words(going)}")


def _in_words(found: "Census") -> str:
    people, games = (
        f"{number:,} {noun}{'s' * (number != 1)}"
        for number, noun in ((found.players, "player"), (found.games, "game"))
    )
    return f"{people} with {games} ({found.bytes / 2**20:.1f} MB)"
