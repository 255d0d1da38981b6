// Which drill comes next, and when one comes back.

/** @import {Rules} from "../../facts.js" */
/** @import {Chance} from "../play/dealer.js" */
/** @import {Drill} from "./drills.js" */
/** @import {Caddie} from "./analysis.js" */
import { layOut } from "../../game/deals.js";
import { along, legalMoves } from "../../game/position.js";
import { sorted } from "../builtins.js";
import { simpleLine } from "../play/simple.js";
import { splitOf } from "./analysis.js";
import { LEARNT, positionOf } from "./drills.js";
import { appraise } from "./handicap.js";

/**
 * `move` is what the player did there in their own game.
 * @typedef {{position: string, source: "due" | "own" | "made", move?: string}} Task
 */

/** The days until a drill comes back, by its step. */
const INTERVALS = [1, 3, 7, 21];
const DAY = 24 * 3600_000;
/** With a smaller stock, the engine answers several times as fast. */
const MADE_FROM_STOCK = 13;

/**
 * By the player's calendar, so that tomorrow begins at midnight. Infinity once it is learnt.
 * @param {Drill} drill @param {number} now @param {number} offset minutes east of UTC
 */
export function daysUntil({ answered_at, step }, now, offset) {
  const dayOf = (/** @type {number} */ time) => Math.floor((time + offset * 60_000) / DAY);
  return step === LEARNT ? Infinity : dayOf(answered_at) + INTERVALS[step] - dayOf(now);
}

/**
 * The drill after an answer. Being right before it is due proves nothing, and changes nothing.
 * @param {Drill[]} drills @param {string} position @param {boolean} isRight
 * @param {number} now @param {number} offset @returns {Drill}
 */
export function answered(drills, position, isRight, now, offset) {
  const before = drills.find((drill) => drill.position === position);
  if (before && isRight && daysUntil(before, now, offset) > 0) return before;
  // It outranks the answer before, even if a wrong clock dated that in the future.
  const answered_at = Math.max(now, before ? before.answered_at + 1 : 0);
  return { position, answered_at, step: !isRight ? 0 : before ? before.step + 1 : LEARNT };
}

/**
 * Missed drills that are due, the longest due first, then mistakes that have not been tried.
 * @param {Drill[]} drills @param {{position: string, move: string}[]} mistakes
 * @param {number} now @param {number} offset @returns {Task[]}
 */
export function waiting(drills, mistakes, now, offset) {
  const wait = (/** @type {Drill} */ drill) => daysUntil(drill, now, offset);
  const due = sorted(drills, wait).filter((drill) => wait(drill) <= 0);
  const untried = new Map(mistakes.map(({ position, move }) => [position, move]));
  for (const { position } of drills) untried.delete(position);
  return /** @type {Task[]} */ ([
    ...due.map(({ position }) => ({ position, source: "due" })),
    ...Array.from(untried, ([position, move]) => ({ position, move, source: "own" })),
  ]);
}

/**
 * A position from a random deal, in which the longest run is a mistake.
 * @param {Rules} rules @param {Chance} chance
 * @param {Caddie & {shuffled: (deal: string) => Promise<string[]>}} engine @returns {Promise<Task>}
 */
export async function madeDrill(rules, chance, engine) {
  for (;;) {
    const dealt = layOut(await engine.shuffled(chance.deal()), rules);
    const start = along(dealt, simpleLine(dealt)).find((at) => at.stock.length === MADE_FROM_STOCK);
    if (!start) continue;
    const { steps } = await splitOf(start, simpleLine(start), engine);
    // Where only one card fits, the answer would always be to draw.
    const worst = appraise(start, steps).mistakes.find(
      ({ position }) => legalMoves(positionOf(position)).length > 2,
    );
    if (worst) return { position: worst.position, source: "made" };
  }
}
