// A game's review, in the form that is shown.

/**
 * @typedef {{
 *   move: string, best: string, before: number, after: number, cost: number, luck: number,
 *   exact: boolean, paidOff?: boolean,
 * }} Step
 * @typedef {{
 *   score: number, expected: number, luck: number, decision_cost: number,
 *   exact: boolean, steps: Step[],
 * }} Split
 * @typedef {{
 *   best_possible: number | null, best_line: string[], best_line_score: number,
 *   lost_at: number | null,
 * }} Hindsight
 * @typedef {Split & Hindsight & {outlook?: number | null}} Findings
 */

/**
 * The best move, and the expected score after it and after the move made, unless that is resigning.
 * @typedef {{best: string, least: number, chosen: number | null, exact: boolean}} Decision
 */

/** @import {Position} from "../../game/position.js" */
import { along, DRAW, isOver } from "../../game/position.js";
import { sum } from "../builtins.js";

// Exact values are rounded to fixed point, so two that are equal can differ by this much.
const ROUNDING = 0.001;
// Between estimates, a smaller difference than this is as likely to be their error.
const NOISE = 0.05;

/**
 * A game's runs, each with the draw that ends it. A game that is not over ends in "resign".
 * @param {Position} start @param {string[]} moves
 */
export function runsOf(start, moves) {
  const positions = along(start, moves);
  const made = isOver(positions[moves.length]) ? moves : [...moves, "resign"];
  const firsts = made.flatMap((_, index) => (!index || made[index - 1] === DRAW ? [index] : []));
  return firsts.map((first, run) => ({
    position: positions[first],
    moves: made.slice(first, firsts[run + 1]),
  }));
}

/**
 * Splits a score into what was expected, luck and decisions, counting back so that they add up.
 * @param {Decision[]} decisions those of all the game's runs
 * @param {readonly string[]} moves with or without a last "resign"
 * @param {number} score
 * @returns {Split}
 */
export function findingsFrom(decisions, moves, score) {
  /** @type {Step[]} */
  const steps = [];
  let after = score;
  for (const [index, { best, least, chosen, exact }] of [...decisions.entries()].reverse()) {
    const [move, reached] = [moves[index] ?? "resign", chosen ?? after];
    const cost = reached - least > (exact ? ROUNDING : NOISE) ? reached - least : 0;
    const luck = move === DRAW ? after - reached : 0;
    steps.unshift({ move, best, before: after - luck - cost, after, cost, luck, exact });
    after = steps[0].before;
  }
  return {
    score,
    expected: after,
    luck: sum(steps, ({ luck }) => luck),
    decision_cost: sum(steps, ({ cost }) => cost),
    exact: steps.every(({ exact }) => exact),
    steps,
  };
}

/**
 * The review of a game still in play, which has neither stopped nor lost by stopping.
 * @param {Findings} findings @param {number} moves @returns {Findings}
 */
export function soFar(findings, moves) {
  const lost_at = (findings.lost_at ?? 0) > moves ? null : findings.lost_at;
  const [steps, stop] = [findings.steps.slice(0, -1), findings.steps.at(-1)];
  if (stop?.move !== "resign") return { ...findings, lost_at };
  const decision_cost = sum(steps, ({ cost }) => cost);
  return { ...findings, lost_at, steps, decision_cost, outlook: stop.before };
}

/** The moves that cost something, the costliest first. @param {Step[]} steps */
export const slipsIn = (steps) =>
  steps
    .map((step, index) => ({ ...step, index }))
    .filter(({ cost }) => cost > 0)
    .sort((a, b) => b.cost - a.cost);

/**
 * The review in brief. Luck takes up the rounding, so that the parts add up.
 * @param {Findings} findings @param {boolean} inPlay @returns {{code: string, args: Record<string, any>}}
 */
export function verdict(findings, inPlay) {
  const { score, outlook, exact } = findings;
  const [total, expected, cost] = [outlook ?? score, findings.expected, findings.decision_cost].map(
    (part) => Math.floor(10 * part + 0.5),
  );
  const luck = total - expected - cost;
  return {
    code: inPlay ? "split_so_far" : "split",
    args: { score: total / 10, expected: expected / 10, luck: luck / 10, cost: cost / 10, exact },
  };
}
