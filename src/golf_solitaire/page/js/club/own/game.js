// A game of the player's own deal. It counts for nothing, so it keeps a line of moves and no log.
// A draw names the rank that turned up, as "dK": that is all that is known of a face-down stock.

/** @import {SavedGames} from "../history/saved.js" */
import { ignoreRefusal, require } from "../../game/errors.js";
import { DRAW, isMove } from "../../game/position.js";
import { reviewWouldHelp } from "../commands.js";
import { holeOf as savedHoleOf } from "../play/game.js";
import { Hole } from "../play/hole.js";
import { dealIn, queryOf } from "./deal.js";

/**
 * @typedef {object} OwnGame
 * @property {string} query Its deal's link.
 * @property {number | null} best The solver's score, if the stock's order was entered.
 * @property {string[]} line The moves that were made, then those that can be redone.
 * @property {number} made
 * @property {string | null} last_action
 * @property {number} [restarted] How many moves its last restart took back.
 */

/** @param {string} query @param {number | null} best @returns {OwnGame} */
export const newGame = (query, best) => ({ query, best, line: [], made: 0, last_action: null });

/** Its stock begins with the cards that have turned up. @param {OwnGame} game */
export function holeOf({ query, line, made, last_action }) {
  const { start } = dealIn(query);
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
  return [...new Set(dealIn(game.query).isFaceDown ? stock : stock.slice(0, 1))];
}

/**
 * Whether the solver's word on the deal owes nothing to cards that were never turned. After a win
 * it does not, since a better score takes fewer draws.
 * @param {OwnGame} game
 */
export const hasHindsight = (game) => holeOf(game).status === "won" || mayTurnUp(game).length < 2;

/** The game after an action, if that is allowed. @param {OwnGame} game @param {string} action @returns {OwnGame} */
export function act(game, action) {
  const [hole, { line, made }] = [holeOf(game), game];
  const isDraw = action[0] === DRAW;
  hole.apply(isDraw ? DRAW : action);
  const next = { ...game, made: hole.moves.length, last_action: isDraw ? DRAW : action };
  if (action === "restart") return { ...next, restarted: made };
  if (!isDraw && !isMove(action)) return next;

  const possible = mayTurnUp(game);
  require(action !== DRAW || possible.length === 1, "which_card");
  const move = action === DRAW ? DRAW + possible[0] : action;
  require(!isDraw || possible.includes(move.slice(1)), "not_in_stock", { rank: move.slice(1) });
  return line[made] === move ? next : { ...next, line: [...line.slice(0, made), move] };
}

/** Open again, even if it was over. @param {OwnGame} game @param {number} made @returns {OwnGame} */
export const rewound = (game, made) => ({ ...game, made, last_action: null });

/** With as many of another game's moves as its cards allow. @param {OwnGame} game @param {OwnGame} other */
export function withMovesOf(game, { line, made }) {
  try {
    for (const move of line.slice(0, made)) game = act(game, move);
  } catch (error) {
    ignoreRefusal(error);
  }
  return game;
}

/** The saved games in play that have lain like this deal, which advice on it helps. @param {SavedGames} saved @param {OwnGame} game */
export function gamesHelpedBy(saved, { query }) {
  const { start } = dealIn(query);
  /** @param {typeof start} position */
  const looks = (position) =>
    queryOf({ start: { ...position, rules: start.rules }, isFaceDown: true });
  return saved
    .openGames()
    .map(({ id }) => saved.game(id))
    .filter((game) => reviewWouldHelp(game))
    .filter((game) => savedHoleOf(game).positions.map(looks).includes(looks(start)));
}
