// Hints, from the solver, who sees the stock, or from the caddie, who does not.

import { HINTS_PER_GAME } from "../../facts.js";
/** @import {Position} from "../../game/position.js" */
/** @import {Engine} from "./dealer.js" */
/** @import {Hole} from "./hole.js" */
import { along, DRAW, keyOf, legalMoves, play, score, split } from "../../game/position.js";
import { sorted } from "../builtins.js";

/**
 * @typedef {{move: string, score: number, win: number | null, certain: boolean}} Choice
 * @typedef {{
 *   move: string, adviser: string, code: string, args: {column?: number, rank?: string},
 *   winnable: boolean | null, undo_to_win: number | null, choices: Choice[], exact: boolean,
 * }} Hint
 * @typedef {{
 *   best: string, values: Record<string, number>, exact: boolean,
 *   certain: Record<string, boolean>,
 * }} Advice
 * @typedef {{score: number, move: string}} Plan
 */

/** On two decks: the line that the deal came with, and one for each hint. */
export const MAX_LINES = 1 + HINTS_PER_GAME;

const NOTHING_MORE = { winnable: null, undo_to_win: null, choices: [], exact: true };

/** Where there is no choice, naming the move tells nothing, and is free. @param {Hole} hole @returns {Hint | null} */
export function onlyMove({ status, position }) {
  const [move, other] = legalMoves(position);
  if (status !== "playing" || other) return null;
  return { ...NOTHING_MORE, move, adviser: "rules", code: "only_move", args: {} };
}

/**
 * The best move with the stock known, and on two decks the lines to keep for later hints.
 * @param {Hole} hole @param {string[] | undefined} lines @param {Engine} engine
 * @returns {Promise<[Hint, string[] | undefined]>}
 */
export async function solverHint(hole, lines, engine) {
  const { position, positions } = hole;
  if (!lines) return [await exactHint(hole, engine), lines];

  const here = keyOf(position);
  let known = plansAlong(positions[0], lines);
  let proved = false;
  if (!(known[here]?.score <= 0)) {
    const found = await engine.findWin(position);
    proved = found.verdict !== "unknown";
    if (!known[here] || found.score < known[here].score) {
      lines = [...lines.slice(0, MAX_LINES - 1), [...hole.moves, ...found.moves].join(" ")];
      known = plansAlong(positions[0], lines);
    }
  }
  const couldWin = positions.findLastIndex((seen) => known[keyOf(seen)]?.score <= 0) + 1;
  return [explain(hole, known[here], proved, couldWin, "draw_on_line"), lines];
}

/**
 * A hinted move, and the plays that the solver would hint after it, up to the next draw.
 * @param {Hole} hole @param {string} move @param {string[] | undefined} lines @param {Engine} engine
 */
export async function solverRun({ position, positions }, move, lines, engine) {
  const known = lines && plansAlong(positions[0], lines);
  const run = [];
  for (let [at, next] = [position, move]; next !== DRAW; ) {
    run.push(next);
    at = play(at, next);
    next = (known ? known[keyOf(at)] : (await plansFrom(at, engine))[0])?.move ?? DRAW;
  }
  return run;
}

/**
 * The move with the best expected score, and the odds of every choice. The chances may follow.
 * @param {Position} position @param {Advice} scores @param {Advice} [chances] @returns {Hint}
 */
export function caddieHint(position, scores, chances) {
  const { best, values } = scores;
  const choices = sorted(legalMoves(position), (move) => [move !== best, values[move]]).map(
    (move) => ({
      move,
      score: values[move],
      win: chances?.values[move] ?? null,
      certain: chances?.certain[move] ?? false,
    }),
  );
  return {
    ...NOTHING_MORE,
    ...instruction(position, best, "draw_on_average"),
    ...{ adviser: "caddie", choices, exact: scores.exact },
  };
}

/** @param {Hole} hole @param {Engine} engine */
async function exactHint(hole, engine) {
  const { position, positions } = hole;
  const plans = await plansFrom(position, engine);
  const [plan] = plans;
  // A lost game stays lost, so the positions that could be won come first.
  let [couldWin, lost] = [0, plan.score > 0 ? positions.length : 0];
  while (couldWin < lost) {
    const middle = (couldWin + lost) >> 1;
    if ((await engine.bestScore(positions[middle])) > 0) lost = middle;
    else couldWin = middle + 1;
  }
  const playsLose = plans.every(({ move, score }) => move === DRAW || score > 0);
  const why = playsLose && plan.score <= 0 ? "draw_to_win" : "draw_to_score";
  return explain(hole, plan, true, couldWin, why);
}

/** The best first. Plays come before the draw, so a draw is hinted only when it is strictly better. @param {Position} position @param {Engine} engine */
async function plansFrom(position, engine) {
  const plans = legalMoves(position).map(async (move) => ({
    move,
    score: await engine.bestScore(play(position, move)),
  }));
  return sorted(await Promise.all(plans), ({ score }) => score);
}

/** For each position on the lines, the best score that they reach from it and how. */
function plansAlong(/** @type {Position} */ start, /** @type {string[]} */ lines) {
  /** @type {Record<string, Plan>} */
  const plans = {};
  for (const moves of lines.map(split)) {
    const positions = along(start, moves);
    const end = score(positions[moves.length]);
    moves.forEach((move, index) => {
      const key = keyOf(positions[index]);
      if (!plans[key] || end < plans[key].score) plans[key] = { score: end, move };
    });
  }
  return plans;
}

/**
 * The hint for a plan. The first `couldWin` positions of the hole still had a win.
 * @param {Hole} hole @param {Plan} plan @param {boolean} proved @param {number} couldWin
 * @param {string} whyDraw @returns {Hint}
 */
function explain(hole, plan, proved, couldWin, whyDraw) {
  const hint = {
    ...NOTHING_MORE,
    ...instruction(hole.position, plan.move, whyDraw),
    adviser: "solver",
  };
  if (plan.score <= 0) return { ...hint, winnable: true };
  const undo_to_win = couldWin ? hole.positions.length - couldWin : null;
  return { ...hint, winnable: proved ? false : null, undo_to_win };
}

/** @param {Position} position @param {string} move @param {string} whyDraw */
function instruction(position, move, whyDraw) {
  if (move === DRAW)
    return { move, code: legalMoves(position).length > 1 ? whyDraw : "draw", args: {} };
  const column = Number(move);
  return { move, code: "play", args: { column, rank: position.columns[column - 1].at(-1)?.[0] } };
}
