// Decides when the device syncs: soon after a change, one exchange at a time, with retries.

/** @import {Clock} from "./clock.js" */
/** @import {Profile} from "./profile/profile.js" */
/** @import {Server} from "./server.js" */
import { GolfError } from "../game/errors.js";
import { Pending } from "./pending.js";
import { Sync } from "./profile/sync.js";
import { TIMEOUT_MS } from "./server.js";

// Under `golf play` the server's copy is the durable one, so it is sent each move almost at once.
const AFTER_A_CHANGE_MS = { none: 0, local: 300, hosted: 29_000 };
const LAST_RETRY_MS = { none: 0, local: 2000, hosted: 25_000 };
const FIRST_RETRY_MS = 2000;

export class ScheduledSync extends Sync {
  /** Whether the server has sent a game that this device lacked. */
  hasBroughtGames = false;
  pending = new Pending();
  /** True if the browser refuses the server's cookie. Each further sync would create another player. */
  #lacksCookie = false;
  /** @type {Promise<boolean> | null} */
  #syncing = null;
  #failures = 0;
  /** @type {{at: number, cancel: () => void} | null} */
  #scheduled = null;
  #kind;
  #clock;

  /** @param {Profile} profile @param {Server} server @param {Clock} clock */
  constructor(profile, server, clock) {
    super(profile, async (body) => {
      // The timeout grows with each failure, so that a slow network gets through in the end.
      const timeout = TIMEOUT_MS * Math.min(1 + this.#failures, 6);
      const answer = await server.request("POST", "sync", body, timeout);
      for (const { games } of answer.families)
        this.hasBroughtGames ||= !profile.saved.games.has(games[0]?.id);
      return answer;
    });
    this.#kind = server.kind;
    this.#clock = clock;
    profile.on("change", (cause) => cause === "own" && profile.unsent.size && this.soon());
  }

  /** If false, this device has the only copy of the player's games. */
  get isPossible() {
    return this.#kind !== "none" && !this.#lacksCookie;
  }

  get isFailing() {
    return this.#failures > 0;
  }

  /** Whether a sync is scheduled, other than the retry of one that failed. */
  get isDue() {
    return this.isPossible && this.#scheduled !== null && !this.isFailing;
  }

  /** Returns whether the server now has everything. Being offline is no error: it retries later. */
  async now() {
    while (this.#syncing) await this.#syncing;
    return this.isPossible && this.#start();
  }

  /** Sync, but stop waiting after a timeout. The sync itself goes on. @param {number} milliseconds */
  within(milliseconds) {
    return new Promise((resolve, reject) => {
      const cancel = this.#clock.after(milliseconds, () => resolve(false));
      this.now().then(resolve, reject).finally(cancel);
    });
  }

  /** Schedule a sync, unless one is due sooner. */
  soon(milliseconds = Infinity) {
    const wait = Math.min(milliseconds, AFTER_A_CHANGE_MS[this.#kind]);
    const at = this.#clock.now() + wait;
    if (this.#kind === "none" || at >= (this.#scheduled?.at ?? Infinity)) return;
    this.#scheduled?.cancel();
    this.#scheduled = { at, cancel: this.#clock.after(wait, () => this.now()) };
  }

  /** Start a scheduled sync without queueing it, because a hidden page may be closed at any time. */
  flush() {
    if (this.#scheduled && this.isPossible) void this.#start();
  }

  #start() {
    this.#scheduled?.cancel();
    this.#scheduled = null;
    this.#syncing = this.pending.track(this.#attempt()).finally(() => {
      this.#syncing = null;
    });
    return this.#syncing;
  }

  async #attempt() {
    try {
      await this.exchange();
      this.#failures = 0;
      return true;
    } catch (error) {
      if (!(error instanceof GolfError)) throw error;
      this.#lacksCookie = error.code === "no_cookie";
      const longest = Math.min(FIRST_RETRY_MS * 2 ** this.#failures++, LAST_RETRY_MS[this.#kind]);
      // The jitter keeps all devices from retrying at once when a server comes back.
      this.emit("failed");
      this.soon(longest * (0.5 + Math.random() / 2));
      return false;
    }
  }
}
