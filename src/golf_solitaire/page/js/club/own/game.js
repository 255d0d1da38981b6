// A game of the player's own deal. It counts for nothing, so it keeps a line of moves and no log.
// A draw names the rank that turned up, as "dK": that is all that is known of a face-down stock.

import { ignoreRefusal, require } from "../../game/errors.js";
import { DRAW, isMove } from "../../game/position.js";
import { Hole } from "../play/hole.js";
import { dealIn, queryOf } from "./deal.js";

/**
 * @typedef {object} OwnGame
 * @property {string} id Its deal's link.
 * @property {number | null} best The solver's score, if the stock's order was entered.
 * @property {string[]} line The moves that were made, then those that can be redone.
 * @property {number} made
 * @property {string | null} last_action
 * @property {number} [restarted] How many moves its last restart took back.
 * @property {string[]} [before_correction] The moves before a correction dropped some of them. They
 *   are kept until the next action, so that a second correction can bring them back.
 */

const MOVE = /^([1-7]|d[A2-9TJQK])$/;

/** @param {string} action */
const isDraw = (action) => action[0] === DRAW;

/** @param {string} id @param {number | null} best @returns {OwnGame} */
export const newGame = (id, best) => ({ id, best, line: [], made: 0, last_action: null });

/** Its stock begins with the cards that have turned up. @param {OwnGame} game */
export function holeOf({ id, line, made, last_action }) {
  const { start } = dealIn(id);
  const [turned, rest] = [line.flatMap((move) => move[1] ?? []), [...start.stock]];
  for (const rank of turned) rest.splice(rest.indexOf(rank), 1);
  const moves = line.map(([move]) => move);
  const hole = new Hole({ ...start, stock: [...turned, ...rest] }, moves.slice(0, made));
  hole.undone = moves.slice(made).reverse();
  hole.resigned = last_action === "resign";
  return hole;
}

/** The ranks that the next draw may turn up. @param {OwnGame} game */
export function mayTurnUp(game) {
  const { stock } = holeOf(game).position;
  return [...new Set(dealIn(game.id).isFaceDown ? stock : stock.slice(0, 1))];
}

/**
 * Whether the solver's word on the deal owes nothing to cards that were never turned. After a win
 * it does not, since a better score takes fewer draws.
 * @param {OwnGame} game
 */
export const hasHindsight = (game) => holeOf(game).status === "won" || mayTurnUp(game).length < 2;

/** The game after an action, if that is allowed. @param {OwnGame} game @param {string} action @returns {OwnGame} */
export function act(game, action) {
  const [hole, { id, best, line, made }] = [holeOf(game), game];
  const last_action = isDraw(action) ? DRAW : action;
  hole.apply(last_action);
  const next = { id, best, line, made: hole.moves.length, last_action };
  if (action === "restart") return { ...next, restarted: made };
  if (!isMove(last_action)) return next;

  const possible = mayTurnUp(game);
  require(action !== DRAW || possible.length === 1, "which_card");
  const move = action === DRAW ? DRAW + possible[0] : action;
  const rank = move.slice(1);
  require(!isDraw(move) || possible.includes(rank), "not_in_stock", { rank });
  return line[made] === move ? next : { ...next, line: [...line.slice(0, made), move] };
}

/** Open again, even if it was over. @param {OwnGame} game @param {number} made @returns {OwnGame} */
export const rewound = (game, made) => ({ ...game, made, last_action: null });

/**
 * A game of corrected cards, with those of another game's moves that still fit.
 * @param {OwnGame} game @param {OwnGame} wrong @param {string[]} drawn the corrected rank of each draw
 * @returns {OwnGame}
 */
export function withMovesOf(game, wrong, drawn) {
  const ranks = [...drawn];
  const meant = movesMeant(wrong).map((move) =>
    isDraw(move) ? DRAW + (ranks.shift() ?? "") : move,
  );
  // Once a play is dropped, a later play from its column would take a different card.
  const blocked = new Set();
  for (const move of meant) {
    try {
      if (!blocked.has(move)) game = act(game, move);
    } catch (error) {
      ignoreRefusal(error);
      if (!isDraw(move)) blocked.add(move);
    }
  }
  return game.made < meant.length ? { ...game, before_correction: meant } : game;
}

/** The moves that a correction starts from. @param {OwnGame} game */
export const movesMeant = ({ before_correction, line, made }) =>
  before_correction ?? line.slice(0, made);

/** The ranks that those moves drew. @param {OwnGame} game */
export const ranksDrawn = (game) => movesMeant(game).flatMap((move) => move[1] ?? []);

/** Whether an item from a file or a server is a game. An illegal move throws. @param {any} item */
export function isOwnGame(item) {
  const { id, best, line, made, last_action, restarted = 0, before_correction = [] } = item;
  const isLine = (/** @type {any} */ moves) =>
    Array.isArray(moves) && moves.every((move) => MOVE.test(move) && typeof move === "string");
  const isWellFormed =
    [line, before_correction].every(isLine) &&
    [best ?? 0, made, restarted].every(Number.isInteger) &&
    typeof (last_action ?? "") === "string";
  if (!isWellFormed || made < 0 || made > line.length) return false;
  return queryOf(dealIn(id)) === id && line.reduce(act, newGame(id, best));
}
