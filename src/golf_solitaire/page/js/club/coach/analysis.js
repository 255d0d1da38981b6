// What the engine makes of a game, put together from questions of one run or one decision each.
// Each names only what the player could see, so games of the same cards share their answers.

/** @import {Position} from "../../game/position.js" */
/** @import {Advice} from "../play/hints.js" */
/** @import {Decision, Findings, Hindsight} from "./findings.js" */
import { along, legalMoves, play, score } from "../../game/position.js";
import { findingsFrom, runsOf } from "./findings.js";

/**
 * @typedef {object} Caddie
 * @property {(position: Position, goal: "score" | "win") => Promise<Advice>} advise
 * @property {(position: Position, moves: string[]) => Promise<Decision[]>} decisions
 * @property {(start: Position, moves: string[]) => Promise<Hindsight>} hindsight
 *
 * @typedef {Awaited<ReturnType<typeof oddsOf>>} Odds
 */

/** The same, whatever the order of the stock. @param {Position} position @returns {Position} */
const visible = ({ columns, waste, stock, rules }) => ({
  columns,
  waste,
  stock: stock.toSorted(),
  rules,
});

/** @param {Position} position @param {"score" | "win"} goal @param {Caddie} caddie */
export const adviceOn = (position, goal, caddie) => caddie.advise(visible(position), goal);

/** Each move's average score and chance of winning. @param {Position} position @param {Caddie} caddie */
export async function oddsOf(position, caddie) {
  const { best, values: score, exact } = await adviceOn(position, "score", caddie);
  const { values: win, certain } = await adviceOn(position, "win", caddie);
  return { best, score, win, exact, certain };
}

/** Of the runs that are over. @param {Position} start @param {string[]} moves @param {Caddie} caddie */
export function weighRuns(start, moves, caddie, { isResigned = false } = {}) {
  return Promise.all(
    runsOf(start, moves)
      .filter((run) => isResigned || !run.moves.includes("resign"))
      .map((run) => caddie.decisions(visible(run.position), run.moves)),
  );
}

/** Skill and luck, as if the game ended where its moves do. @param {Position} start @param {string[]} moves @param {Caddie} caddie */
export async function splitOf(start, moves, caddie) {
  const runs = await weighRuns(start, moves, caddie, { isResigned: true });
  const end = along(start, moves)[moves.length];
  return findingsFrom(runs.flat(), moves, score(end));
}

/** The same, with hindsight. @param {Position} start @param {string[]} moves @param {Caddie} caddie @returns {Promise<Findings>} */
export async function reviewOf(start, moves, caddie) {
  const parts = await Promise.all([splitOf(start, moves, caddie), caddie.hindsight(start, moves)]);
  return { ...parts[0], ...parts[1] };
}

/** The game that comes of taking the caddie's advice at every move. @param {Position} start @param {Caddie} caddie */
export async function caddieLine(start, caddie) {
  const moves = [];
  for (let at = start; ; at = play(at, moves[moves.length - 1])) {
    const [first, second] = legalMoves(at);
    if (!first) return moves;
    moves.push(second ? (await adviceOn(at, "score", caddie)).best : first);
  }
}
