// A deal from elsewhere, and its link. Its cards are ranks alone, and it may be a game under way.

/** @import {Position} from "../../game/position.js" */
import { LAYOUTS, RANKS, RULES } from "../../facts.js";
import { require } from "../../game/errors.js";
import { sorted, sum } from "../builtins.js";

/** A stock that is face down has its cards in an order of no meaning. @typedef {{start: Position, isFaceDown: boolean}} Deal */

export const OF_EACH_RANK = 4;

/** @param {string[]} ranks @param {string} rank */
export const countOf = (ranks, rank) => sum(ranks, (one) => one === rank);

/** What a deck has besides these. @param {string[]} ranks */
export const restOfDeck = (ranks) =>
  RANKS.flatMap((rank) => Array(Math.max(0, OF_EACH_RANK - countOf(ranks, rank))).fill(rank));

/** @param {Position} position */
export const cardsOf = ({ columns, waste, stock }) => [...columns.flat(), waste, ...stock];

/**
 * Names a deal, as `golf play FILE` does. The rules come last, so that a cut link lacks them.
 * Suits are left out, so a numbered deal has the link of its ranks.
 * @param {Deal} deal
 */
export function queryOf({ start: { columns, waste, stock, rules }, isFaceDown }) {
  const ranks = (/** @type {string[]} */ cards) => cards.map(([rank]) => rank).join("");
  const listed = isFaceDown ? sorted(stock, ([rank]) => RANKS.indexOf(rank)) : stock;
  const board = [columns.map(ranks).join("-"), waste[0], ranks(listed)].join(".");
  return `?board=${board}${isFaceDown ? "&hidden=1" : ""}&rules=${rules}`;
}

/** Fails with the cause unless one deck can lie so. @param {string} query @returns {Deal} */
export function dealIn(query) {
  const link = new URLSearchParams(query);
  const [board, hidden] = [link.get("board") ?? "", link.get("hidden") ?? "0"];
  require(link.get("rules") && board.split(".").length > 2 && hidden, "board_cut");
  const rules = RULES.find((one) => one === link.get("rules"));
  require(rules, "board_rules", { given: link.get("rules")?.slice(0, 20) });
  const sign = [...board].find((one) => ![...RANKS, ".", "-"].includes(one));
  require(!sign, "board_sign", { sign });

  const [dealt, waste, stock, extra] = board.split(".");
  const [columns, layout] = [dealt.split("-").map((column) => [...column]), LAYOUTS[0]];
  const fits =
    columns.length === layout.columns &&
    columns.every((column) => column.length <= layout.height) &&
    RANKS.includes(waste) &&
    !stock.includes("-") &&
    stock.length <= layout.stock;
  require(fits && extra === undefined, "board_shape");
  require(hidden === "0" || hidden === "1", "bad_link");
  require(columns.flat().length, "board_cleared");

  const start = { columns, waste, stock: [...stock], rules };
  const over = RANKS.filter((rank) => countOf(cardsOf(start), rank) > OF_EACH_RANK);
  require(!over.length, "board_ranks", { ranks: over });
  return { start, isFaceDown: hidden === "1" };
}
