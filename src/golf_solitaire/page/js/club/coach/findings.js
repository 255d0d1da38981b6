// A game's review, in the form that is shown.

/**
 * @typedef {{
 *   move: string, best: string, before: number, after: number, cost: number, luck: number,
 *   exact: boolean,
 * }} Step
 * @typedef {{
 *   score: number, expected: number | null, luck: number | null, decision_cost: number | null,
 *   exact: boolean, steps: Step[], best_possible: number | null, best_line: string[],
 *   best_line_score: number, lost_at: number | null, outlook?: number | null,
 * }} Findings
 */

import { sum } from "../builtins.js";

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

/**
 * The review in brief. Luck takes up the rounding, so that the parts add up.
 * @param {Findings} findings @param {boolean} inPlay @returns {{code: string, args: Record<string, any>}}
 */
export function verdict(findings, inPlay) {
  const { score, outlook, exact } = findings;
  if (findings.expected === null || findings.decision_cost === null) {
    const args = { best: findings.best_line_score, proved: findings.best_possible !== null };
    return inPlay
      ? { code: "hindsight_so_far", args }
      : { code: "hindsight", args: { ...args, score } };
  }
  const [total, expected, cost] = [outlook ?? score, findings.expected, findings.decision_cost].map(
    (part) => Math.floor(10 * part + 0.5),
  );
  const luck = total - expected - cost;
  return {
    code: inPlay ? "split_so_far" : "split",
    args: { score: total / 10, expected: expected / 10, luck: luck / 10, cost: cost / 10, exact },
  };
}
