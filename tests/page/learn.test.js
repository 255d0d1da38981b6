import assert from "node:assert/strict";
import { test } from "node:test";
import { sum } from "../../src/golf_solitaire/page/js/club/builtins.js";
import { oddsOf } from "../../src/golf_solitaire/page/js/club/coach/analysis.js";
import { diagnose, weakest } from "../../src/golf_solitaire/page/js/club/coach/diagnosis.js";
import { isDrill, positionOf } from "../../src/golf_solitaire/page/js/club/coach/drills.js";
import { strokesLost } from "../../src/golf_solitaire/page/js/club/coach/handicap.js";
import { KINDS, kindOf, kindsUnder } from "../../src/golf_solitaire/page/js/club/coach/kinds.js";
import {
  EXAMPLES,
  lessonDrill,
  madeOfKind,
  showsWhy,
  taken,
} from "../../src/golf_solitaire/page/js/club/coach/lessons.js";
import { nextStep } from "../../src/golf_solitaire/page/js/club/coach/next.js";
import { caddieRun, costOf, isRight } from "../../src/golf_solitaire/page/js/club/coach/reasons.js";
import { waiting } from "../../src/golf_solitaire/page/js/club/coach/schedule.js";
import { RULES } from "../../src/golf_solitaire/page/js/facts.js";
import {
  along,
  isOver,
  isWon,
  legalMoves,
  score,
} from "../../src/golf_solitaire/page/js/game/position.js";
import { engine as kernels } from "./engine.js";
import { casual, holesOf, late, remembering, seeded, withHabit } from "./stand-ins.js";

const engine = remembering(kernels);
const DAY = 24 * 3600_000;
/** benchmarks/diagnosis.js plays whole holes. */
const ENDINGS = Array.from({ length: 20 }, (_, index) => late(index + 21, 7));

for (const kind of KINDS)
  test(`a player with one bad habit has it named first: ${kind}`, async () => {
    const holes = await holesOf(withHabit(kind, engine, seeded(1)), ENDINGS, engine);
    assert.equal(weakest(diagnose(holes, "classic")), kind);
  });

test("named kinds cover most of what a casual player loses, and all add up to the handicap", async () => {
  const holes = await holesOf(casual(seeded(1)), ENDINGS, engine);
  const leaks = diagnose(holes, "classic");
  assert.ok(Math.abs(sum(leaks, ({ strokes }) => strokes) - strokesLost(holes)) < 1e-9);
  assert.equal(leaks.at(-1).kind, "other");
  assert.ok(leaks.at(-1).strokes < 0.3 * strokesLost(holes));
});

const hole = (byKind) => ({ byKind, share: 1, lost: sum(Object.values(byKind), Number) });
const leakOf = (holes, kind) => diagnose(holes, "classic").find((leak) => leak.kind === kind);

test("too few holes, or too small a loss, name nothing, and giving up is capped", () => {
  const poor = hole({ drew: 24, other: 6 });
  assert.deepEqual(diagnose(Array(4).fill(poor), "classic"), []);
  assert.equal(leakOf(Array(5).fill(poor), "drew").strokes, 9 * 12);
  for (const good of [hole({}), hole({ column: 0.1, other: 3 })])
    assert.equal(weakest(diagnose(Array(5).fill(good), "classic")), undefined);
});

test("a habit that is dropped is seen to fall, and chance is seldom taken for a trend", () => {
  const random = seeded(1);
  const holes = (count, often) =>
    Array.from({ length: count }, () => hole({ drew: random() < often ? 6 * random() : 0 }));
  const [bad, good] = [holes(20, 0.8), holes(20, 0.1)];
  assert.equal(leakOf([...good, ...bad], "drew").trend, "falling");
  assert.equal(leakOf([...bad, ...good], "drew").trend, "rising");
  assert.equal(leakOf([...good.slice(11), ...bad.slice(10)], "drew").trend, null);
  const steady = Array.from({ length: 500 }, () => leakOf(holes(40, 0.5), "drew"));
  assert.ok(sum(steady, ({ trend }) => trend !== null) <= 5);
});

test("each example shows its kind, played as well as can be after the first move, under all rules", () => {
  for (const rules of RULES)
    for (const kind of kindsUnder(rules)) {
      const start = { ...positionOf(EXAMPLES[kind].position), rules };
      const [slip, better] = [EXAMPLES[kind].slip.split(" "), EXAMPLES[kind].better.split(" ")];
      const [lost, won] = [slip, better].map((moves) => along(start, moves).at(-1));
      assert.ok(isWon(won) && isOver(lost) && score(lost) > 1, kind);
      assert.equal(kindOf(start, slip[0], better[0]), kind);
      const { values } = engine.advise(start);
      assert.deepEqual([values[slip[0]], values[better[0]]], [score(lost), score(won)], kind);
    }
});

test("a lesson's drills can all be made, each with a costly mistake of its kind", async () => {
  let deal = 0;
  for (const rules of RULES)
    for (const kind of kindsUnder(rules)) {
      const { position } = await madeOfKind(kind, rules, { deal: () => String(++deal) }, engine);
      assert.ok(isDrill({ position, answered_at: 0, step: 0 }));
      const at = positionOf(position);
      const odds = await oddsOf(at, engine);
      const costly = legalMoves(at).filter((move) => costOf(odds, move) >= 0.5);
      assert.ok(costly.some((move) => kindOf(at, move, odds.best) === kind));
    }
});

test("the answers of the lesson on runs show the best move with the longer run", async () => {
  let deal = 0;
  const chance = { deal: () => String(++deal) };
  for (let drill = 0; drill < 15; drill++) {
    const at = positionOf((await madeOfKind("shorter", "classic", chance, engine)).position);
    const odds = await oddsOf(at, engine);
    const best = await caddieRun(at, odds.best, engine);
    for (const move of legalMoves(at).filter((move) => !isRight(odds, move)))
      assert.ok((await caddieRun(at, move, engine)).length < best.length);
  }
});

test("a lesson takes a mistake only if its answer shows why, and one from each hole", async () => {
  const position = "classic/8H2D/7S/2S5SKS/9D/5D6D3C/ACADKD/8CASAH/6C/2H3H3S4C7HTCTH";
  const at = positionOf(position);
  const { best } = await oddsOf(at, engine);
  const move = legalMoves(at).find((other) => other !== best);
  assert.equal(await showsWhy(kindOf(at, move, best), at, [move], engine), false);

  let deal = 0;
  const chance = { deal: () => String(++deal) };
  const mistakes = [];
  for (const hole of ["a", "a", "b"]) {
    const made = await madeOfKind("drew", "classic", chance, engine);
    mistakes.push({ position: made.position, move: "d", kind: "drew", hole });
  }
  const used = new Set();
  const next = () => lessonDrill("drew", "classic", mistakes, [], used, chance, engine);
  const tasks = [await next(), await next(), await next()];
  assert.deepEqual(
    tasks.map((task) => task.source === "own" && task.position),
    [mistakes[0].position, mistakes[2].position, false],
  );
});

test("a finished lesson is kept as a drill that any release takes, and that never comes up", () => {
  const drills = KINDS.map((kind) => taken(kind, 1));
  assert.ok(drills.every(isDrill));
  assert.deepEqual(waiting(drills, [], 999 * DAY, 0), []);
});

test("the next step leads from a lesson to the daily deal and a course, and back to what is weakest", () => {
  const standing = { rules: "wrap", drills: [], isDailyPlayed: false, isCourseLeft: true };
  const next = (day, change) =>
    Object.values(nextStep(Object.assign(standing, change), day * DAY, 0)).join(" ");
  const missed = { position: "p", answered_at: 0, step: 0 };
  assert.equal(next(0), "lesson shorter");
  assert.equal(next(0, { drills: [taken("shorter", 0), missed] }), "daily");
  assert.equal(next(0, { isDailyPlayed: true }), "course");
  assert.equal(next(0, { weakest: "drew" }), "course");
  assert.equal(next(1), "weakest drew");
  assert.equal(next(1, { weakest: "shorter" }), "due");
  assert.equal(next(1, { drills: [taken("shorter", 0), taken("column", 0)] }), "lesson played");
  assert.equal(next(6, { drills: KINDS.map((kind) => taken(kind, 0)) }), "course");
  assert.equal(next(6, { isCourseLeft: false }), "drills");
  assert.equal(next(7), "weakest shorter");
});
