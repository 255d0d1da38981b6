// Why one move is better than another: where each leads, in facts that need no sight of the stock.

import { RANKS, TAKES } from "../../facts.js";
/** @import {Position} from "../../game/position.js" */
import { cardsLeft, DRAW, legalMoves, play } from "../../game/position.js";
import { sum } from "../builtins.js";
/** @import {Caddie} from "./analysis.js" */
import { adviceOn } from "./analysis.js";

/** @typedef {Awaited<ReturnType<typeof reasonsFor>>} Reasons */

/** A move within this many strokes of the best is right too. */
const TOLERANCE = 0.1;

/** @param {{best: string, score: Record<string, number>}} odds @param {string} move */
export const costOf = ({ best, score }, move) => score[move] - score[best];

/** @param {Parameters<typeof costOf>[0]} odds @param {string} move */
export const isRight = (odds, move) => costOf(odds, move) <= TOLERANCE + 1e-9;

/**
 * What comes of a move, and of the best play after it, up to the next draw.
 * @param {Position} start @param {string} move
 * @param {Caddie} engine
 */
export async function reasonsFor(start, move, engine) {
  const run = [];
  let end = start;
  for (let next = move; next !== DRAW; ) {
    end = play(end, next);
    run.push(end.waste);
    const [first = DRAW, second] = legalMoves(end);
    next = second ? (await adviceOn(end, "score", engine)).best : first;
  }
  const isOver = !legalMoves(end).length;
  const tops = end.columns.flatMap((column) => column.at(-1) ?? []);
  const topsBefore = start.columns.map((column) => column.at(-1));
  const [before, after] = [shortages(start, [start.waste]), shortages(end, [])];
  const short = isOver ? [] : RANKS.filter((rank) => after[rank].lacks > before[rank].lacks);
  const stranded = end.columns.flat().filter(([rank]) => short.includes(rank) && !after[rank].has);
  return {
    run,
    /** The cards left, if the game ends with the run. */
    endsWith: isOver ? cardsLeft(end) : null,
    /** Cards that the run brings to the end of their column. */
    freed: isOver ? [] : tops.filter((card) => !topsBefore.includes(card)),
    /** Cards that had something to go on, and have no longer. */
    stranded,
    /** Ranks that still have something to go on, but not enough for all of their cards. */
    scarce: short.filter((rank) => after[rank].has),
    /** How many cards of the stock would start a run if drawn next. */
    starters: sum(end.stock, ([rank]) =>
      tops.some(([top]) => TAKES[end.rules][rank].includes(top)),
    ),
  };
}

/**
 * By rank: how many cards there are for it to go on, and how many more its cards would need.
 * @param {Position} position @param {string[]} waste unless a draw is about to cover it
 */
function shortages({ columns, stock, rules }, waste) {
  const [dealt, live] = [columns.flat(), [...columns.flat(), ...stock, ...waste]];
  const entries = RANKS.map((rank) => {
    const has = sum(live, ([other]) => TAKES[rules][other].includes(rank));
    return { rank, has, lacks: Math.max(0, sum(dealt, ([other]) => other === rank) - has) };
  });
  return Object.fromEntries(entries.map((entry) => [entry.rank, entry]));
}
