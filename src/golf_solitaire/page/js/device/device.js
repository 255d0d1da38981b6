// All of the game that needs no screen: the player's profile, settings, sync, analyst and session.

/** @import {Drill} from "../club/coach/drills.js" */
/** @import {Changes} from "../club/history/saved.js" */
/** @import {Chance} from "../club/play/dealer.js" */
/** @import {Settings} from "../facts.js" */
/** @import {GolfError} from "../game/errors.js" */
/** @import {Analyst} from "./analyst/analyst.js" */
/** @import {Profile} from "./profile/profile.js" */
/** @import {Server} from "./server.js" */
/** @import {Game, Notice, Session} from "./sessions/session.js" */
/** @import {WebStorage} from "./web-storage.js" */
import { fingerprint } from "../club/builtins.js";
import { localDay } from "../club/play/daily.js";
import { summaryOf } from "../club/play/game.js";
import { choose, settingsOf } from "../club/settings.js";
import { WAITING } from "./analyst/analyst.js";
import { Events } from "./events.js";
import { ScheduledSync } from "./sync-schedule.js";
import { isSettled, settled, welcomed } from "./welcome.js";

/**
 * What a device is handed, by a browser or by a test.
 * @typedef {object} Platform
 * @property {string} name Tells this site's storage from others on its host.
 * @property {{now: () => number, utcOffset: () => number}} clock The offset is in minutes east.
 * @property {Chance} chance
 * @property {Profile} profile
 * @property {Analyst} analyst
 * @property {Server} server
 * @property {WebStorage} local
 * @property {WebStorage} tab
 *
 * @typedef {object} DeviceEvents
 * @property {Game} game What is on the table has changed, or what can be said of it.
 * @property {{action: string, reason: GolfError}} refused
 * @property {Notice} notice Something has happened to the player's games, unasked.
 * @property {void} whichCard A draw waits for the player to say what turned up.
 * @property {void} vacant The game on the table is gone.
 * @property {void} finished A game is newly in the records.
 * @property {void} firstSync
 * @property {void} settings
 * @property {void} language Other words have been loaded.
 * @property {void} day
 * @property {boolean} busy Whether the table waits for another game.
 */

const SLICE_MS = 8;

/** @extends {Events<DeviceEvents>} */
export class Device extends Events {
  /** @type {Session | null} */
  session = null;
  /** What the session last showed. @type {Game | null} */
  game = null;
  settings = settingsOf({});
  #seat = new AbortController();
  #isHeard = false;

  /** @param {Platform} platform */
  constructor({ name, clock, chance, profile, analyst, server, local, tab }) {
    super();
    this.name = name;
    this.now = clock.now;
    this.utcOffset = clock.utcOffset;
    this.chance = chance;
    this.profile = profile;
    this.analyst = analyst;
    /** For what the player waits for. */
    this.engine = analyst.engine(WAITING);
    this.server = server;
    this.local = local;
    this.tab = tab;
    this.sync = new ScheduledSync(profile, server);
  }

  get saved() {
    return this.profile.saved;
  }

  today() {
    return localDay(this.now(), this.utcOffset());
  }

  /** Load the player's games. Answers whether the browser has cleared some that it had. */
  async load() {
    const { profile, local, name } = this;
    const [isFound, rescued] = [await profile.open(), local.get(name)];
    profile.rescue(JSON.parse(rescued ?? "null"));
    local.set(name, "null");
    this.settings = settingsOf(this.saved.choices);
    this.#isHeard = this.server.kind === "none" || profile.info.synced_at !== null;
    profile.on("change", (cause) => {
      if (cause === "switched") this.#startOver();
      // Afterwards, so that the session has let go of a game that is gone.
      queueMicrotask(() => this.#followProfile());
    });
    return rescued !== null && !isFound && !profile.trouble;
  }

  /** A write takes a few milliseconds, which a closing page may not have. This takes none. */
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
    this.show();
  }

  /** Leave the table to another game. */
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

  /** Store what a command answered, and pass on its game. @template T @param {[T, Changes]} outcome */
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
    void this.profile.commit({ drills });
    this.sync.soon();
  }

  /** @param {Partial<Settings>} values */
  changeSettings(values) {
    void this.profile.commit({ choices: choose(this.saved.choices, values, this.now()) });
    this.#followProfile();
    this.sync.soon(1000);
  }

  welcomeIfNew() {
    if (this.saved.games.size) return;
    void this.profile.commit({ choices: welcomed(this.saved.choices, this.#isHeard) });
    this.#followProfile();
  }

  /** Replay a long history in slices, which do not hold the table up, before anyone asks. */
  async sumUpHistory() {
    let rested = performance.now();
    for (const game of this.saved.games.values()) {
      summaryOf(game);
      if (performance.now() - rested < SLICE_MS) continue;
      await new Promise((resume) => setTimeout(resume));
      rested = performance.now();
    }
  }

  /** Nothing of one player is left for the next. */
  #startOver() {
    this.local.set(this.name, "null");
    void this.analyst.answers.forget();
    this.#isHeard = this.server.kind === "none";
    this.sync.hasBroughtGames = this.saved.games.size > 0;
    if (this.session) this.unseat();
  }

  #followProfile() {
    if (!this.#isHeard && this.profile.info.synced_at !== null) {
      this.#isHeard = true;
      const { choices } = this.saved;
      if (!Object.entries(choices).every(isSettled))
        void this.profile.commit({ choices: settled(choices, !this.sync.hasBroughtGames) });
      this.emit("firstSync");
    }
    const chosen = settingsOf(this.saved.choices);
    if (fingerprint(chosen) === fingerprint(this.settings)) return;
    this.settings = chosen;
    // Afterwards, since a change may come in the midst of drawing.
    queueMicrotask(() => this.emit("settings"));
  }
}
