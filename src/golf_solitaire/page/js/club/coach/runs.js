// The runs that a position offers. They need no sight of the stock.

/** @import {Position} from "../../game/position.js" */
import { DRAW, keyOf, legalMoves, play } from "../../game/position.js";

/** @param {Position} position */
export const playsOf = (position) => legalMoves(position).filter((move) => move !== DRAW);

/** The card that a play would take. @param {Position} position @param {string} move */
export const cardOf = ({ columns }, move) => columns[Number(move) - 1].at(-1) ?? "";

/** Every place where a run from here can stop, the nearest first: here. @param {Position} start */
export function stopsFrom(start) {
  const stops = new Map([[keyOf(start), { moves: /** @type {string[]} */ ([]), end: start }]]);
  for (const { moves, end } of stops.values())
    for (const move of playsOf(end)) {
      const next = play(end, move);
      if (!stops.has(keyOf(next))) stops.set(keyOf(next), { moves: [...moves, move], end: next });
    }
  return [...stops.values()];
}

/** The longest run that begins with a move. A draw begins none. @param {Position} position @param {string} move */
export function longestAfter(position, move) {
  return move === DRAW ? [] : [move, ...(stopsFrom(play(position, move)).at(-1)?.moves ?? [])];
}

/** A line's plays up to its first draw. @param {string[]} line */
export const firstRun = (line) => line.slice(0, [...line, DRAW].indexOf(DRAW));
