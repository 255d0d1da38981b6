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
  2: middle(0.7, 5.3),
  3: middle(0, 3, 6),
  4: sides(0.5, 5.5),
  5: [...sides(0.5, 5.5), ...middle(3)],
  6: sides(0, 3, 6),
  7: [...sides(0, 3, 6), ...middle(1.5)],
  8: [...sides(0, 3, 6), ...middle(1.5, 4.5)],
  9: [...sides(0, 2, 4, 6), ...middle(3)],
  T: [...sides(0, 2, 4, 6), ...middle(1, 5)],
};

/** @param {string} card or a bare rank */
export function face(card) {
  const [rank, suit] = card;
  const href = suit && `#suit-${suit}`;
  return h(
    "div",
    { class: suit ? `face suit-${suit}` : "face", translate: "no" },
    h("span", { class: `rank rank-${rank}` }, rankSign(card)),
    href && svg("svg", { class: "suit" }, svg("use", { href })),
    pictures(rank, href),
  );
}

/** For a small card and for a large one, where they differ. @param {string} rank @param {string} [href] of its suit */
function pictures(rank, href) {
  /** @param {string} look @param {SVGElement[]} parts */
  const body = (look, ...parts) =>
    svg("svg", { class: `body ${look}`, viewBox: "0 0 100 100" }, parts);
  if ("JQK".includes(rank)) return body("court", svg("use", { href: `#court-${rank}` }));
  if (!href) return body("numeral", svg("text", { x: 50, y: 76 }, rankSign(rank)));

  /** Those of the lower half stand on their heads. @param {number} x @param {number} y @param {number} size */
  const pip = (x, y, size) => {
    const transform = `translate(${x} ${y}) scale(${size / 100} ${(y > 51 ? -size : size) / 100})`;
    return svg("use", { href, x: -50, y: -50, width: 100, height: 100, transform });
  };
  const places = PIPS[rank];
  if (!places) return body("", pip(50, 50, 60));
  const size = places.length > 8 ? 18 : places.length > 5 ? 21 : 24;
  const pips = places.map(([x, y]) => pip(25 + x * 25, 13 + y * 12.3, size));
  // Two pictures, since a browser styles and lays out even the hidden parts of one.
  return [body("one-pip", pip(50, 50, 60)), body("pips", ...pips)];
}
