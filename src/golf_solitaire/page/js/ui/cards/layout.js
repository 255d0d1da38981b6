// Where the columns, the waste and the stock go in a board of a given size.
// Lengths without a unit are in card widths.

export const CARD_HEIGHT = 1.42;
const GAP = 0.08;
const LARGE_PX = 84;
// How much of a covered card must show, as a strip in a column and an edge in the waste.
const SMALL = { strip: 0.54, edge: 0.5, looseStrip: 0.74 };
const LARGE = { strip: 0.35, edge: 0.36, looseStrip: 0.7 };
// Longer cards, for a board that is much taller than its columns need. board.css draws them.
const LONG = { height: 1.76, looseStrip: 1.45, spare: 1.8 };

/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {object} Layout
 * @property {number} card A column card's width in pixels.
 * @property {boolean} large Whether cards have room for pips.
 * @property {number} tall A column card's height.
 * @property {Point} origin The first card of the first column.
 * @property {number} pitch From one column to the next.
 * @property {number} step From one card to the next in a column.
 * @property {number} reach How far down a column takes taps.
 * @property {number} scale Of the waste and stock cards against the others.
 * @property {Point} waste Its top card; the ones before it fan out to the left.
 * @property {number} fan How many earlier cards of a run can show.
 * @property {number} fanStep
 * @property {Point} stock
 */

/**
 * @param {number} width @param {number} height @param {number} columns @param {number} depth
 * @param {boolean} leftHanded @returns {Layout}
 */
export function layOut(width, height, columns, depth, leftHanded) {
  const across = columns + (columns - 1) * GAP;
  /** The widest card for which the columns fit with this much room beside and below them. */
  const fit = (/** @type {number} */ beside, /** @type {number} */ below) => {
    const widest = (/** @type {number} */ strip) =>
      Math.min(width / (across + beside), height / (CARD_HEIGHT + (depth - 1) * strip + below));
    const large = widest(LARGE.strip);
    return Math.floor(large >= LARGE_PX ? large : Math.min(widest(SMALL.strip), LARGE_PX - 1));
  };
  const [above, beside] = [fit(0, CARD_HEIGHT + 0.3), Math.min(fit(2.3, 0), height / 3)];
  const sideways = above < LARGE_PX && beside > above * 0.95;
  const card = Math.max(1, Math.floor(sideways ? beside : above));
  const large = card >= LARGE_PX;
  const { strip, edge, looseStrip } = large ? LARGE : SMALL;
  const cardHeight = card * CARD_HEIGHT;
  const shared = { card, large, pitch: card * (1 + GAP) };

  if (sideways) {
    const scale = Math.min((width / card - across - 0.3) / 2, height / cardHeight / 2.1, 1.4);
    const piles = card * scale * 2;
    const margin = (width - card * across - piles) / 3;
    const pilesX = leftHanded ? margin / 2 : width - piles - margin / 2;
    return {
      ...shared,
      tall: cardHeight,
      origin: { x: leftHanded ? piles + margin * 2 : margin, y: 0 },
      step: Math.min((height - cardHeight) / (depth - 1), card * looseStrip),
      reach: height,
      scale,
      waste: { x: pilesX + piles / 2, y: 0 },
      fan: 2,
      fanStep: card * scale * SMALL.edge,
      stock: { x: pilesX + (leftHanded ? 0 : piles / 2), y: height - cardHeight * scale },
    };
  }

  // Most spare height goes to the columns, as longer cards that overlap less. The piles get a little.
  const spare = height / card - CARD_HEIGHT * 2 - (depth - 1) * strip - 0.3;
  const long = !large && spare >= LONG.spare;
  const scale = Math.min(1 + spare * (large ? 0.3 : 0.08), width / card / 4.4, large ? 1.25 : 1.5);
  const [pile, pileHeight] = [card * scale, cardHeight * scale];
  const tall = long ? card * LONG.height : cardHeight;
  const room = height - pileHeight - tall - card * (0.3 + spare * 0.1);
  const step = Math.min(room / (depth - 1), card * (long ? LONG.looseStrip : looseStrip));
  const air = height - pileHeight - tall - step * (depth - 1);
  const [top, pilesY] = [Math.min(air * 0.2, card * 0.7), height - pileHeight - air * 0.1];
  const [fan, fanStep] = [3, pile * edge];
  const centre = (width - pile) / 2;
  const offset = Math.min(pile * 1.6, centre - card * 0.25);
  const leftHandedWaste = centre - offset + pile * 1.25 + fan * fanStep;
  return {
    ...shared,
    tall,
    origin: { x: (width - card * across) / 2, y: top },
    step,
    reach: pilesY - top - card * 0.2,
    scale,
    waste: { x: leftHanded ? leftHandedWaste : centre, y: pilesY },
    fan,
    fanStep,
    stock: { x: leftHanded ? centre - offset : centre + offset, y: pilesY },
  };
}
