// A deal as it is being entered. Its places are numbered in the order in which they are filled:
// the columns row by row, the waste, and then the stock or else the cards that have gone. When a game
// with a face-down stock is corrected, the stock's places hold the cards that it has drawn.

/** @import {Rules} from "../../facts.js" */
import { DECK, LAYOUTS, RANKS, RULES } from "../../facts.js";
import { require } from "../../game/errors.js";
import { cardsOf, dealIn, OF_EACH_RANK, queryOf, restOfDeck } from "./deal.js";

/**
 * @typedef {object} Entry
 * @property {string} id NEW, or the link of the game that it corrects.
 * @property {Rules} rules
 * @property {boolean} isOrdered Whether the stock's order is entered.
 * @property {boolean} isUnderWay
 * @property {string[]} cards By place: a rank, NO_CARD, or "" so far. Places out of use keep theirs.
 * @property {number} cursor
 * @property {number} draws How many cards the game that it corrects has drawn.
 */

export const { columns: WIDTH, height: HEIGHT, stock: STOCK_SIZE } = LAYOUTS[0];
export const WASTE = WIDTH * HEIGHT;
export const STOCK = WASTE + 1;
export const GONE = STOCK + STOCK_SIZE;
/** Where the cursor rests when every place is filled. */
export const END = GONE + DECK.length;
/** Ends a column. */
export const NO_CARD = "-";
export const NEW = "new";

/** @param {number} first @param {number} count */
export const range = (first, count) => Array.from({ length: count }, (_, index) => first + index);

/** @param {Rules} rules @returns {Entry} */
export const blankEntry = (rules) => ({
  ...{ id: NEW, rules, isOrdered: false, isUnderWay: false },
  ...{ cards: Array(END).fill(""), cursor: 0, draws: 0 },
});

/** Whether an item from a file or a server is an entry that can be continued. @param {any} item */
export const isDraft = ({ rules, isOrdered, isUnderWay, cards, cursor, draws }) =>
  RULES.includes(rules) &&
  [isOrdered, isUnderWay].every((flag) => typeof flag === "boolean") &&
  Array.isArray(cards) &&
  cards.length === END &&
  cards.every((card) => ["", NO_CARD, ...RANKS].includes(card)) &&
  range(0, END + 1).includes(cursor) &&
  range(0, STOCK_SIZE + 1).includes(draws);

/** A game's cards, to be corrected. @param {string} query @param {string[]} drawn @returns {Entry} */
export function entryOf(query, drawn = []) {
  const { start, isFaceDown } = dealIn(query);
  const { rules, columns, waste, stock } = start;
  const { cards } = blankEntry(rules);
  const gone = restOfDeck(cardsOf(start));
  for (const place of range(0, WASTE))
    cards[place] = [...columns[place % WIDTH], NO_CARD][Math.floor(place / WIDTH)] ?? "";
  cards[WASTE] = waste;
  cards.splice(GONE, gone.length, ...gone);
  const known = isFaceDown ? drawn : stock;
  cards.splice(STOCK, known.length, ...known);
  const options = { rules, isOrdered: !isFaceDown, isUnderWay: gone.length > 0 };
  return { ...options, id: query, cards, cursor: END, draws: drawn.length };
}

/** The places that must be filled, and with them one to spare if a pile may be longer. @param {Entry} entry */
export function placesOf({ cards, isOrdered, isUnderWay, draws }) {
  /** @param {number} place @returns {boolean} */
  const isInUse = (place) =>
    place < WIDTH || (cards[place - WIDTH] !== NO_CARD && isInUse(place - WIDTH));
  const layout = range(0, WASTE).filter(isInUse);
  const played = WASTE - layout.filter((place) => cards[place] !== NO_CARD).length;
  const [first, least, most] = isOrdered
    ? [STOCK, isUnderWay ? 0 : STOCK_SIZE, STOCK_SIZE]
    : [GONE, played, isUnderWay ? played + STOCK_SIZE : 0];
  const length = Math.max(least, cards.slice(first, first + most).findLastIndex(Boolean) + 1);
  const drawn = range(STOCK, isOrdered ? 0 : draws);
  const needed = [...layout, WASTE, ...drawn, ...range(first, length)];
  return { needed, all: length < most ? [...needed, first + length] : needed };
}

/** The ranks that have been entered. @param {Entry} entry */
export const ranksIn = (entry, places = placesOf(entry).all) =>
  places.map((place) => entry.cards[place]).filter((card) => RANKS.includes(card));

/** The ranks of the stock whose order is known: all of it, or else the draws. @param {Entry} entry */
export const stockIn = (entry) =>
  ranksIn(
    entry,
    placesOf(entry).all.filter((place) => place >= STOCK && place < GONE),
  );

/** With the cursor on the next place to fill. @param {Entry} entry @param {number} [from] @returns {Entry} */
function advanced(entry, from = 0) {
  const { needed, all } = placesOf(entry);
  const next = [...needed.filter((place) => place >= from), ...all];
  return { ...entry, cursor: next.find((place) => !entry.cards[place]) ?? END };
}

/** Fails with the places of a rank that there would be too many of. @param {Entry} entry @param {string} rank @param {number} [except] */
function checkCount(entry, rank, except) {
  const places = placesOf(entry).all.filter((place) => entry.cards[place] === rank);
  const others = places.filter((place) => place !== except);
  require(places.length <= OF_EACH_RANK, "fifth_card", { rank, places: others });
}

/** @param {Entry} entry @param {string} rank */
export function put(entry, rank) {
  const { cards, cursor } = entry;
  if (cursor === END) return entry;
  const next = { ...entry, cards: cards.with(cursor, rank) };
  checkCount(next, rank, cursor);
  return advanced(next, cursor);
}

/** End a column at the cursor, or take a card out of a pile. @param {Entry} entry */
export function skip(entry) {
  const { cards, cursor } = entry;
  const isDraw = !entry.isOrdered && cursor >= STOCK && cursor < GONE;
  if (cursor === WASTE || cursor === END || isDraw) return entry;
  if (cursor < WASTE)
    return advanced({ ...entry, isUnderWay: true, cards: cards.with(cursor, NO_CARD) }, cursor);
  const end = cursor < GONE ? GONE : END;
  return advanced({ ...entry, cards: cards.toSpliced(end, 0, "").toSpliced(cursor, 1) }, cursor);
}

/** Empty the cursor's place or, if it is empty, the one before. @param {Entry} entry @returns {Entry} */
export function erase(entry) {
  const { cards, cursor } = entry;
  const place = cards[cursor] ? cursor : (placesOf(entry).all.findLast((one) => one < cursor) ?? 0);
  return { ...entry, cards: cards.with(place, ""), cursor: place };
}

/** @param {Entry} entry @param {Partial<Pick<Entry, "isOrdered" | "isUnderWay">>} options */
export function choose(entry, options) {
  const next = { ...entry, ...options };
  const cards = entry.cards.map((card) => (card === NO_CARD && !next.isUnderWay ? "" : card));
  return advanced({ ...next, cards });
}

/** The deal's link. Fails with the places to look at unless it is whole. @param {Entry} entry */
export function finish(entry) {
  const { needed } = placesOf(entry);
  const places = needed.filter((place) => !entry.cards[place]);
  require(!places.length, "cards_missing", { places });
  // Places that come back into use bring their cards with them.
  for (const rank of RANKS) checkCount(entry, rank);

  /** @param {(place: number) => boolean} isWanted */
  const pile = (isWanted) => ranksIn(entry, needed.filter(isWanted));
  const columns = range(0, WIDTH).map((column) =>
    pile((at) => at < WASTE && at % WIDTH === column),
  );
  require(columns.flat().length, "board_cleared");
  const unstocked = pile((at) => at < STOCK || at >= GONE);
  const stock = entry.isOrdered ? stockIn(entry) : restOfDeck(unstocked);
  const start = { columns, waste: entry.cards[WASTE], stock, rules: entry.rules };
  return queryOf({ start, isFaceDown: !entry.isOrdered });
}
