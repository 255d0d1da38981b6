// The kinds of mistake that a person can recognise and mend. Each is a fact about two moves.

/** @import {Rules} from "../../facts.js" */
/** @import {Position} from "../../game/position.js" */
import { DRAW, play } from "../../game/position.js";
import { sum } from "../builtins.js";
import { cardOf, longestAfter, stopsFrom } from "./runs.js";

/** @typedef {"shorter" | "column" | "stranded" | "played" | "drew"} Kind */

/** In the order of their lessons. @type {Kind[]} */
export const KINDS = ["shorter", "column", "stranded", "played", "drew"];

/** Where the ranks wrap around, an ace or a king is like any other card. @param {Rules} rules */
export const kindsUnder = (rules) =>
  KINDS.filter((kind) => kind !== "stranded" || rules !== "wrap");

/**
 * The first kind that fits. An ace or a king that was missed says more than which column it was in.
 * @param {Position} position @param {string} move @param {string} best a better one
 * @returns {Kind | "other"}
 */
export function kindOf(position, move, best) {
  if (move === DRAW) return "drew";
  if (best === DRAW) return "played";
  const canStrand = kindsUnder(position.rules).includes("stranded");
  if (canStrand && endsLeft(position, move) > endsLeft(position, best)) return "stranded";
  if (cardOf(position, move)[0] === cardOf(position, best)[0]) return "column";
  const isShorter = longestAfter(position, move).length < longestAfter(position, best).length;
  return isShorter ? "shorter" : "other";
}

/** The fewest aces and kings that a run from this move can leave. @param {Position} position @param {string} move */
function endsLeft(position, move) {
  const counts = stopsFrom(play(position, move)).map(({ end }) =>
    sum(end.columns.flat(), ([rank]) => rank === "A" || rank === "K"),
  );
  return Math.min(...counts);
}
