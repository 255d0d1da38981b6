// Positions, which are never changed. A move is a column number from "1", or "d" to draw.

import { TAKES } from "../facts.js";
/** @import {Rules} from "../facts.js" */
import { GolfError, require } from "./errors.js";

/**
 * A column's last card is the playable one, and the stock's first card is drawn first.
 * @typedef {{columns: string[][], waste: string, stock: string[], rules: Rules}} Position
 */

export const DRAW = "d";

/** @param {string} action */
export const isMove = (action) => action.length === 1 && "123456789d".includes(action);

/** @param {string} moves such as "5 d 2" */
export const split = (moves) => (moves ? moves.split(" ") : []);

/** @param {Position} position */
export const cardsLeft = ({ columns }) => columns.reduce((sum, column) => sum + column.length, 0);

/** Cards left in the columns; after a clear, minus the cards left in the stock. */
export const score = (/** @type {Position} */ at) => cardsLeft(at) || 0 - at.stock.length;

/** @param {Position} position */
export const isWon = ({ columns }) => columns.every((column) => !column.length);

/** @param {Position} position */
export const isOver = (position) => !legalMoves(position).length;

/** The columns that can be played, from the left, then the draw. @param {Position} position */
export function legalMoves(position) {
  if (isWon(position)) return [];
  const plays = position.columns.flatMap((column, index) =>
    column.length && fits(position, column) ? [String(index + 1)] : [],
  );
  return position.stock.length ? [...plays, DRAW] : plays;
}

/** @param {Position} position @param {string} move @returns {Position} */
export function play(position, move) {
  const { columns, waste, stock, rules } = position;
  require(!isWon(position), "cleared");
  if (move === DRAW) {
    require(stock.length, "stock_empty");
    return { columns, waste: stock[0], stock: stock.slice(1), rules };
  }
  const index = Number(move) - 1;
  const column = columns[index];
  if (!isMove(move) || !column) throw new GolfError("not_a_move", { move });
  if (!column.length) throw new GolfError("column_empty", { column: index + 1 });
  if (!fits(position, column)) {
    throw new GolfError("does_not_fit", { top: waste[0], takes: [...TAKES[rules][waste[0]]] });
  }
  const remaining = columns.with(index, column.slice(0, -1));
  return { columns: remaining, waste: column[column.length - 1], stock, rules };
}

/** The position before each move, and after the last. @param {Position} start @param {string[]} moves */
export function along(start, moves) {
  const positions = [start];
  for (const move of moves) positions.push(play(positions[positions.length - 1], move));
  return positions;
}

/** Tells apart the positions of one deal. @param {Position} position */
export const keyOf = ({ columns, waste, stock }) =>
  `${columns.map((column) => column.length).join("")} ${waste} ${stock.length}`;

/** @param {Position} position @param {string[]} column */
const fits = ({ waste, rules }, column) =>
  TAKES[rules][waste[0]].includes(column[column.length - 1][0]);
