// Deal numbers, which are text since they outgrow a number, and how cards are laid out.
// The engine does the shuffling.

import { DECK, LAYOUTS } from "../facts.js";
/** @import {Position} from "./position.js" */
/** @import {Rules} from "../facts.js" */
import { require } from "./errors.js";

/** The opening position of one or two decks given in dealing order. */
export function layOut(/** @type {string[]} */ cards, /** @type {Rules} */ rules) {
  const { columns: width, height } = LAYOUTS[cards.length > DECK.length ? 1 : 0];
  const dealt = width * height;
  /** @type {string[][]} */
  const columns = [];
  for (let column = 0; column < width; column++) columns.push([]);
  for (let index = 0; index < dealt; index++) columns[index % width].push(cards[index]);
  /** @type {Position} */
  const position = { columns, waste: cards[dealt], stock: cards.slice(dealt + 1), rules };
  return position;
}

/** @param {string[]} cards */
export const isOneDeck = (cards) =>
  cards.length === DECK.length && DECK.every((card) => cards.includes(card));

/** A deal number as a person types it. @param {string} text */
export function dealNumber(text) {
  const digits = text.trim().replace(/^#?0*/, "");
  require(/^\d{1,20}$/.test(digits), "not_a_deal", { given: text.slice(0, 40) });
  return digits;
}
