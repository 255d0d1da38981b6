"""A seeded walk through the page: a new player presses whatever they see, day after day.

The tour visits screens that were prepared for it. The walk finds the states that nobody prepared.
After each step it checks the screen with `clipping.js` and `faults.js`, at 100% and 200% text.
"""

import re
from collections import Counter
from pathlib import Path
from random import Random

from golf_solitaire import deal, solve
from tests.support.clock import DAY

# Each day is played on the next of these.
SCREENS = (320, 568), (360, 740), (568, 320)
TEXTS = "24", "Александра", "Wednesday Night Golfers"
# One would leave the walk's language, and the other takes minutes of the server's time.
NEVER = "language", "review.makeExact"
# These lead the farthest, and so count as main buttons.
WAYS_ON = "round", "daily", "learn", "result.review"


def _script(name):
    return Path(__file__).with_name(name).read_text().rstrip().removesuffix(";")


CHECKS = f"[{_script('clipping.js')}, {_script('faults.js')}]"


class Walk:
    def __init__(self, table, clock, seed):
        self.table, self.clock, self.random = table, clock, Random(seed)
        self.pressed = Counter()
        self.screens = Counter()
        self.trail = []
        # Where each fault was first seen, and the steps that led there.
        self.faults = {}

    def run(self, days, steps):
        page = self.table.page
        for day in range(days):
            width, height = SCREENS[day % len(SCREENS)]
            page.set_viewport_size({"width": width, "height": height})
            page.add_init_script(f"window.later = {day * DAY}")
            self.table.go()
            self.hands = page.evaluate_handle(f"({_script('walk.js')})({CHECKS})")
            for step in range(steps):
                view = self.hands.evaluate("hands => hands.look()")
                self.note(view, f"day {day + 1}, step {step}, {width} × {height}")
                self.step(view)
            self.clock.advance(DAY)
        return self

    def note(self, view, where):
        self.screens[view["screen"]] += 1
        # The server is right to refuse the made-up codes and names that the walk types.
        errors = [one for one in self.table.errors if not re.search("status of 4.*/api/", one)]
        self.table.errors.clear()
        for size, fault in view["faults"] + [("console", error) for error in errors]:
            steps = " > ".join(self.trail[-4:])
            self.faults.setdefault(f"{view['screen']}: {fault}", f"{size}, {where}, after {steps}")

    def step(self, view):
        screen, game, controls = view["screen"], view["game"], view["controls"]
        # Left to chance alone, no game would be finished, let alone a round.
        presses_on = self.random.random() < (0.9 if game["round"] else 0.35)
        if screen == "playing" and presses_on:
            self.play_out(game)
            return
        main = [index for index, (_, is_main) in enumerate(controls) if is_main]
        if screen in ("won", "stuck", "resigned") and presses_on and main:
            index = main[0]
        else:
            index = self.choose(screen, controls)
        self.pressed[screen, controls[index][0]] += 1
        self.trail.append(controls[index][0])
        action = {"index": index, "chance": self.random.random(), "text": self.random.choice(TEXTS)}
        self.hands.evaluate("(hands, action) => hands.press(action)", action)

    def choose(self, screen, controls):
        """Any control, but most likely a main button, or of a kind that has seldom been pressed."""
        alike = Counter(kind for kind, _ in controls)

        def weight(kind, is_main):
            if kind in NEVER:
                return 0
            if kind == "sheet.close":
                return len(alike) / 4
            appeal = 8 if is_main or kind in WAYS_ON else 1
            return appeal / alike[kind] / (1 + self.pressed[screen, kind]) ** 2

        return self.random.choices(range(len(controls)), [weight(*one) for one in controls])[0]

    def play_out(self, game):
        """Play on to the end: half of the time as well as the cards allow."""
        moves = []
        if game["deal"] and game["decks"] == 1 and self.random.random() < 0.5:
            moves = solve(deal(int(game["deal"]), game["rules"]).play(game["moves"])).moves
        self.trail.append("play out")
        self.hands.evaluate("(hands, moves) => hands.playOut(moves)", list(moves))

    def report(self):
        return "\n".join(f"{fault} ({where})" for fault, where in self.faults.items())
