// What the table plays: a session. A saved game is one, as are a league's hole and one's own deal.

/** @import {ReasonedHint} from "../../club/coach/advice.js" */
/** @import {Hole} from "../../club/play/hole.js" */
/** @import {GameView} from "../../club/views.js" */

/**
 * A session calls its device's `show` when it has changed, until another takes its seat.
 * @typedef {object} Session
 * @property {string} address What a reload comes back to.
 * @property {() => Game} view
 * @property {() => Hole} [hole] To review once it is over. A sealed hole has none.
 * @property {(action: string) => void} act Fails with the reason if it is not allowed.
 * @property {() => Promise<unknown>} catchUp Hear of moves that were made elsewhere.
 *
 * @typedef {object} State
 * @property {("undo" | "hint" | "review")[]} offers Besides moving and resigning.
 * @property {ReasonedHint | null} hint
 * @property {number} [restarted] How many moves a restart took back, until the game moves on.
 * @property {"hint" | "draw" | "slow" | "paused" | null} waits For the engine, or for a server.
 * @property {{id: string, name: string}} [league]
 * @property {{isFaceDown: boolean}} [own] Of the player's own deal, whose `id` is its link.
 *
 * @typedef {Pick<GameView, (typeof IN_SIGHT)[number]>} InSight
 * @typedef {InSight & Partial<GameView> & State} Game
 * @typedef {"parted" | "hole_ended" | "hole_elsewhere" | "no_league" | "helped"} Notice
 */

/** What anyone at the table can see, and so all that a session must show. */
// biome-ignore format: a list
const IN_SIGHT = /** @type {const} */ ([
  "id", "kind", "rules", "decks", "scoring", "status", "is_open", "begun", "version",
  "columns", "waste", "pile", "stock", "unseen", "playable", "takes",
  "moves", "last_action", "score", "tally", "run", "longest_run",
]);

/** @param {GameView} view */
export const inSight = (view) =>
  /** @type {InSight} */ (Object.fromEntries(IN_SIGHT.map((field) => [field, view[field]])));
