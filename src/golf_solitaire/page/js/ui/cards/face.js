// A card's face. Golf is played on rank, so the rank is large and sits in the strip that shows.

import { h, svg } from "../dom.js";
import { rankSign } from "../names.js";

// Pips as [x, y], where 0 to 2 runs across the card's body and 0 to 6 down it.
const sides = (/** @type {number[]} */ ...rows) =>
  rows.flatMap((y) => [
    [0, y],
    [2, y],
  ]);
const middle = (/** @type {number[]} */ ...rows) => rows.map((y) => [1, y]);

/** @type {Record<string, number[][]>} */
const PIPS = {
  2: middle(0.5, 5.5),
  3: middle(0, 3, 6),
  4: sides(0.5, 5.5),
  5: [...sides(0.5, 5.5), ...middle(3)],
  6: sides(0, 3, 6),
  7: [...sides(0, 3, 6), ...middle(1.5)],
  8: [...sides(0, 3, 6), ...middle(1.5, 4.5)],
  9: [...sides(0, 2, 4, 6), ...middle(3)],
  T: [...sides(0, 2, 4, 6), ...middle(1, 5)],
};

/** @param {string} card or a bare rank, which has golf balls for pips */
export function face(card) {
  const [rank, suit = "none"] = card;
  const href = `#suit-${suit}`;
  /** @param {string} href @param {number} x @param {number} y @param {number} size */
  const centred = (href, x, y, size) =>
    svg("use", { href, x: x - size / 2, y: y - size / 2, width: size, height: size });
  /** @param {string} look @param {SVGElement[]} parts */
  const body = (look, parts) =>
    svg("svg", { class: `body ${look}`, viewBox: "0 0 100 100" }, parts);
  const emblem = "JQK".includes(rank)
    ? centred(`#court-${rank}`, 50, 50, 76)
    : centred(href, 50, 50, 54);
  const pips = PIPS[rank]?.map(([x, y]) => centred(href, 26 + x * 24, 17 + y * 11, 19));
  return h(
    "div",
    { class: `face suit-${suit}` },
    h("span", { class: `rank rank-${rank}` }, rankSign(card)),
    svg("svg", { class: "suit" }, svg("use", { href })),
    // Two pictures, since a browser styles and lays out even the hidden parts of one.
    body(pips ? "one-pip" : "", [emblem]),
    pips && body("pips", pips),
  );
}
