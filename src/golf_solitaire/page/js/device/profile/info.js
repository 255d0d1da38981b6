// Whose profile it is, and what their server said last.

import { chance } from "../chance.js";

/** @typedef {ReturnType<typeof blankInfo>} ProfileInfo */

export const blankInfo = () => ({
  name: chance.id(),
  site: /** @type {string | null} */ (null),
  player: /** @type {string | null} */ (null),
  /** The server stopped knowing this device, which cut it off from the player's others. */
  was_forgotten: false,
  /** Who it was before that. Its games join them again once it proves to be theirs. */
  former_players: /** @type {string[]} */ ([]),
  cursor: 0,
  /** When the last answered request was sent, and when an exchange last came to its end. */
  heard_at: 0,
  synced_at: /** @type {number | null} */ (null),
  /** A hash of the drills that the server has, and its own mark for them. */
  drills_synced: "",
  drills_mark: 0,
  has_recovery_code: false,
  exact_reviews: false,
  /** The last few games whose exact review was asked of the server. */
  exact_asked: /** @type {string[]} */ ([]),
  /** Whether the player has been told that this device has the only copy. */
  was_warned: false,
  /** The name that the player last gave to friends. */
  nickname: "",
  challenges: /** @type {import("../challenges.js").ChallengeRecord[]} */ ([]),
  /** Games of the player's own deals, the latest first, and the deal that is being entered. */
  own_games: /** @type {import("../../club/own/game.js").OwnGame[]} */ ([]),
  own_entry: /** @type {import("../../club/own/entry.js").Entry | null} */ (null),
  /** League holes with moves that the server lacks, by address. */
  unsent_holes: /** @type {Record<string, import("../sessions/sealed.js").Hole>} */ ({}),
});
