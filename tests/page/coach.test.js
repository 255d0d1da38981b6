import assert from "node:assert/strict";
import { test } from "node:test";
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
import { layOut } from "../../src/golf_solitaire/page/js/game/deals.js";
import { along, legalMoves, play } from "../../src/golf_solitaire/page/js/game/position.js";
import { engine } from "./engine.js";

const dealt = (deal, rules = "classic") => layOut(engine.shuffled(String(deal)), rules);
const appraisal = (start, moves) => handicap.appraise(start, engine.review(start, moves).steps);

/** Late in a hole, where the engine is quick. */
function late(deal, stock) {
  const start = dealt(deal);
  return along(start, simpleLine(start)).find((at) => at.stock.length === stock);
}

let state = 1;
function random() {
  state = (state * 48271) % 2147483647;
  return state / 2147483647;
}

/** The caddie's game, but that this share of its moves are any legal one. */
function sloppyLine(position, slips) {
  const moves = legalMoves(position);
  if (!moves.length) return [];
  const isSlip = moves.length === 1 || random() < slips;
  const move = isSlip ? moves[Math.floor(random() * moves.length)] : engine.advise(position).best;
  return [move, ...sloppyLine(play(position, move), slips)];
}

test("the caddie's own games give about 0", () => {
  const starts = [late(2, 14), late(3, 13), late(4, 12)];
  const holes = starts.map((start) => appraisal(start, engine.caddieLine(start)));
  assert.ok(handicap.strokesLost(holes) < 0.5);
});

test("sloppier players rank in order, well apart", () => {
  const starts = Array.from({ length: 16 }, (_, index) => late(index + 1, 8));
  const handicaps = [0, 0.15, 0.5, 1].map((slips) =>
    handicap.strokesLost(starts.map((start) => appraisal(start, sloppyLine(start, slips)))),
  );
  assert.equal(handicaps[0], 0);
  for (const index of [1, 2, 3]) assert.ok(handicaps[index] > handicaps[index - 1] + 3, handicaps);
});

test("luck plays no part: a decision loses the same whatever is drawn next", () => {
  const start = late(1, 8);
  const [first, ...others] = [start.stock, start.stock.toReversed()].map((stock) => {
    const at = { ...start, stock };
    const poor = legalMoves(at).find((move) => move !== engine.advise(at).best);
    return appraisal(at, [poor, ...engine.caddieLine(play(at, poor))]).lost;
  });
  assert.ok(first > 0);
  assert.deepEqual(others, [first]);
});

test("resigning costs nothing, and giving up by drawing is capped", () => {
  const start = late(1, 10);
  const resigned = appraisal(start, engine.caddieLine(start).slice(0, 3));
  assert.ok(resigned.lost === 0 && resigned.share < 1);
  const steady = Array(19).fill({ lost: 2, share: 1 });
  assert.equal(handicap.strokesLost([...steady, { lost: 1, share: 0.5 }]), 18);
  assert.equal(handicap.strokesLost([...steady, { lost: 30, share: 1 }]), (9 * 53) / 20);
});

test("only unaided one-deck holes of the rule set count, and the last 20 of those", () => {
  const hole = (id, more) => ({
    ...{
      id,
      deal: String(id + 1),
      family: id,
      played_at: id,
      exposed_at: id,
      rules: "classic",
      decks: 1,
    },
    ...{ counts: true, helped: false, status: "stuck", ...more },
  });
  const games = [
    ...[{}, { helped: true }, { decks: 2 }, { rules: "wrap" }, { counts: false }, { deal: "1" }],
    ...[7, 8].map((draws) => ({ status: "resigned", moves: Array(draws).fill("d") })),
  ].map((more, id) => hole(id, more));
  const rated = handicap.ratedHoles(handicap.finishedHoles(games), "classic", (one) => one.moves);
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
    assert.ok(costOf(engine.odds(at), simpleLine(at)[0]) > 0.4);
  }
});

test("a move within a tenth of a stroke of the best is right", () => {
  const odds = { best: "1", score: { 1: 0.7, 2: 0.8, d: 0.81 } };
  assert.deepEqual(
    [isRight(odds, "1"), isRight(odds, "2"), isRight(odds, "d")],
    [true, true, false],
  );
});
