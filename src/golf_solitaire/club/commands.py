"""What a player can do to their games and rounds. Each answers a game and the changes to store."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import islice
from typing import TypeAlias

from golf_solitaire.club.history.saved import Changes, SavedGames
from golf_solitaire.club.play import daily
from golf_solitaire.club.play.dealer import Chance, grade_of, is_winnable, random_deals
from golf_solitaire.club.play.game import Game, Instant, Kind, Summary, new_game, practice
from golf_solitaire.club.play.hole import HINT, RESIGN, REVIEW, Status
from golf_solitaire.club.play.log import Log
from golf_solitaire.club.play.rounds import HOLES, Round, RoundStatus, Scorecard
from golf_solitaire.club.refusals import require
from golf_solitaire.club.settings import Level, Settings, Terms, settings_of
from golf_solitaire.game.rules import Rules
from golf_solitaire.game.scoring import Scoring

Outcome: TypeAlias = tuple[Game, Changes]


@dataclass(frozen=True)
class GameRequest:
    """A game or a round to start. What it leaves open, the settings decide."""

    rules: Rules | None = None
    decks: int | None = None
    scoring: Scoring | None = None
    winnable_only: bool | None = None
    grade: Level | None = None
    resume: bool = False
    deal: int | None = None
    daily: date | None = None
    utc_offset: int = 0
    deals: Sequence[int] | None = None
    replaces: Sequence[str] = ()

    @property
    def names_its_cards(self) -> bool:
        return bool(self.deal or self.daily) or self.deals is not None

    def terms(self, settings: Settings) -> Terms:
        """Named cards must be the same for everyone, so settings do not shape them."""
        defaults = Settings() if self.names_its_cards else settings
        return Terms(
            self.rules or defaults.rules,
            self.decks or defaults.decks,
            self.scoring or settings.scoring,
        )

    def wants_winnable(self, settings: Settings) -> bool:
        if self.grade:
            return True
        return settings.winnable_only if self.winnable_only is None else self.winnable_only

    def is_slow(self, settings: Settings) -> bool:
        """Whether it takes a search of two decks, or grading."""
        return self.terms(settings).decks > 1 or bool(self.daily or self.level(settings))

    def level(self, settings: Settings) -> Level | None:
        """The grade to deal. Two decks are only easy or not, so a harder setting means any."""
        has_all_grades = self.terms(settings).decks == 1
        require(has_all_grades or self.grade in (None, "easy"), "grade_is_one_deck")
        if self.grade or self.names_its_cards or not self.wants_winnable(settings):
            return self.grade
        is_dealt = settings.grade == "easy" or has_all_grades
        return settings.grade if is_dealt and settings.grade != "any" else None


def start_game(saved: SavedGames, asked: GameRequest, now: Instant, chance: Chance) -> Outcome:
    """Deal a game or return to one, and resign those that it replaces."""
    require(not (asked.deal and asked.daily), "deal_and_daily")
    is_levelled_daily = asked.daily and asked.grade in daily.DAILY_LEVELS
    require(is_levelled_daily or not (asked.grade and asked.names_its_cards), "grade_and_deal")
    old = [saved.game(game_id) for game_id in dict.fromkeys(asked.replaces)]
    require(all(game.kind is not Kind.ROUND for game in old), "cannot_replace_hole")
    if waiting := resumable(saved, asked, now):
        game, new = saved.game(waiting.id), []
    else:
        game = _deal(asked, settings_of(saved.choices, saved.site_defaults), now, chance)
        # The same cards under other terms are no way to get a hint back.
        before = next((one for one in old if one.cards == game.cards and not one.hole.begun), None)
        if before and before.hole.hinted:
            game = replace(game, log=Log().then(HINT, 0))
        if before and before.terms.rules == game.terms.rules:
            game = replace(game, by_number=before.by_number, grade=before.grade)
        new = [game]
    ended = [one.act(RESIGN, now) for one in old if one.summary.is_open and one.id != game.id]
    return game, Changes([*ended, *new], touched=[game.id])


def resumable(saved: SavedGames, asked: GameRequest, now: Instant) -> Summary | None:
    """The open game that answers a request to resume. With no cards named, any casual one does."""
    if not asked.resume:
        return None
    kind = Kind.DAILY if asked.daily else Kind.CASUAL
    found = [game for game in saved.open_games() if game.kind is kind and game.day == asked.daily]
    if asked.names_its_cards:
        rules, decks, _ = asked.terms(settings_of(saved.choices, saved.site_defaults))
        found = [g for g in found if g.terms[:2] == (rules, decks) and asked.deal in (None, g.deal)]
    if asked.daily:
        found = [game for game in found if daily.level_of(game) == asked.grade]
    elif asked.grade:
        found = [game for game in found if game.grade == asked.grade]
    # A game that cannot count for its day must not stand in for one that can.
    counting = [game for game in found if daily.counts(game, now)]
    if counting or asked.daily == daily.local_day(now, asked.utc_offset):
        found = counting
    return found[0] if found else None


def open_game(saved: SavedGames, game_id: str) -> Outcome:
    game = saved.game(game_id)
    require(game.fork_of is None, "set_aside")
    return game, Changes(touched=[game.id])


def act(saved: SavedGames, game_id: str, action: str, version: int, now: Instant) -> Outcome:
    game = saved.game(game_id)
    require(version == game.version, "stale", version=version)
    require(action != REVIEW, "review_is_no_action")
    if action == HINT:
        return _played(game.ask(settings_of(saved.choices, saved.site_defaults).adviser, now))
    return _played(game.act(action, now))


def practise(saved: SavedGames, game_id: str, moves: int, now: Instant, chance: Chance) -> Outcome:
    return _played(practice(chance.id(), saved.game(game_id), moves, now))


def review_would_help(game: Game) -> bool:
    """A stuck game cannot go on without an undo, which is help already."""
    in_play = game.summary.is_open and game.hole.status is Status.PLAYING
    return in_play and game.kind is not Kind.PRACTICE and not game.hole.reviewed


def review(saved: SavedGames, game_id: str, mark_helped: bool, now: Instant) -> Outcome:
    """Note the look at the stock, where that is news. No date or order changes."""
    game = saved.game(game_id)
    helps = review_would_help(game)
    require(mark_helped or not helps, "review_needs_consent")
    if helps or (game.summary.exposed_at is None and game.fork_of is None):
        game = game.act(REVIEW, now)
        return game, Changes([game])
    return game, Changes()


def start_round(saved: SavedGames, asked: GameRequest, now: Instant, chance: Chance) -> Outcome:
    """Start a round and deal its first hole, or return to the latest hole of one like it."""
    settings = settings_of(saved.choices, saved.site_defaults)
    terms, winnable, level = (
        asked.terms(settings),
        asked.wants_winnable(settings),
        asked.level(settings),
    )
    for card in saved.rounds_in_progress() if asked.resume else ():
        if asked.deals is None or (card.round.deals, card.round.terms) == (
            tuple(asked.deals),
            terms,
        ):
            return open_game(saved, card.holes[-1].id)
    deals = (
        islice(random_deals(terms, winnable, level, chance), HOLES)
        if asked.deals is None
        else asked.deals
    )
    new = Round(chance.id(), terms, winnable, tuple(deals), now, grade=level)
    # A link is not taken at its word: the round must compare with its like.
    if asked.deals and winnable and not all(is_winnable(number, terms) for number in new.deals):
        new = replace(new, winnable_only=False)
    if asked.deals and level and any(grade_of(number, terms) != level for number in new.deals):
        new = replace(new, grade=None)
    first = new.tee_off(1, now)
    return first, Changes([first], [new], [first.id])


def go_to_hole(saved: SavedGames, round_id: str, number: int, now: Instant) -> Outcome:
    """Go on to the next hole, scoring a stuck one as it stands. Asking again is harmless."""
    card = saved.scorecard(round_id)
    if number <= len(card.holes):
        return open_game(saved, card.round.game_id(number))
    require(card.status is RoundStatus.PLAYING, "round_over", status=card.status)
    in_turn = number == len(card.holes) + 1 and card.holes[-1].status is not Status.PLAYING
    require(in_turn, "hole_out_of_turn", hole=number - 1)
    game = card.round.tee_off(number, now)
    return game, Changes([_last_hole_closed(saved, card, now), game], touched=[game.id])


def end_round(saved: SavedGames, round_id: str, now: Instant) -> Outcome:
    """Score the open hole as it stands. Before the ninth, that abandons the round.

    An abandoned hole with no move is left as it is, so that it does not count as played.
    """
    card = saved.scorecard(round_id)
    is_early, hole = len(card.holes) < HOLES, card.holes[-1]
    is_unplayed = is_early and not hole.begun
    last = saved.game(hole.id) if is_unplayed else _last_hole_closed(saved, card, now)
    abandons = card.status is RoundStatus.PLAYING and is_early
    return last, Changes([last], [replace(card.round, abandoned=True)] if abandons else [])


def _deal(asked: GameRequest, settings: Settings, now: Instant, chance: Chance) -> Game:
    terms, level = asked.terms(settings), asked.level(settings)
    if asked.daily:
        game = daily.new_daily(chance.id(), asked.daily, terms, asked.utc_offset, now, level)
        return replace(game, grade=level or daily.daily_grade(asked.daily, terms.rules))
    number = asked.deal or next(random_deals(terms, asked.wants_winnable(settings), level, chance))
    game = new_game(chance.id(), Kind.CASUAL, number, terms, now)
    return replace(game, by_number=asked.deal is not None, grade=level)


def _played(game: Game) -> Outcome:
    return game, Changes([game], touched=[game.id])


def _last_hole_closed(saved: SavedGames, card: Scorecard, now: Instant) -> Game:
    game = saved.game(card.holes[-1].id)
    return game.act(RESIGN, now) if game.summary.is_open else game
