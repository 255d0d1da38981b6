// Runs, and the three ways to score a game. Each is a function of the moves.

import { POINTS_PER_SPARE_CARD } from "../facts.js";
/** @import {Scoring} from "../facts.js" */
/** @import {Position} from "./position.js" */
import { cardsLeft, DRAW, isWon, score } from "./position.js";

/** The cards played before the first draw and after each one. The last is the current run. */
export function runs(/** @type {string[]} */ moves) {
  const lengths = [0];
  for (const move of moves) {
    if (move === DRAW) lengths.push(0);
    else lengths[lengths.length - 1] += 1;
  }
  return lengths;
}

/** @param {Scoring} scoring @param {Position} end @param {string[]} moves that led to `end` */
export function tally(scoring, end, moves) {
  if (scoring === "golf") return score(end);
  if (scoring === "cards") return cardsLeft(end);
  const bonus = isWon(end) ? POINTS_PER_SPARE_CARD * end.stock.length : 0;
  return runs(moves).reduce((sum, run) => sum + (run * (run + 1)) / 2, bonus);
}

/** By how much one tally beats another. @param {number} ours @param {number} theirs @param {Scoring} scoring */
export const leadOver = (ours, theirs, scoring) =>
  scoring === "points" ? ours - theirs : theirs - ours;
