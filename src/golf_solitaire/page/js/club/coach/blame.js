// Which of a review's costs to hold against the player.
//
// A cost is an average over every order of the stock. The solver's hints rest on the one real order,
// so they can have a cost, and so can a choice that worked out perfectly.

/** @import {Engine} from "../play/dealer.js" */
/** @import {Game} from "../play/game.js" */
/** @import {Findings, Split, Step} from "./findings.js" */
import { along, DRAW, keyOf } from "../../game/position.js";
import { sum } from "../builtins.js";
import { solverHint, solverRun } from "../play/hints.js";
import { Hole } from "../play/hole.js";
import { slipsIn } from "./findings.js";

/**
 * The indexes of the moves that followed the solver's hint, or the run that it showed. A hint of
 * the caddie's needs no excuse, since it costs nothing.
 * @param {Hole} hole @param {string[]} moves a line that was played in it
 * @param {string[] | undefined} lines on two decks @param {Engine} engine
 */
export async function hintedMoves({ hinted, positions: [start] }, moves, lines, engine) {
  /** @type {Set<number>} */
  const followed = new Set();
  for (const [index, position] of along(start, moves).slice(0, -1).entries()) {
    if (!hinted.has(keyOf(position))) continue;
    const then = new Hole(start, moves.slice(0, index));
    const [{ move }, known] = await solverHint(then, lines, engine);
    const run = [...(await solverRun(then, move, known, engine)), DRAW];
    for (let n = 0; n < run.length && run[n] === moves[index + n]; n++) followed.add(index + n);
  }
  return followed;
}

/**
 * The review with the cost of these moves counted as luck, so that it still adds up to the score.
 * @template {Split} Found @param {Found} found @param {Set<number>} hinted @returns {Found}
 */
export function excused(found, hinted) {
  if (!hinted.size) return found;
  const steps = found.steps.map((step, index) =>
    hinted.has(index) ? { ...step, best: step.move, cost: 0, luck: step.luck + step.cost } : step,
  );
  const [luck, decision_cost] = [sum(steps, (one) => one.luck), sum(steps, (one) => one.cost)];
  return { ...found, steps, luck, decision_cost };
}

/**
 * A hole's review as its player is told it: with hinted moves excused, and with `paidOff` set on each
 * costly choice that lost nothing on the real stock, in a win or in a hole with its best score.
 * @template {Split} Found @param {Found} review @param {Hole} hole
 * @param {Pick<Game, "decks" | "scoring" | "lines">} game @param {Engine} engine
 * @returns {Promise<Found>}
 */
export async function assessed(review, hole, { decks, scoring, lines }, engine) {
  const { status, positions, moves } = hole;
  const found = excused(review, await hintedMoves(hole, moves, lines, engine));
  const isBest = decks === 1 && found.score === (await engine.bestScore(positions[0]));
  if (status !== "won" && !isBest) return found;
  /** @param {number} index */
  const lostNothing = async (index) =>
    isBest ||
    // Under Cards left no win is better than another. Two decks have no exact best score.
    scoring === "cards" ||
    (decks === 1 &&
      (await engine.bestScore(positions[index])) ===
        (await engine.bestScore(positions[index + 1])));
  const steps = found.steps.map(async (step, index) =>
    step.cost > 0 && (await lostNothing(index)) ? { ...step, paidOff: true } : step,
  );
  return { ...found, steps: await Promise.all(steps) };
}

/**
 * The choice to look at first: the costliest from which the deal could still be won, if there was
 * such a time. If none of those cost anything, it is the move that lost the win, unless a hint gave it.
 * @param {Pick<Findings, "steps" | "lost_at">} findings @param {Hole} hole
 * @returns {Step & {index: number} | undefined}
 */
export function keyMoment({ steps, lost_at }, { hinted, positions }) {
  const slips = slipsIn(steps).filter(({ index }) => index < (lost_at ?? Infinity));
  const costliest = slips.find(({ paidOff }) => !paidOff) ?? slips.at(0);
  if (costliest || !lost_at) return costliest;
  const index = lost_at - 1;
  return steps[index] && !hinted.has(keyOf(positions[index]))
    ? { ...steps[index], index }
    : undefined;
}
