"""What an export adds to the games that a player already has. It never takes anything away."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from golf_solitaire.club.archive import Archive
from golf_solitaire.club.game import Game, Summary
from golf_solitaire.club.rounds import HOLES, Round


@dataclass
class Plan:
    new_rounds: list[Round] = field(default_factory=list)
    abandoned_rounds: list[Round] = field(default_factory=list)
    added: list[tuple[Game, Summary]] = field(default_factory=list)
    # Each with the version of the stored game that it continues.
    updated: list[tuple[Game, Summary, int]] = field(default_factory=list)
    unchanged: int = 0
    diverged: int = 0


def plan(archive: Archive, stored_rounds: Iterable[Round], stored_games: Iterable[Game]) -> Plan:
    theirs = {game.id: game for game, _ in archive.games}
    versions: dict[str, int] = {}
    forked: set[str] = set()
    for stored in stored_games:
        versions[stored.id] = stored.version
        if stored.id in theirs and _have_forked(stored, theirs[stored.id]):
            forked.add(stored.id)

    found = Plan()
    our_rounds = {one.id: one for one in stored_rounds}
    forked_rounds: set[str | None] = set()
    for one in archive.rounds:
        ours = our_rounds.get(one.id)
        lead = len(_holes(one, theirs)) - len(_holes(one, versions))
        if ours is None:
            found.new_rounds.append(one)
        elif (
            replace(one, abandoned=ours.abandoned) != ours
            or not forked.isdisjoint(_holes(one, theirs))
            or (ours.abandoned and lead > 0)
        ):
            # Holes from both sides would not make one scorecard.
            forked_rounds.add(one.id)
        elif one.abandoned and not ours.abandoned and lead >= 0:
            found.abandoned_rounds.append(one)

    for game, summary in archive.games:
        version = versions.get(game.id)
        if game.id not in forked and version is not None and version >= game.version:
            found.unchanged += 1
        elif game.id in forked or game.round_id in forked_rounds:
            found.diverged += 1
        elif version is None:
            found.added.append((game, summary))
        else:
            found.updated.append((game, summary, version))
    return found


def _have_forked(ours: Game, theirs: Game) -> bool:
    if replace(theirs, log=ours.log, lines=ours.lines, hint=ours.hint) != ours:
        return True
    return not (ours.log.continues(theirs.log) or theirs.log.continues(ours.log))


def _holes(one: Round, games: Mapping[str, object]) -> list[str]:
    return [hole for hole in map(one.game_id, range(1, HOLES + 1)) if hole in games]
