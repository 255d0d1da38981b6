"""One player's data, as a command reads it and as its changes are stored.

A command thinks outside any transaction, so that a slow deal holds no lock. Its changes go in only
if the player's counter has not moved since it began to read.
"""

from collections.abc import Collection, Sequence
from itertools import count

from sqlalchemy import ColumnElement

from golf_solitaire.club.coach.drills import Drill
from golf_solitaire.club.history import records
from golf_solitaire.club.history.family import Copy, by_family
from golf_solitaire.club.history.saved import Changes
from golf_solitaire.club.play.game import ID, Game, Instant, Kind, Summary
from golf_solitaire.club.play.rounds import Round, RoundStatus, Scorecard
from golf_solitaire.club.refusals import RefusedError
from golf_solitaire.club.settings import Choices
from golf_solitaire.store.db.database import Database, batches
from golf_solitaire.store.db.tables import games as table
from golf_solitaire.store.player import digest, drills, games, players, rounds
from golf_solitaire.store.player.quota import DRILLS, SETTINGS, weight

_BULK = 1000


class StoredGames:
    def __init__(self, database: Database, player: players.Player) -> None:
        self.database = database
        self.player = player
        # Of what was read. A command reads a thing before it changes it.
        self.weights: dict[str, int] = {}
        self.marks: dict[tuple[str, str], int] = {}
        self._written = 0

    @property
    def choices(self) -> Choices:
        return self.player.choices

    def game(self, game_id: str) -> Game:
        with self.database.read() as connection:
            game = ID.fullmatch(game_id) and games.load(connection, self.player.id, game_id)
        if not game:
            raise RefusedError("no_game")
        self._note([game])
        return game

    def scorecard(self, round_id: str) -> Scorecard:
        with self.database.snapshot() as connection:
            found = ID.fullmatch(round_id) and rounds.load(connection, self.player.id, [round_id])
            if not found:
                raise RefusedError("no_round")
            family = found[0].fork_of or round_id
            holes = games.summaries(connection, self.player.id, table.c.family == family)
        self._note([], found)
        return records.scorecards(found, holes)[0]

    def scorecards(self) -> list[Scorecard]:
        """Of every round, the last touched first."""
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
        return self.summaries(~table.c.closed, table.c.fork_of.is_(None))

    def dailies(self) -> list[Summary]:
        return self.summaries(table.c.day.is_not(None))

    def families(self, ids: Collection[str]) -> dict[str, list[Copy]]:
        if not ids:
            return {}
        with self.database.read() as connection:
            copies = games.of_families(connection, self.player.id, ids)
        held = [game for copy in copies for game in copy.games]
        self._note(held, [copy.round for copy in copies if copy.round])
        return by_family(copies)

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
            found = drills.load(connection, self.player.id, changed_since)
        self.marks |= digest.marks(drills=found)
        return found

    def flag_seen_cards(self, shown: Sequence[Summary]) -> list[Summary]:
        """The games, each set against the player's other games of the same cards."""
        deals = batches({str(game.deal) for game in shown if game.deal})
        others = [one for batch in deals for one in self.summaries(table.c.deal.in_(batch))]
        return records.flag_seen_cards(shown, others)

    def room(self, quota_mb: int) -> int:
        """Bytes left of the player's quota."""
        return max(0, quota_mb * 2**20 - SETTINGS - DRILLS - self.player.weight)

    def growth(self, changes: Changes) -> int:
        """How much heavier the changes make the player's data."""
        replaced = {*changes.dropped_games, *(game.id for game in changes.games)}
        return sum(map(weight, changes.games)) - sum(self.weights.get(one, 0) for one in replaced)

    def store(self, changes: Changes, now: Instant) -> bool:
        """False, with nothing stored, if the player's data has changed since it was read."""
        before = self.player
        # From the clock, so that a restored database does not give out its old stamps again.
        numbers = count(max(before.counter + 1, now))
        recency = dict(zip(changes.touched, numbers, strict=False))
        # The rows are made first, since on SQLite everyone waits for the writing.
        rows = [
            games.row_of(before.id, game, next(numbers), recency.pop(game.id, 0))
            for game in changes.games
        ]
        choices = before.choices if changes.choices is None else changes.choices
        heavier = before.weight + self.growth(changes)
        marks = {("game", game_id): 0 for game_id in changes.dropped_games}
        marks |= {("round", round_id): 0 for round_id in changes.dropped_rounds}
        marks |= digest.marks(changes.games, changes.rounds, changes.drills)
        drift = (mark - self.marks.get(key, 0) for key, mark in marks.items())
        after = before._replace(
            counter=next(numbers),
            digest=digest.total([before.digest, *drift]),
            weight=heavier,
            choices=choices,
        )
        with self.database.write() as connection:
            if not players.advance(connection, before, after, now):
                self.weights, self.marks = {}, {}
                return False
            games.drop(connection, before.id, changes.dropped_games)
            rounds.drop(connection, before.id, changes.dropped_rounds)
            rounds.put(connection, before.id, changes.rounds)
            games.put(connection, rows)
            if changes.drills:
                drills.put(connection, before.id, changes.drills, after.counter)
            for game_id, number in recency.items():
                games.touch(connection, before.id, game_id, number)
            if self._written < _BULK <= self._written + len(rows) and not self.database.is_sqlite:
                # Until it next counts the table itself, PostgreSQL would scan these for every move.
                connection.exec_driver_sql("ANALYZE (SKIP_LOCKED) games")
        self.player = after
        self._written += len(rows)
        self.weights |= dict.fromkeys(changes.dropped_games, 0)
        self.weights |= {game.id: weight(game) for game in changes.games}
        self.marks |= marks
        return True

    def _note(self, read: Sequence[Game], their_rounds: Sequence[Round] = ()) -> None:
        self.weights |= {game.id: weight(game) for game in read}
        self.marks |= digest.marks(read, their_rounds)
