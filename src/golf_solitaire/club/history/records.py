"""Totals over a player's games, kept separately for each set of rules, decks and scoring."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from golf_solitaire.club.play.daily import backdated
from golf_solitaire.club.play.game import Summary
from golf_solitaire.club.play.hole import Status
from golf_solitaire.club.play.rounds import Round, RoundStatus, Scorecard
from golf_solitaire.club.settings import Level, Terms
from golf_solitaire.engine.grades import Grade
from golf_solitaire.game.rules import Rules
from golf_solitaire.game.scoring import Scoring


@dataclass(frozen=True)
class Record:
    rules: Rules
    decks: int
    scoring: Scoring
    played: int
    won: int
    won_unaided: int
    mean: float
    best: int
    longest_run: int
    games_by_tally: dict[int, int]


@dataclass(frozen=True)
class BestRound:
    id: str
    rules: Rules
    decks: int
    scoring: Scoring
    winnable_only: bool
    grade: Level | None
    total: int

    @property
    def like(self) -> tuple[object, ...]:
        return self.rules, self.decks, self.scoring, self.winnable_only, self.grade


def flag_seen_cards(games: Iterable[Summary], others: Iterable[Summary]) -> list[Summary]:
    """The games, with `helped` set where the player had seen the cards in one of `others`.

    The cards must have been seen before the game's last action. Rules and scoring do not matter,
    since they do not change the stock. A league's hole has no deal number, so no other game can
    have shown its cards. Another copy of the same game counts only if it had help, or got stuck
    earlier: playing on after that amounts to an undo.
    """
    looks: dict[tuple[int | None, int], list[tuple[int, str]]] = defaultdict(list)
    helped_copies = set()
    for other in others:
        if other.exposed_at is not None and other.deal:
            if other.helped:
                helped_copies.add((other.family, other.deal))
            looks[other.deal, other.terms.decks].append((other.exposed_at, other.family))
            if other.status is Status.STUCK:
                looks[other.deal, other.terms.decks].append((other.acted_at, ""))
    for same_cards in looks.values():
        same_cards.sort()

    def knew_the_cards(game: Summary) -> bool:
        elsewhere = (
            at for at, family in looks[game.deal, game.terms.decks] if family != game.family
        )
        seen_before = next(elsewhere, game.acted_at) < game.acted_at
        return seen_before or (game.family, game.deal) in helped_copies

    return [game._replace(helped=True) if knew_the_cards(game) else game for game in games]


def in_context(games: Iterable[Summary], others: Sequence[Summary]) -> list[Summary]:
    """The games as they are shown, which depends on the player's other games of the same cards."""
    return backdated(flag_seen_cards(games, others), others)


def records(games: Sequence[Summary], grade: Grade | None = None) -> list[Record]:
    """From all of a player's games: a record for each set of terms, the most played first."""
    by_terms: dict[Terms, list[Summary]] = defaultdict(list)
    for game in flag_seen_cards(
        (one for one in games if one.counts and grade in (None, one.grade)), games
    ):
        by_terms[game.terms].append(game)
    found = [_record(terms, by_terms[terms]) for terms in sorted(by_terms)]
    return sorted(found, key=lambda record: -record.played)


def in_progress(games: Iterable[Summary]) -> int:
    """How many games in the history are paused. They join the records when they end."""
    return sum(game.listed and game.is_open and not game.counts for game in games)


def unfinished(open_games: Iterable[Summary]) -> list[Summary]:
    """Games to come back to: those begun, and the holes that rounds are waiting on."""
    return [game for game in open_games if game.begun or game.round_id]


def scorecards(rounds: Iterable[Round], games: Iterable[Summary]) -> list[Scorecard]:
    """Each round with its holes, the last played first."""
    holes: dict[str | None, list[Summary]] = defaultdict(list)
    for game in sorted(games, key=lambda game: game.hole_number or 0):
        holes[game.round_id].append(game)
    cards = [Scorecard(one, holes[one.id]) for one in rounds if one.id in holes]
    return sorted(cards, key=lambda card: (-card.played_at, card.round.id))


def best_rounds(cards: Iterable[Scorecard]) -> list[BestRound]:
    """The best finished round of each comparable kind. The earliest wins a tie."""

    def rank(card: Scorecard) -> tuple[int, int, str]:
        return _badness(card.round.terms.scoring, card.total), card.round.started_at, card.round.id

    best: dict[object, BestRound] = {}
    for card in sorted(cards, key=rank):
        one = card.round
        if card.status is RoundStatus.FINISHED and one.fork_of is None:
            found = BestRound(one.id, *one.terms, one.winnable_only, one.grade, card.total)
            best.setdefault(one.like, found)
    return list(best.values())


def _badness(scoring: Scoring, tally: int) -> int:
    return -tally if scoring.higher_is_better else tally


def _record(terms: Terms, games: list[Summary]) -> Record:
    tallies = Counter(game.tally for game in games)
    wins = [game for game in games if game.status is Status.WON]
    return Record(
        *terms,
        played=len(games),
        won=len(wins),
        won_unaided=sum(not win.helped for win in wins),
        mean=sum(game.tally for game in games) / len(games),
        best=min(tallies, key=lambda tally: _badness(terms.scoring, tally)),
        longest_run=max(game.longest_run for game in games),
        games_by_tally=dict(sorted(tallies.items())),
    )
