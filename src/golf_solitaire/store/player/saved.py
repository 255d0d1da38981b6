"""Reads one player's data for a command, and stores the command's changes.

The locking is optimistic. A command runs outside any transaction, so a slow deal holds no lock, and
its changes are stored only if the player's counter is still what it was when they were loaded.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import count
from typing import Any

from sqlalchemy import ColumnElement

from golf_solitaire.club.coach.drills import Drill
from golf_solitaire.club.history import records
from golf_solitaire.club.history.family import Copy, by_family
from golf_solitaire.club.history.lists import Lists
from golf_solitaire.club.history.saved import Changes
from golf_solitaire.club.play.game import ID, Game, Instant, Kind, Summary
from golf_solitaire.club.play.rounds import RoundStatus, Scorecard
from golf_solitaire.club.refusals import RefusedError
from golf_solitaire.club.settings import Choices
from golf_solitaire.store.db.database import Database, batches
from golf_solitaire.store.db.tables import games as table
from golf_solitaire.store.player import checksums, drills, games, lists, players, rounds
from golf_solitaire.store.player.quota import DRILLS, SETTINGS, lists_weight, weight

# After this many games from one request, PostgreSQL is told to update its statistics.
_BULK = 1000


class StoredGames:
    def __init__(
        self,
        database: Database,
        player: players.Player,
        site_defaults: Mapping[str, Any] | None = None,
    ) -> None:
        self.database = database
        self.player = player
        self.site_defaults = site_defaults or {}
        self._written = 0

    @property
    def choices(self) -> Choices:
        return self.player.choices

    def game(self, game_id: str) -> Game:
        with self.database.read() as connection:
            found = ID.fullmatch(game_id) and games.load(connection, self.player.id, [game_id])
        if not found:
            raise RefusedError("no_game")
        return found[0]

    def scorecard(self, round_id: str) -> Scorecard:
        with self.database.snapshot() as connection:
            found = ID.fullmatch(round_id) and rounds.load(connection, self.player.id, [round_id])
            if not found:
                raise RefusedError("no_round")
            family = found[0].fork_of or round_id
            holes = games.summaries(connection, self.player.id, table.c.family == family)
        return records.scorecards(found, holes)[0]

    def scorecards(self) -> list[Scorecard]:
        """The scorecard of every round, the most recently used first."""
        with self.database.snapshot() as connection:
            holes = games.summaries(connection, self.player.id, table.c.kind == Kind.ROUND.value)
            cards = records.scorecards(rounds.everything(connection, self.player.id), holes)
        place = {hole.round_id: index for index, hole in reversed(list(enumerate(holes)))}
        return sorted(cards, key=lambda card: place[card.round.id])

    def rounds_in_progress(self) -> list[Scorecard]:
        return [card for card in self.scorecards() if card.status is RoundStatus.PLAYING]

    def summaries(self, *conditions: ColumnElement[bool]) -> list[Summary]:
        with self.database.read() as connection:
            return games.summaries(connection, self.player.id, *conditions)

    def open_games(self) -> list[Summary]:
        found = self.summaries(~table.c.closed, table.c.fork_of.is_(None))
        ids = {game.round_id for game in found if game.round_id}
        with self.database.read() as connection:
            left = {one.id for one in rounds.load(connection, self.player.id, ids) if one.abandoned}
        return [game for game in found if game.round_id not in left]

    def dailies(self) -> list[Summary]:
        return self.summaries(table.c.day.is_not(None))

    def families(self, ids: Collection[str]) -> dict[str, list[Copy]]:
        if not ids:
            return {}
        with self.database.read() as connection:
            return by_family(games.of_families(connection, self.player.id, ids))

    def families_holding(self, ids: Collection[str]) -> dict[str, list[Copy]]:
        if not ids:
            return {}
        with self.database.read() as connection:
            found = games.families_holding(connection, self.player.id, ids)
        return self.families(found)

    def drills(self, changed_since: int = 0) -> list[Drill]:
        if changed_since >= self.player.counter:
            return []
        with self.database.read() as connection:
            return drills.load(connection, self.player.id, changed_since)

    def lists(self) -> Lists:
        with self.database.read() as connection:
            return lists.load(connection, self.player.id)

    def in_context(self, shown: Sequence[Summary]) -> list[Summary]:
        """The games as they are shown, given the player's other games of the same cards."""
        deals = batches({str(game.deal) for game in shown if game.deal})
        others = [one for batch in deals for one in self.summaries(table.c.deal.in_(batch))]
        return records.in_context(shown, others)

    def room(self, quota_mb: int) -> int:
        """Bytes left of the player's quota."""
        return max(0, quota_mb * 2**20 - SETTINGS - DRILLS - self.player.weight)

    def growth(self, changes: Changes) -> int:
        """How many bytes the changes would add to the player's weight."""
        return self._effect(changes)[0]

    def store(
        self, changes: Changes, now: Instant, admit: Callable[[int], None] = lambda _: None
    ) -> bool:
        """Return False, and store nothing, if the player's data has changed since it was read.

        `admit` is first called with the growth in bytes, and can refuse the write by raising.
        """
        growth, digest_change = self._effect(changes)
        admit(growth)
        before = self.player
        # Change numbers follow the clock, so that a restored backup does not reuse old ones.
        numbers = count(max(before.counter + 1, now))
        recency = dict(zip(changes.touched, numbers, strict=False))
        # The rows are built before the transaction, since on SQLite it blocks every other writer.
        rows = [
            games.row_of(before.id, game, next(numbers), recency.pop(game.id, 0))
            for game in changes.games
        ]
        after = before._replace(
            lists_version=next(numbers) if changes.lists else before.lists_version,
            counter=next(numbers),
            digest=(before.digest + digest_change) % checksums.MODULUS,
            weight=before.weight + growth,
            choices=before.choices if changes.choices is None else changes.choices,
        )
        with self.database.write() as connection:
            if not players.advance(connection, before, after, now):
                return False
            games.drop(connection, before.id, changes.dropped_games)
            rounds.drop(connection, before.id, changes.dropped_rounds)
            rounds.put(connection, before.id, changes.rounds)
            games.put(connection, rows)
            if changes.drills:
                drills.put(connection, before.id, changes.drills, after.counter)
            if changes.lists:
                lists.put(connection, before.id, changes.lists)
            for game_id, number in recency.items():
                games.touch(connection, before.id, game_id, number)
            if self._written < _BULK <= self._written + len(rows) and not self.database.is_sqlite:
                # With stale statistics, PostgreSQL would scan the new games on every move.
                connection.exec_driver_sql("ANALYZE (SKIP_LOCKED) games")
        self.player = after
        self._written += len(rows)
        return True

    def _effect(self, changes: Changes) -> tuple[int, int]:
        """What the changes add to the player's weight and digest, less what they replace.

        This needs no transaction: if the rows change before the write, so does the counter.
        """
        player = self.player.id
        game_ids = {*changes.dropped_games, *(game.id for game in changes.games)}
        round_ids = {*changes.dropped_rounds, *(one.id for one in changes.rounds)}
        with self.database.read() as connection:
            old_games = games.load(connection, player, game_ids)
            old_rounds = rounds.load(connection, player, round_ids)
            old_drills = drills.load(connection, player) if changes.drills else []
            old_lists = lists.load(connection, player) if changes.lists else {}
        added = checksums.total(changes.games, changes.rounds, changes.drills)
        growth = sum(map(weight, changes.games)) - sum(map(weight, old_games))
        growth += lists_weight(changes.lists) - lists_weight(old_lists)
        return growth, added - checksums.total(old_games, old_rounds, old_drills)
