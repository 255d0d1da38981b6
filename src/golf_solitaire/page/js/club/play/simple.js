// The simple player, who always takes the longest run. The twin of engine/simple.py, for one deck.

/** @import {Position} from "../../game/position.js" */
import { along, DRAW, legalMoves, play } from "../../game/position.js";

/** What a card adds to the worth of a run: more than the heights of any run can add up to. */
const CARD_WORTH = 1000;

/**
 * Of equally long runs, the one taken from the tallest columns, then the leftmost.
 * @param {Position} position @returns {{moves: string[], worth: number}}
 */
function longestRun(position) {
  let best = { moves: /** @type {string[]} */ ([]), worth: 0 };
  for (const move of legalMoves(position).filter((move) => move !== DRAW)) {
    const rest = longestRun(play(position, move));
    const worth = rest.worth + CARD_WORTH + position.columns[Number(move) - 1].length;
    if (worth > best.worth) best = { moves: [move, ...rest.moves], worth };
  }
  return best;
}

/** Its moves to the end of the game. @param {Position} position @returns {string[]} */
export function simpleLine(position) {
  const { moves } = longestRun(position);
  const end = along(position, moves)[moves.length];
  return legalMoves(end).length ? [...moves, DRAW, ...simpleLine(play(end, DRAW))] : moves;
}
