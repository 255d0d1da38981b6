"""Merging an export into what a player already has."""

from dataclasses import dataclass, replace

from sqlalchemy import Connection

from golf_solitaire.club.archive import Archive
from golf_solitaire.game.errors import GolfError
from golf_solitaire.store import games, players, rounds


@dataclass
class Merged:
    """How many of the file's games met each fate."""

    added: int = 0
    updated: int = 0  # the file had played further
    unchanged: int = 0
    diverged: int = 0  # played on differently in both places; the stored game stays


def merge(connection: Connection, player: str, archive: Archive) -> Merged:
    players.save_settings(connection, player, archive.settings)

    stored_rounds = {one.id: one for one in rounds.everything(connection, player)}
    rounds.add_all(
        connection, player, (one for one in archive.rounds if one.id not in stored_rounds)
    )
    for one in archive.rounds:
        if stored_round := stored_rounds.get(one.id):
            if replace(one, abandoned=stored_round.abandoned) != stored_round:
                raise GolfError(f"Round {one.id} is a different round here")
            if one.abandoned and not stored_round.abandoned:
                rounds.abandon(connection, player, one.id)

    stored_games = {game.id: game for game in games.everything(connection, player)}
    new = [(game, summary) for game, summary in archive.games if game.id not in stored_games]
    games.add_all(connection, player, new)
    merged = Merged(added=len(new))
    for game, _ in archive.games:
        stored = stored_games.get(game.id)
        if stored is None:
            continue
        if replace(game, log=stored.log, lines=stored.lines, hint=stored.hint) != stored:
            raise GolfError(f"Game {game.id} is a different game here")
        if game.log == stored.log[: game.version]:
            merged.unchanged += 1
        elif stored.log == game.log[: stored.version] and games.save(
            connection, player, replace(game), stored.version
        ):
            merged.updated += 1
        else:
            merged.diverged += 1
    return merged
