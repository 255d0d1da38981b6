// Whose profile it is, and the state of its sync. What the player makes is in `SavedGames` instead.

import { chance } from "../chance.js";

/** @typedef {ReturnType<typeof blankInfo>} ProfileInfo */

/** The state of a sync that has not yet read anything from the server. */
export const NOTHING_READ = {
  cursor: 0,
  /** A hash of the drills as the server has them, and the server's checksum of them. */
  drills_synced: "",
  drills_mark: 0,
  /** A hash of each other list as the server has it, and the server's version of them all. */
  lists_synced: /** @type {Record<string, string>} */ ({}),
  lists_version: 0,
};

export const blankInfo = () => ({
  name: chance.id(),
  site: /** @type {string | null} */ (null),
  player: /** @type {string | null} */ (null),
  /** True if this device was joined to others, until an erasure or a lost cookie parted them. */
  was_forgotten: false,
  /** The players that it was before it lost its cookie. A code of one of them keeps this profile. */
  former_players: /** @type {string[]} */ ([]),
  /** Where the player's data was erased, until they have dismissed the notice of it. */
  was_erased: /** @type {"here" | "elsewhere" | null} */ (null),
  ...NOTHING_READ,
  /** When the last request that got an answer was sent. */
  heard_at: 0,
  /** When a sync last ran to its end. */
  synced_at: /** @type {number | null} */ (null),
  has_recovery_code: false,
  exact_reviews: false,
  /** The last few games whose exact review was requested from the server. */
  exact_asked: /** @type {string[]} */ ([]),
  /** Whether the player has been told that this device has the only copy. */
  was_warned: false,
  /** League holes with moves that the server lacks, by address. */
  unsent_holes: /** @type {Record<string, import("../sessions/sealed.js").Hole>} */ ({}),
});
