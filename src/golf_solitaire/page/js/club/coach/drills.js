// How far a player has come with each drill: what is stored, and how it is checked.

/** @import {Position} from "../../game/position.js" */
/** @import {Rules} from "../../facts.js" */
import { legalMoves } from "../../game/position.js";

/**
 * `step` counts the right answers since the last miss.
 * @typedef {{position: string, answered_at: number, step: number}} Drill
 */

/** The step at which a drill no longer comes back. */
export const LEARNT = 4;

const CARD = "([A2-9TJQK][CDHS])";
const POSITION = new RegExp(`^(classic|queens|wrap)(/${CARD}{0,5}){7}/${CARD}/${CARD}{0,16}$`);

/** A position as a drill names it. The stock is sorted, so its order stays unknown. */
export const textOf = (/** @type {Position} */ { rules, columns, waste, stock }) =>
  [rules, ...[...columns, [waste], stock.toSorted()].map((pile) => pile.join(""))].join("/");

/** @param {string} text @returns {Position} */
export function positionOf(text) {
  const [rules, ...parts] = text.split("/");
  const piles = parts.map((part) => [...(part.match(/.[CDHS]?/g) ?? [])]);
  const [[waste], stock] = piles.splice(-2);
  return { columns: piles, waste, stock, rules: /** @type {Rules} */ (rules) };
}

/** @param {any} entry from a file */
export function isDrill(entry) {
  const { position: text, answered_at, step, ...rest } = entry ?? {};
  if (typeof text !== "string" || !POSITION.test(text) || Object.keys(rest).length) return false;
  const position = positionOf(text);
  const cards = [...position.columns.flat(), position.waste, ...position.stock];
  /** @param {number} value @param {number} limit */
  const isBelow = (value, limit) => Number.isInteger(value) && value >= 0 && value < limit;
  return (
    new Set(cards).size === cards.length &&
    legalMoves(position).length > 1 &&
    isBelow(answered_at, 1e14) &&
    isBelow(step, LEARNT + 1)
  );
}
