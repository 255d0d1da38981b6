"""Seeded random histories: a player on several devices, who plays, reads and merges."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta
from itertools import count
from random import Random

from golf_solitaire.club import commands
from golf_solitaire.club.commands import GameRequest
from golf_solitaire.club.history import records
from golf_solitaire.club.history.family import by_family, copies_of
from golf_solitaire.club.history.merge import merge
from golf_solitaire.club.play import daily
from golf_solitaire.club.play.dealer import Chance
from golf_solitaire.club.play.rounds import RoundStatus
from golf_solitaire.club.refusals import RefusedError
from golf_solitaire.club.settings import choose, merge_choices
from golf_solitaire.engine.solver import solve
from golf_solitaire.game.errors import GolfError
from golf_solitaire.game.rules import Rules
from golf_solitaire.game.scoring import Scoring
from tests.support.clock import DAY, HOUR, NOON, instant


class MemoryShelf:
    """Games are kept in the order in which they were touched."""

    def __init__(self):
        self.games, self.rounds, self.choices = {}, {}, {}
        self.site_defaults = {}
        self._touched, self._clock = {}, count(1)

    def game(self, game_id):
        if game_id not in self.games:
            raise RefusedError("no_game")
        return self.games[game_id]

    def summaries(self):
        return [game.summary for game in self.games.values()]

    def scorecards(self):
        return records.scorecards(self.rounds.values(), self.summaries())

    def scorecard(self, round_id):
        if round_id not in self.rounds:
            raise RefusedError("no_round")
        return records.scorecards([self.rounds[round_id]], self.summaries())[0]

    def open_games(self):
        left = {one.id for one in self.rounds.values() if one.abandoned}
        return [g for g in reversed(self.summaries()) if g.is_open and g.round_id not in left]

    def rounds_in_progress(self):
        ids = dict.fromkeys(game.round_id for game in reversed(self.games.values()))
        cards = (self.scorecard(round_id) for round_id in ids if round_id)
        return [card for card in cards if card.status is RoundStatus.PLAYING]

    def copies(self):
        return copies_of(self.rounds.values(), self.games.values())

    def families(self, ids):
        return {name: held for name, held in by_family(self.copies()).items() if name in ids}

    def families_holding(self, ids):
        held = (game for game in self.games.values() if (game.round_id or game.id) in ids)
        return self.families({game.family for game in held})

    def store(self, changes):
        for game_id in changes.dropped_games:
            del self.games[game_id]
        for round_id in changes.dropped_rounds:
            del self.rounds[round_id]
        self.rounds |= {one.id: one for one in changes.rounds}
        self.games |= {game.id: game for game in changes.games}
        self._touched |= dict(zip(changes.touched, self._clock, strict=False))
        self.games = dict(sorted(self.games.items(), key=lambda one: self._touched.get(one[0], 0)))
        if changes.choices is not None:
            self.choices = changes.choices

    def take(self, other):
        fates, changes = merge(self, other.copies())
        self.store(replace(changes, choices=merge_choices(self.choices, other.choices)))
        return fates

    def state(self):
        return self.games, self.rounds, self.choices


def merged(*shelves):
    into = MemoryShelf()
    for saved in shelves:
        into.take(saved)
    return into


class History:
    """Each step is plain data, so that the page's twin of the rules can take the same ones."""

    def __init__(self, seed, devices=3):
        self.random = Random(seed)
        self.shelves = [MemoryShelf() for _ in range(devices)]
        self.now = instant(NOON)
        # Some devices' clocks are wrong.
        self.skews = [self.random.choice([0, 0, 0, -HOUR, 3 * DAY]) for _ in range(devices)]

    def run(self, turns) -> Iterator[dict]:
        """Take steps, and give each with the game that it answered or its refusal's code."""
        for _ in range(turns):
            device = self.random.randrange(len(self.shelves))
            self.now += self.random.choice([1000, 1000, 60_000, 5 * HOUR])
            for step in self._turn(self.shelves[device]):
                self.now += self.random.randint(1, 900)
                step |= {"device": device, "now": self.now + self.skews[device]}
                yield step | self._take(step)

    def _take(self, step):
        saved, now, ids, deals = self.shelves[step["device"]], step["now"], [], []

        def noted(into, value):
            into.append(value)
            return value

        # Few deals, so that cards come round again. A round needs more.
        chance = Chance(
            lambda: noted(ids, f"{self.random.getrandbits(48):x}"),
            lambda: noted(deals, self.random.randint(1, 60 if len(deals) < 12 else 10**6)),
        )
        arguments = step.get("with", [])
        try:
            match step["do"]:
                case "take":
                    return {"fates": dict(saved.take(self.shelves[arguments[0]]))}
                case "choose":
                    saved.choices = choose(saved.choices, arguments[0], now)
                    return {}
                case "start_game" | "start_round" as name:
                    outcome = getattr(commands, name)(
                        saved, GameRequest(**arguments[0]), now, chance
                    )
                case "practise":
                    outcome = commands.practise(saved, *arguments, now, chance)
                case "open_game":
                    outcome = commands.open_game(saved, *arguments)
                case name:
                    outcome = getattr(commands, name)(saved, *arguments, now)
        except GolfError as error:
            return {"ids": ids, "deals": deals, "refused": [error.code, error.facts]}
        saved.store(outcome[1])
        return {"ids": ids, "deals": deals, "game": outcome[0]}

    def _turn(self, saved):
        random, games = self.random, list(saved.games.values())
        any_game = random.choice(games[-6:]) if games else None
        rounds = list(saved.rounds)
        turn = random.choices(
            ["play", "take", "start", "round", "go on", "end", "look", "choose"],
            [10, 5, 3, 1, 4, 0.3, 2, 1],
        )[0]
        if turn == "take":
            yield {"do": "take", "with": [random.randrange(len(self.shelves))]}
        elif turn == "choose":
            name, values = random.choice(
                [
                    ("grade", ["easy", "any"]),
                    ("rules", list(Rules)),
                    ("scoring", list(Scoring)),
                    ("sounds", [True, False]),
                ]
            )
            yield {"do": "choose", "with": [{name: random.choice(values)}]}
        elif turn == "start" or not games:
            yield {"do": "start_game", "with": [self._wish(any_game)]}
        elif turn == "round" or (turn in ("go on", "end") and not rounds):
            deals = random.choice([None, list(range(1, 10))])
            yield {"do": "start_round", "with": [{"deals": deals, "resume": random.random() < 0.5}]}
        elif turn == "go on":
            round_id = random.choice(rounds[-2:])
            for _ in range(random.choice([1, 1, 4])):
                holes = saved.scorecard(round_id).holes
                yield from self._play(saved, holes[-1].id, ending=True)
                yield {"do": "go_to_hole", "with": [round_id, min(9, len(holes) + 1)]}
        elif turn == "end":
            yield {"do": "end_round", "with": [random.choice(rounds)]}
        elif turn == "look":
            yield random.choice(
                [
                    {"do": "review", "with": [any_game.id, random.random() < 0.7]},
                    {"do": "practise", "with": [any_game.id, random.choice([0, 2])]},
                    {"do": "open_game", "with": [any_game.id]},
                ]
            )
        else:
            waiting = saved.open_games()[:3] or [any_game]
            yield from self._play(saved, random.choice(waiting).id, random.random() < 0.4)

    def _wish(self, old):
        random = self.random
        day = daily.local_day(self.now, 0) + timedelta(random.choice([0, 0, 0, -1, 1]))
        cards = random.choice(
            [
                {},
                {"deal": random.choice([2, 5, 19, 24]), "scoring": random.choice(list(Scoring))},
                {"daily": day, "utc_offset": random.choice([0, 0, -300, 780])},
            ]
        )
        if random.random() < 0.1:
            cards |= {"grade": "easy"}
        if random.random() < 0.04:
            cards = {"deal": 3, "decks": 2}
        replaces = [old.id] if old and random.random() < 0.4 else []
        return cards | {"resume": random.random() < 0.5, "replaces": replaces}

    def _play(self, saved, game_id, ending):
        random, game = self.random, saved.game(game_id)
        if ending and game.terms.decks == 1 and game.summary.is_open:
            is_resigned = random.random() < 0.4
            actions = ["resign"] if is_resigned else list(solve(game.hole.position).moves)
        else:
            actions = [None] * random.randint(1, 6)
        for action in actions:
            game = saved.game(game_id)
            others = ["undo", "redo", "hint", "restart", "undo:2", "redo:2", "3", "9", "fly"]
            legal = game.hole.position.legal_moves
            chosen = action or random.choice(legal if legal and random.random() < 0.8 else others)
            yield {"do": "act", "with": [game_id, chosen, game.version]}


def played_history(seed, turns=60):
    history = History(seed)
    for _ in history.run(turns):
        pass
    return history
