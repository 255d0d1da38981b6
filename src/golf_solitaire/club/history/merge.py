"""Merges copies from a file or another device into the stored games. No move is ever lost."""

from collections import Counter
from collections.abc import Collection, Iterator

from golf_solitaire.club.history.family import Copy, by_family, settle
from golf_solitaire.club.history.saved import Changes, SavedGames
from golf_solitaire.club.play.game import Game


class Merger:
    """Merges arriving families with the stored ones. Call `preview`, `take`, then `changes`."""

    def __init__(self, saved: SavedGames, arriving: Collection[str]) -> None:
        self.stored = saved.families(arriving)
        self._saved, self._arriving = saved, arriving
        self._taken: dict[str, Changes] = {}

    def _settle(self, copies: list[Copy]) -> list[Copy]:
        return settle(copies, lambda name: name in self._arriving or self._is_stored(name))

    def preview(self, family: str, theirs: list[Copy]) -> tuple[list[Copy], Changes]:
        """The family after merging in these copies, and the changes that would store it."""
        ours = self.stored.get(family, [])
        # Of two equal copies the later one is kept. Ours goes last, since only it can hold a hint
        # that is being shown.
        settled = ours if _is_same(ours, theirs) else self._settle([*theirs, *ours])
        return settled, _changes(ours, settled)

    def take(self, family: str, changes: Changes) -> None:
        self._taken[family] = changes

    def changes(self) -> Changes:
        """The changes of every family that was taken.

        If a new family has the id of a stored set-aside copy, that copy is given another id.
        """
        changes, new = Changes(), self._taken.keys() - self.stored.keys()
        for family, ours in self._saved.families_holding(new).items():
            if family not in self._taken:
                changes.add(_changes(ours, self._settle(ours)))
        for own in self._taken.values():
            changes.add(own)
        return changes

    def _is_stored(self, family: str) -> bool:
        return bool(self._saved.families([family]))


def merge(saved: SavedGames, copies: list[Copy]) -> tuple[Counter[str], Changes]:
    """Count the games that are added, updated, unchanged and diverged, and give the changes."""
    fates, families = Counter[str](), by_family(copies)
    merger = Merger(saved, families)
    for family, theirs in families.items():
        fates.update(_fates(merger.stored.get(family, []), theirs))
        merger.take(family, merger.preview(family, theirs)[1])
    return fates, merger.changes()


def _is_same(ours: list[Copy], theirs: list[Copy]) -> bool:
    """Whether merging can be skipped, which saves replaying the logs.

    Equal families with several copies, or with `aided` set, may still have help to pass on.
    """
    return ours == theirs and len(ours) == 1 and not any(game.aided for game in ours[0].games)


def _fates(ours: list[Copy], theirs: list[Copy]) -> Iterator[str]:
    """What the merge does with each arriving game."""
    lines = {one.line: one for one in ours}
    for copy in theirs:
        line = copy.line
        if any(other != line and other.startswith(line) for other in lines):
            yield from ("unchanged" for _ in copy.games)
            continue
        continued = next((one for other, one in lines.items() if line.startswith(other)), None)
        known = continued or next((one for one in ours if not one.games[0].fork_of), Copy(None, ()))
        for number, game in enumerate(copy.games):
            before = known.games[number] if number < len(known.games) else None
            if before and _has_all_of(before, game):
                yield "unchanged"
            elif ours and not continued:
                yield "diverged"
            else:
                yield "updated" if before else "added"


def _has_all_of(ours: Game, theirs: Game) -> bool:
    return ours.cards == theirs.cards and ours.log.actions[: theirs.version] == theirs.log.actions


def _changes(before: list[Copy], after: list[Copy]) -> Changes:
    """What to store and delete to turn one state of a family into another."""
    changes = Changes()
    games = {game.id: game for copy in before for game in copy.games}
    rounds = {copy.round.id: copy.round for copy in before if copy.round}
    for copy in after:
        round_changed = copy.round and rounds.pop(copy.round.id, None) != copy.round
        if copy.round and round_changed:
            changes.rounds.append(copy.round)
        for game in copy.games:
            old = games.pop(game.id, None)
            if round_changed or game != old:
                changes.games.append(game)
                if not game.fork_of and (not old or old.summary.acted_at < game.summary.acted_at):
                    changes.touched.append(game.id)
    changes.dropped_games += games
    changes.dropped_rounds += rounds
    return changes
