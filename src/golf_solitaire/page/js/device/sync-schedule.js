// When the device syncs: soon after a change, one exchange at a time, and again if it failed.

/** @import {Profile} from "./profile/profile.js" */
/** @import {Server} from "./server.js" */
import { GolfError } from "../game/errors.js";
import { Sync } from "./profile/sync.js";
import { PATIENCE_MS } from "./server.js";
import { isSettled } from "./welcome.js";

// `golf play` keeps the durable copy, so it hears of a move at once.
const AFTER_A_CHANGE_MS = { none: 0, local: 300, hosted: 29_000 };
const LAST_RETRY_MS = { none: 0, local: 2000, hosted: 25_000 };
const FIRST_RETRY_MS = 2000;

export class ScheduledSync extends Sync {
  /** Whether the server has sent a game that this device lacked. */
  hasBroughtGames = false;
  /** As in a frame, in some browsers. Each further try would make the server another player. */
  #lacksCookie = false;
  /** @type {Promise<boolean> | null} */
  #syncing = null;
  #failures = 0;
  #timer = 0;
  #dueAt = Infinity;
  #kind;

  /** @param {Profile} profile @param {Server} server */
  constructor(profile, server) {
    super(profile, async (/** @type {any} */ body) => {
      const settings = Object.fromEntries(Object.entries(body.settings).filter(isSettled));
      // A slow network gets longer each time.
      const patience = PATIENCE_MS * Math.min(1 + this.#failures, 6);
      const answer = await server.request("POST", "sync", { ...body, settings }, patience);
      for (const { games } of answer.families)
        this.hasBroughtGames ||= !profile.saved.games.has(games[0]?.id);
      return answer;
    });
    this.#kind = server.kind;
    profile.on("change", (cause) => cause === "own" && profile.unsent.size && this.soon());
  }

  /** If not, this device has the only copy of the player's games. */
  get isPossible() {
    return this.#kind !== "none" && !this.#lacksCookie;
  }

  /** Answers whether the server now has everything. Being offline is no error: it tries again. */
  async now() {
    while (this.#syncing) await this.#syncing;
    return this.isPossible && this.#start();
  }

  /** Sync, but wait only so long. It goes on afterwards. @param {number} milliseconds */
  within(milliseconds) {
    return Promise.race([this.now(), new Promise((on) => setTimeout(on, milliseconds, false))]);
  }

  soon(milliseconds = Infinity) {
    const wait = Math.min(milliseconds, AFTER_A_CHANGE_MS[this.#kind]);
    if (this.#kind === "none" || performance.now() + wait >= this.#dueAt) return;
    clearTimeout(this.#timer);
    this.#dueAt = performance.now() + wait;
    this.#timer = setTimeout(() => this.now(), wait);
  }

  /** A page that is hidden may not live to take its turn. */
  flush() {
    if (this.#dueAt < Infinity && this.isPossible) void this.#start();
  }

  #start() {
    clearTimeout(this.#timer);
    this.#dueAt = Infinity;
    this.#syncing = this.#attempt().finally(() => {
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
      // At random, so that a server that comes back is not met by everyone at once.
      this.soon(longest * (0.5 + Math.random() / 2));
      return false;
    }
  }
}
