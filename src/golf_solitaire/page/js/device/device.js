// All of the game that needs no screen: the player's profile, settings, sync, analyst and session.

/** @import {Drill} from "../club/coach/drills.js" */
/** @import {Changes} from "../club/history/saved.js" */
/** @import {Chance} from "../club/play/dealer.js" */
/** @import {Settings} from "../facts.js" */
/** @import {GolfError} from "../game/errors.js" */
/** @import {Analyst} from "./analyst/analyst.js" */
/** @import {Clock} from "./clock.js" */
/** @import {Profile} from "./profile/profile.js" */
/** @import {Server} from "./server.js" */
/** @import {Game, Notice, Session} from "./sessions/session.js" */
/** @import {WebStorage} from "./web-storage.js" */
import { fingerprint } from "../club/builtins.js";
import { localDay } from "../club/play/daily.js";
import { summaryOf } from "../club/play/game.js";
import { choose, settingsOf } from "../club/settings.js";
import { require } from "../game/errors.js";
import { WAITING } from "./analyst/analyst.js";
import { Events } from "./events.js";
import { Pending } from "./pending.js";
import { ScheduledSync } from "./sync-schedule.js";
import { WELCOME } from "./welcome.js";

/**
 * The services that a browser or a test gives to a device.
 * @typedef {object} Platform
 * @property {string} name The name of this site's storage, which differs from others on its host.
 * @property {Clock} clock
 * @property {Chance} chance
 * @property {Profile} profile
 * @property {Analyst} analyst
 * @property {Server} server
 * @property {WebStorage} local
 * @property {WebStorage} tab
 *
 * @typedef {object} DeviceEvents
 * @property {Game} game The game on the table has changed, or must be drawn again.
 * @property {{action: string, reason: GolfError}} refused
 * @property {Notice} notice Something that the player did not do has happened to their games.
 * @property {void} whichCard A draw waits for the player to say what turned up.
 * @property {void} vacant The game on the table is gone.
 * @property {void} finished A game is newly in the records.
 * @property {void} firstSync
 * @property {void} settings
 * @property {void} language Another language has been loaded.
 * @property {void} day
 * @property {void} newDay The player is back on a later day, with no game under way.
 * @property {boolean} busy Whether the table waits for another game.
 */

const SLICE_MS = 8;
const nextTask = () => new Promise((resume) => setTimeout(resume));

/** @extends {Events<DeviceEvents>} */
export class Device extends Events {
  /** @type {Session | null} */
  session = null;
  /** What the session last showed. @type {Game | null} */
  game = null;
  settings = settingsOf({});
  /** Requests to the server, and code that is being loaded. */
  pending = new Pending();
  /** A league's moves that are on their way to the server. */
  sending = new Pending();
  #seat = new AbortController();
  #awaitsFirstSync = true;

  /** @param {Platform} platform */
  constructor({ name, clock, chance, profile, analyst, server, local, tab }) {
    super();
    this.name = name;
    this.now = clock.now;
    this.utcOffset = clock.utcOffset;
    this.chance = chance;
    this.profile = profile;
    this.analyst = analyst;
    /** Asks the engine at the highest urgency, for answers that the player is waiting for. */
    this.engine = analyst.engine(WAITING);
    /** @type {Server} */
    this.server = {
      ...server,
      request: async (...args) => {
        // Without its cookie, each write would create another player on the server.
        require(this.sync.isPossible, "no_cookie");
        return this.pending.track(server.request(...args));
      },
    };
    this.local = local;
    this.tab = tab;
    this.sync = new ScheduledSync(profile, server, clock);
  }

  get saved() {
    return this.profile.saved;
  }

  /** Why games are not being saved, if they are not. Under `golf play` the server saves them. */
  get storageTrouble() {
    return this.server.kind === "local" && !this.sync.isFailing ? null : this.profile.trouble;
  }

  today() {
    return localDay(this.now(), this.utcOffset());
  }

  /** Load the player's games. Returns whether the browser has cleared its storage since the last visit. */
  async load() {
    const { profile, local, name } = this;
    const [isFound, rescued] = [await profile.open(), local.get(name)];
    profile.rescue(JSON.parse(rescued ?? "null"));
    local.set(name, "null");
    this.#awaitsFirstSync =
      this.server.kind === "none" ? !this.saved.games.size : profile.info.synced_at === null;
    this.#followProfile();
    let { lists } = this.saved;
    profile.on("change", (cause) => {
      if (cause === "switched") this.#startOver();
      // What arrives may bear on the game on the table, as a friend's reply does.
      if (cause === "outside" && lists !== this.saved.lists) queueMicrotask(() => this.show());
      lists = this.saved.lists;
      // This is deferred, so that the session first lets go of a game that no longer exists.
      queueMicrotask(() => this.#followProfile());
    });
    return rescued !== null && !isFound && !profile.trouble;
  }

  /** Copy unfinished writes to `localStorage`, which is synchronous and so safe in a closing page. */
  close() {
    const atRisk = this.profile.atRisk();
    if (atRisk) this.local.set(this.name, JSON.stringify(atRisk));
  }

  /** Put a game on the table. @param {(until: AbortSignal) => Session} begin */
  seat(begin) {
    this.#seat.abort();
    this.#seat = new AbortController();
    this.session = begin(this.#seat.signal);
    this.tab.set(this.name, this.session.address);
    this.local.set(`${this.name} table`, this.session.address);
    this.show();
  }

  /** Clear the table, which has another game put on it. */
  unseat() {
    this.#seat.abort();
    this.session = this.game = null;
    this.emit("vacant");
  }

  /** Draw the game again. What it says can change with the date, or with other games. */
  show() {
    this.game = this.session?.view() ?? null;
    if (this.game) this.emit("game", this.game);
  }

  /** Store a command's changes, and return its game. @template T @param {[T, Changes]} outcome */
  keep([game, changes]) {
    void this.profile.commit(changes);
    if (changes.games?.some((one) => summaryOf(one).counts)) {
      this.sync.soon(0);
      this.emit("finished");
    }
    return game;
  }

  /** @param {Drill[]} drills */
  keepDrills(drills) {
    void this.profile.commit({ lists: { drills } });
    this.sync.soon();
  }

  /** Store a new version of an item. @template {{id: string}} Item @param {string} kind @param {Item} item */
  keepItem(kind, item) {
    // It must replace the version before, even if a wrong clock dated that in the future.
    const at = Math.max(this.now(), (this.saved.item(kind, item.id)?.at ?? 0) + 1);
    void this.profile.commit({ lists: { [kind]: [{ ...item, at }] } });
    this.sync.soon();
  }

  /** The name that the player last gave to friends. @type {string} */
  get nickname() {
    return this.saved.item("nicknames", "latest")?.nickname ?? "";
  }

  set nickname(nickname) {
    this.keepItem("nicknames", { id: "latest", nickname });
  }

  /** @param {Partial<Settings>} values */
  changeSettings(values) {
    void this.profile.commit({ choices: choose(this.saved.choices, values, this.now()) });
    this.#followProfile();
    this.sync.soon(1000);
  }

  /** Resolves once nothing is pending: grading, the analyst, storage, requests and sync. */
  async idle() {
    const queues = [this, this.profile, this.analyst, this.sync].map(({ pending }) => pending);
    do {
      if (this.sync.isDue) await this.sync.now();
      await Promise.allSettled(queues.flatMap((queue) => [...queue]));
      // Finished work may start more, which has begun by the next task.
      await nextTask();
    } while (this.sync.isDue || queues.some(({ size }) => size));
  }

  /** Replay every game ahead of need, in short slices so that the table stays responsive. */
  async cacheSummaries() {
    let rested = performance.now();
    for (const game of this.saved.games.values()) {
      summaryOf(game);
      if (performance.now() - rested < SLICE_MS) continue;
      await nextTask();
      rested = performance.now();
    }
  }

  /** After a switch of profile, drop everything that belonged to the previous player. */
  #startOver() {
    this.local.set(this.name, "null");
    void this.analyst.answers.forget();
    this.#awaitsFirstSync = true;
    this.sync.hasBroughtGames = this.saved.games.size > 0;
    if (this.session) this.unseat();
  }

  #followProfile() {
    const { profile, server, sync } = this;
    if (this.#awaitsFirstSync && (server.kind === "none" || profile.info.synced_at !== null)) {
      this.#awaitsFirstSync = false;
      if (!sync.hasBroughtGames)
        void profile.commit({ choices: { ...WELCOME, ...this.saved.choices } });
      this.emit("firstSync");
    }
    // Until the first sync shows whether the player is new, the welcome applies but is not stored.
    const chosen = settingsOf({ ...(this.#awaitsFirstSync && WELCOME), ...this.saved.choices });
    if (fingerprint(chosen) === fingerprint(this.settings)) return;
    this.settings = chosen;
    // The event is deferred, because the change may come in the middle of drawing.
    queueMicrotask(() => this.emit("settings"));
  }
}
