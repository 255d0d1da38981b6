import assert from "node:assert/strict";
import { test } from "node:test";
import { caddieLine, oddsOf } from "../../src/golf_solitaire/page/js/club/coach/analysis.js";
import {
  isDrill,
  LEARNT,
  positionOf,
  textOf,
} from "../../src/golf_solitaire/page/js/club/coach/drills.js";
import * as handicap from "../../src/golf_solitaire/page/js/club/coach/handicap.js";
import { costOf, isRight } from "../../src/golf_solitaire/page/js/club/coach/reasons.js";
import * as schedule from "../../src/golf_solitaire/page/js/club/coach/schedule.js";
import { simpleLine } from "../../src/golf_solitaire/page/js/club/play/simple.js";
import { legalMoves, play } from "../../src/golf_solitaire/page/js/game/position.js";
import { engine as kernels } from "./engine.js";
import { appraisal, holesOf, late, remembering, seeded } from "./stand-ins.js";

const engine = remembering(kernels);

/** The handicap of the caddie, but that this share of its moves are any legal one. */
async function handicapWith(slips, starts) {
  const random = seeded(1);
  const player = (position) => {
    const moves = legalMoves(position);
    const isSlip = random() < slips;
    return isSlip ? moves[Math.floor(random() * moves.length)] : engine.advise(position).best;
  };
  return handicap.strokesLost(await holesOf(player, starts, engine));
}

test("the caddie's own game gives about 0", async () => {
  const start = late(4, 12);
  const hole = await appraisal(start, await caddieLine(start, engine), engine);
  assert.ok(handicap.strokesLost([hole]) < 0.5);
});

test("sloppier players rank in order, well apart", async () => {
  const starts = Array.from({ length: 16 }, (_, index) => late(index + 1, 6));
  const handicaps = [];
  for (const slips of [0, 0.15, 0.5, 1]) handicaps.push(await handicapWith(slips, starts));
  assert.equal(handicaps[0], 0);
  for (const index of [1, 2, 3]) assert.ok(handicaps[index] > handicaps[index - 1] + 3, handicaps);
});

test("luck plays no part: a decision loses the same whatever is drawn next", async () => {
  const start = late(1, 8);
  const losses = [start.stock, start.stock.toReversed()].map(async (stock) => {
    const at = { ...start, stock };
    const poor = legalMoves(at).find((move) => move !== engine.advise(at).best);
    return (await appraisal(at, [poor, ...(await caddieLine(play(at, poor), engine))], engine))
      .lost;
  });
  const [first, ...others] = await Promise.all(losses);
  assert.ok(first > 0);
  assert.deepEqual(others, [first]);
});

test("resigning costs nothing, and giving up by drawing is capped", async () => {
  const start = late(1, 8);
  const resigned = await appraisal(start, (await caddieLine(start, engine)).slice(0, 3), engine);
  assert.ok(resigned.lost === 0 && resigned.share < 1);
  const steady = Array(19).fill({ lost: 2, share: 1 });
  assert.equal(handicap.strokesLost([...steady, { lost: 1, share: 0.5 }]), 18);
  assert.equal(handicap.strokesLost([...steady, { lost: 30, share: 1 }]), (9 * 53) / 20);
});

test("only unaided one-deck holes of the rule set count, and the last 20 of those", () => {
  const hole = (id, { first, ...more }) => ({
    ...{ id, deal: String(id + 1), family: id, exposed_at: id, rules: "classic", decks: 1 },
    ...{ listed: true, early_help_at: null, ...more },
    first: { at: id, status: "stuck", ...first },
  });
  const games = [
    ...[{}, { early_help_at: 0 }, { decks: 2 }, { rules: "wrap" }],
    ...[{ listed: false }, { deal: "1" }],
    ...[7, 8].map((draws) => ({ first: { status: "resigned", moves: "d ".repeat(draws).trim() } })),
  ].map((more, id) => hole(id, more));
  const rated = handicap.ratedHoles(handicap.finishedHoles(games), "classic");
  assert.deepEqual(
    rated.map(({ id }) => id),
    [7, 0],
  );
  const improving = [1, 3].flatMap((lost) => Array(20).fill({ lost, share: 1 }));
  const trend = handicap.trend(improving);
  assert.deepEqual([trend[0], trend.at(-11), trend.at(-1)], [27, 18, 9]);
});

test("a missed drill comes back after 1, 3, 7 and 21 days, by the player's calendar", () => {
  const [day, offset] = [24 * 3600_000, -300];
  let now = Date.parse("2025-03-10T23:50-05:00");
  let drill = schedule.answered([], "p", false, now, offset);
  const isDue = (time) => schedule.waiting([drill], [{ position: "p" }], time, offset).length > 0;
  assert.deepEqual([isDue(now + 9 * 60_000), isDue(now + 11 * 60_000)], [false, true]);
  assert.equal(schedule.answered([drill], "p", true, now, offset), drill);
  for (const days of [1, 3, 7, 21]) {
    now += days * day;
    assert.deepEqual([isDue(now - day), isDue(now)], [false, true]);
    assert.equal(schedule.answered([drill], "p", false, now, offset).step, 0);
    drill = schedule.answered([drill], "p", true, now, offset);
  }
  assert.ok(drill.step === LEARNT && !isDue(now + 999 * day));
  assert.equal(schedule.answered([], "p", true, now, offset).step, LEARNT);
});

test("a made drill has a wrong answer, and hides the stock's order", async () => {
  for (const rules of ["classic", "queens", "wrap"]) {
    let deal = 0;
    const { position } = await schedule.madeDrill(rules, { deal: () => String(++deal) }, engine);
    assert.ok(isDrill({ position, answered_at: 0, step: 0 }));
    const at = positionOf(position);
    assert.equal(textOf({ ...at, stock: at.stock.toReversed() }), position);
    assert.ok(costOf(await oddsOf(at, engine), simpleLine(at)[0]) > 0.4);
  }
});

test("a move within a tenth of a stroke of the best is right", () => {
  const odds = { best: "1", score: { 1: 0.7, 2: 0.8, d: 0.81 } };
  assert.deepEqual(
    [isRight(odds, "1"), isRight(odds, "2"), isRight(odds, "d")],
    [true, true, false],
  );
});

test("the next rival is the nearest one that is ahead", () => {
  const standing = (yours) =>
    handicap
      .ladder("classic", "hard", yours)
      .map(({ name, isNext }) => (isNext ? `[${name}]` : name))
      .join(" ");
  assert.equal(standing(undefined), "best tips simple you");
  assert.equal(standing(70), "best tips [simple] you");
  assert.equal(standing(handicap.RIVALS.classic.hard[1] + 0.04), "best [tips] you simple");
  assert.equal(standing(3), "[best] you tips simple");
  assert.equal(standing(0), "you best tips simple");
});
