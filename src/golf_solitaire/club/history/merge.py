"""Taking in copies from a file or another device. It never drops a move."""

from collections import Counter
from collections.abc import Iterator

from golf_solitaire.club.history.family import Copy, by_family, settle
from golf_solitaire.club.history.saved import Changes, SavedGames
from golf_solitaire.club.play.game import Game


def merge(saved: SavedGames, copies: list[Copy]) -> tuple[Counter[str], Changes]:
    """Also counts the games that were added, updated, unchanged and diverged."""
    fates, changes, families = Counter[str](), Changes(), by_family(copies)
    stored = saved.families(families)
    for family, theirs in families.items():
        ours = stored.get(family, [])
        fates.update(_fates(ours, theirs))
        changes.add(merge_family(ours, theirs)[1])
    return fates, changes


def merge_family(ours: list[Copy], theirs: list[Copy]) -> tuple[list[Copy], Changes]:
    """The family as it then stands."""
    # Of equal copies the last is kept, and only ours can have a hint on show.
    settled = ours if _is_no_news(ours, theirs) else settle([*theirs, *ours])
    return settled, _changes(ours, settled)


def _is_no_news(ours: list[Copy], theirs: list[Copy]) -> bool:
    """Spares the replay. Equal families may still have help to pass between their copies."""
    return ours == theirs and len(ours) == 1 and not any(game.aided for game in ours[0].games)


def _fates(ours: list[Copy], theirs: list[Copy]) -> Iterator[str]:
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
