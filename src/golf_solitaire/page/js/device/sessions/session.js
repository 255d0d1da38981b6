// A session is what the table plays: a saved game, a league's hole, or a deal that the player entered.

/** @import {ReasonedHint} from "../../club/coach/advice.js" */
/** @import {Hole} from "../../club/play/hole.js" */
/** @import {GameView} from "../../club/views.js" */

/**
 * A session calls its device's `show` whenever it changes, until another session replaces it.
 * @typedef {object} Session
 * @property {string} address Names the game, so that a reload can return to it.
 * @property {() => Game} view
 * @property {() => Hole} [hole] The hole to review once it is over. A league's session has none.
 * @property {(action: string) => void} act Fails with the reason if it is not allowed.
 * @property {() => Promise<unknown>} catchUp Fetch moves that were made in another tab or on another device.
 *
 * @typedef {object} State
 * @property {("undo" | "hint" | "review")[]} offers The actions allowed besides moving and resigning.
 * @property {ReasonedHint | null} hint
 * @property {number} [restarted] How many moves a restart took back, until the game moves on.
 * @property {"hint" | "draw" | "slow" | "paused" | null} waits What the session awaits from the engine or the server.
 * @property {{id: string, name: string}} [league]
 * @property {{isFaceDown: boolean}} [own] Set for the player's own deal, whose `id` is its link.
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
