import assert from "node:assert/strict";
import { test } from "node:test";
import { caddieLine, reviewOf } from "../../src/golf_solitaire/page/js/club/coach/analysis.js";
import {
  BACKGROUND,
  SHOWN,
  WAITING,
} from "../../src/golf_solitaire/page/js/device/analyst/analyst.js";
import { Coach } from "../../src/golf_solitaire/page/js/device/coach.js";
import { layOut } from "../../src/golf_solitaire/page/js/game/deals.js";
import { along, split } from "../../src/golf_solitaire/page/js/game/position.js";
import { browser, play, Runtime, tick } from "./app.js";
import { engine } from "./engine.js";

const START = layOut(engine.shuffled("2"), "classic");
// Late in the game, where the caddie is quick.
const LATE = along(START, Array(16).fill("d")).slice(10);
const stocksAsked = ({ asked }) => asked.map(([, position]) => position.stock.length);

test("what the player waits for goes first, then what is shown, and the rest is not lost", async () => {
  const { analyst, runtime } = await browser().open();
  runtime.hold();
  const ask = (urgency, at) => analyst.engine(urgency).advise(LATE[at], "score");
  const answers = [ask(BACKGROUND, 0), ask(BACKGROUND, 1)];
  await runtime.hasBeenAsked(1);
  answers.push(ask(SHOWN, 2));
  await runtime.hasBeenAsked(2);
  answers.push(ask(WAITING, 3));
  await runtime.hasBeenAsked(3);
  assert.equal(runtime.runners.size, 1);
  runtime.release();
  const expected = LATE.slice(0, 4).map((position) => engine.advise(position, "score"));
  assert.deepEqual(await Promise.all(answers), expected);
  assert.deepEqual(stocksAsked(runtime), [6, 4, 3, 4, 6, 5]);
});

test("a deal does not wait for the caddie, and two workers are all there are", async () => {
  const { analyst, runtime } = await browser().open();
  runtime.hold();
  const asking = LATE.slice(0, 3).flatMap((position) => [
    analyst.engine(WAITING).advise(position, "win"),
    analyst.engine(WAITING).bestScore(position),
  ]);
  await runtime.hasBeenAsked(2);
  await tick();
  assert.deepEqual([runtime.count("advise"), runtime.count("bestScore")], [1, 1]);
  runtime.release();
  await Promise.all(asking);
  assert.equal(runtime.runners.size, 2);
});

test("a question is worked out once: for two askers, after a reload, but not for a new engine", async () => {
  const tab = browser();
  const ask = (app) => app.engine.advise(LATE[0], "score");
  const first = await tab.open();
  const [answer] = await Promise.all([ask(first), ask(first)]);
  await ask(first);
  const [reloaded, updated] = [await tab.open(), await tab.open(new Runtime("another hash"))];
  assert.deepEqual([await ask(reloaded), await ask(updated)], [answer, answer]);
  assert.deepEqual(
    [first, reloaded, updated].map((app) => app.runtime.asked.length),
    [1, 0, 1],
  );

  await updated.profile.erase();
  const erased = await tab.open();
  await ask(erased);
  assert.equal(erased.runtime.asked.length, 1);
});

test("work that nobody wants any more is stopped", async () => {
  const { analyst, runtime } = await browser().open();
  runtime.hold();
  const leaving = new AbortController();
  const asking = LATE.map((at) => analyst.engine(SHOWN, leaving.signal).advise(at, "score"));
  await runtime.hasBeenAsked(1);
  leaving.abort();
  for (const one of asking) await assert.rejects(one, { code: "stopped" });
  assert.deepEqual([runtime.asked.length, runtime.runners.size], [1, 0]);
});

test("a hidden tab stops, and takes its work up again when it is shown", async () => {
  const app = await browser().open();
  const { analyst, runtime } = app;
  runtime.hold();
  const answer = analyst.engine(SHOWN).advise(LATE[0], "score");
  await runtime.hasBeenAsked(1);
  analyst.pause(true);
  await app.idle();
  assert.equal(runtime.runners.size, 0);
  runtime.release();
  analyst.pause(false);
  assert.equal((await answer).best, engine.advise(LATE[0], "score").best);
});

test("at rest, every worker that has been used goes", async ({ mock }) => {
  const app = await browser().open();
  const { engine: asked, runtime } = app;
  await Promise.all([asked.advise(LATE[0], "score"), asked.bestScore(START)]);
  const used = [...runtime.runners];
  mock.timers.enable({ apis: ["setTimeout"] });
  await asked.bestScore(START);
  mock.timers.tick(30_000);
  mock.timers.reset();
  await app.idle();
  const kept = used.filter((runner) => runtime.runners.has(runner));
  assert.deepEqual([used.length, kept, runtime.runners.size], [2, [], 1]);
});

test("a hole is gone over as it is played, and the review and the handicap ask for nothing more", async () => {
  const tab = browser();
  const app = await tab.open();
  await app.go.play({ deal: "24" });
  const start = layOut(engine.shuffled("24"), "classic");
  const { moves } = engine.solve(start);
  const draws = moves.filter((move) => move === "d").length;
  play(app, moves.slice(0, moves.indexOf("d") + 1).join(" "));
  await app.idle();
  assert.equal(app.runtime.count("decisions"), 1);
  assert.equal(app.game.hint, null);
  play(app, moves.slice(split(app.game.moves).length).join(" "));
  const review = await reviewOf(start, moves, app.engine);
  assert.equal(review.steps.length, moves.length);
  const runs = app.runtime.asked.filter(([name]) => name === "decisions");
  assert.equal(new Set(runs.map(JSON.stringify)).size, draws + Number(moves.at(-1) !== "d"));

  const reloaded = await tab.open();
  assert.deepEqual(await reviewOf(start, moves, reloaded.engine), review);
  const coach = new Coach(reloaded, "classic", new AbortController().signal);
  await coach.done;
  assert.equal(coach.rated().done[0].lost, review.decision_cost);
  assert.deepEqual(reloaded.runtime.asked, []);
});

test("the caddie's game is its hints, whatever the order of the stock beyond what it has drawn", async () => {
  const { engine: asked, runtime } = await browser().open();
  const line = await caddieLine(LATE[0], asked);
  const count = runtime.asked.length;
  const [last, before] = LATE[0].stock.toReversed();
  const swapped = { ...LATE[0], stock: [...LATE[0].stock.slice(0, -2), last, before] };
  const other = await caddieLine(swapped, asked);
  const parting = along(LATE[0], line).findIndex(({ stock }) => stock.length === 1);
  assert.deepEqual(other.slice(0, parting), line.slice(0, parting));
  assert.ok(
    stocksAsked(runtime)
      .slice(count)
      .every((left) => left <= 1),
  );
});
