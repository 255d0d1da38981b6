"""The player that `benchmarks.load` multiplies."""

import random
import time

from locust import FastHttpUser, task

TWO_DECKS = 0.05  # of deals
REVIEWED = 0.03  # of games
HINTED = 0.02  # of moves
ASK_THE_CADDIE = 0.1  # of players; the rest ask the solver


class Golfer(FastHttpUser):
    """Makes a move a second, playing any card that fits."""

    def wait_time(self) -> float:
        # Locust starts users in batches, and its own pacing would keep them all in step.
        return (self.beat - time.time()) % 1

    def on_start(self) -> None:
        self.beat = random.random()
        self.wait()
        adviser = "caddie" if random.random() < ASK_THE_CADDIE else "solver"
        self.client.patch("/api/settings", json={"adviser": adviser}, name="settings")
        self.deal()
        # Otherwise everyone would finish their first game together.
        self.patience = random.randint(1, 45)

    @task
    def move(self) -> None:
        if self.game["status"] != "playing" or self.patience == 0:
            self.finish()
            self.deal()
        if self.game["hints_left"] and random.random() < HINTED:
            self.act("hint", name="hint")
        self.act(str(random.choice(self.game["playable"] or ["d"])), name="move")
        self.patience -= 1

    def deal(self) -> None:
        decks = 2 if random.random() < TWO_DECKS else 1
        self.post("/api/games", {"decks": decks}, name="deal")

    def finish(self) -> None:
        if self.game["status"] != "won":
            self.act("resign", name="resign")
        if random.random() < REVIEWED:
            self.client.post(f"/api/games/{self.game['id']}/review", name="review")

    def act(self, action: str, name: str) -> None:
        body = {"action": action, "version": self.game["version"]}
        self.post(f"/api/games/{self.game['id']}/actions", body, name)

    def post(self, path: str, body: dict[str, object], name: str) -> None:
        response = self.client.post(path, json=body, name=name)
        if response.status_code == 200:
            self.game = response.json()
