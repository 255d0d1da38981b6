// One player's games on this device: in memory for play, and written to storage at every change.
//
// Writing merges with what is stored, so tabs cannot overwrite each other. If storage fails, play
// goes on from memory, and the next write takes the missed ones along.

import { fingerprint, sorted } from "../club/builtins.js";
/** @import {Copy} from "../club/history/family.js" */
/** @import {Game} from "../club/play/game.js" */
/** @import {Round} from "../club/play/rounds.js" */
/** @import {Changes} from "../club/history/saved.js" */
/** @import {Storage, Tables} from "./storage.js" */
import { mergeDrills } from "../club/coach/drills.js";
import { gameEntry } from "../club/history/entries.js";
import { copiesOf } from "../club/history/family.js";
import { merge } from "../club/history/merge.js";
import { SavedGames } from "../club/history/saved.js";
import { familyOf, summaryOf } from "../club/play/game.js";
import { mergeChoices } from "../club/settings.js";
import { chance } from "./chance.js";
import { Events } from "./events.js";

/**
 * @typedef {{id: string, rounds: Round[], games: Game[]}} Family
 * @typedef {Family & {stamp: string, unsent: boolean, touched: Record<string, number>}} Row
 * @typedef {ReturnType<typeof blankInfo>} ProfileInfo
 * @typedef {"own" | "outside" | "switched"} Cause
 */

/** Whose profile it is, and what their server said last. */
const blankInfo = () => ({
  name: chance.id(),
  site: /** @type {string | null} */ (null),
  player: /** @type {string | null} */ (null),
  cursor: 0,
  synced_at: /** @type {number | null} */ (null),
  /** A digest of the drills that the server has. */
  drills_synced: "",
  has_recovery_code: false,
  exact_reviews: false,
  /** The last few games whose exact review was asked of the server. */
  exact_asked: /** @type {string[]} */ ([]),
  /** The name that the player last gave to friends. */
  nickname: "",
  challenges: /** @type {import("./challenges.js").Accepted[]} */ ([]),
});

/** A family as it is sent. @param {Family} family */
export const asSent = ({ id, rounds, games }) => ({
  id,
  rounds: sorted(rounds, (round) => round.id),
  games: sorted(games, (game) => game.id).map(gameEntry),
});

/** @param {Family[]} families */
const copiesIn = (families) => families.flatMap(({ rounds, games }) => copiesOf(rounds, games));

/** @param {string} id @param {Copy[]} copies @returns {Family} */
const familyWith = (id, copies) => ({
  id,
  rounds: copies.flatMap(({ round }) => round ?? []),
  games: copies.flatMap(({ games }) => games),
});

/** @typedef {{change: Cause, trouble: void, cleared: void}} ProfileEvents */

/** @extends {Events<ProfileEvents>} */
export class Profile extends Events {
  saved = new SavedGames();
  info = blankInfo();
  /** @type {Set<string>} The families that the server lacks. */
  unsent = new Set();
  /** @type {"full" | "refused" | null} Why the last write failed. */
  trouble = null;
  /** @type {Set<string>} */
  #unwritten = new Set();
  /** @type {Set<string>} Written, in transactions that have not ended. */
  #uncommitted = new Set();
  #writes = 0;
  #wasRead = false;
  /** @type {Partial<ProfileInfo>} */
  #noted = {};
  /** @type {Map<string, string>} Of each family's row, as this tab last saw it. */
  #stamps = new Map();
  #storage;
  #tabs;

  /** @param {Storage | null} storage @param {() => number} now @param {BroadcastChannel} [tabs] */
  constructor(storage, now, tabs) {
    super();
    this.now = now;
    this.#storage = storage;
    this.#tabs = tabs;
    tabs?.addEventListener("message", ({ data }) => this.catchUp(data));
  }

  /** Load the profile in use. Answers whether the browser had one. */
  open() {
    return this.#change(async (tables, lockers) => {
      const inUse = await tables.inUse();
      return lockers.find(({ name }) => name === inUse);
    }, {});
  }

  /** Turn to another player's profile, and leave this one as it is. @param {Partial<ProfileInfo>} owner */
  async switchTo(owner) {
    const isTheirs = (/** @type {ProfileInfo} */ { site, player }) =>
      site === owner.site && player === owner.player;
    await this.#change(async (_, lockers) => lockers.find(isTheirs), owner);
    this.#tabs?.postMessage([]);
  }

  /** Erase this profile, or with no next owner every one. @param {Partial<ProfileInfo>} [owner] */
  async erase(owner) {
    const { name } = this.info;
    await this.#change(async (tables, lockers) => {
      for (const one of lockers) if (!owner || one.name === name) tables.erase(one.name);
      return undefined;
    }, owner ?? {});
    this.#tabs?.postMessage([]);
  }

  /** The games and drills in every other profile on this device. */
  async others() {
    const found = await this.#run("readonly", async (tables) => {
      const rest = (await tables.lockers()).filter(({ name }) => name !== this.info.name);
      const families = await Promise.all(rest.map(({ name }) => tables.families(name)));
      return { copies: copiesIn(families.flat()), drills: rest.flatMap((one) => one.drills ?? []) };
    });
    return found ?? { copies: [], drills: [] };
  }

  /** Store a command's changes. @param {Changes} changes */
  commit(changes) {
    // What is touched now is the latest, even if the clock has gone back.
    let latest = this.now();
    for (const when of this.saved.touched.values()) latest = Math.max(latest, when + 1);
    this.saved.store(changes, () => latest);
    for (const game of changes.games ?? []) this.unsent.add(familyOf(game));
    return this.#publish("own", changes);
  }

  /** Take in copies from a file or another profile, and answer what became of them. @param {Copy[]} copies */
  async add(copies) {
    const [fates, changes] = this.#merge(copies);
    for (const game of changes.games ?? []) this.unsent.add(familyOf(game));
    await this.#publish("own", changes);
    return fates;
  }

  /**
   * Take in a server's answer.
   * @param {Family[]} received @param {ReturnType<typeof asSent>[]} accepted as they were sent
   * @param {Pick<SavedGames, "choices" | "drills">} rest @param {Partial<ProfileInfo>} info
   */
  receive(received, accepted, rest, info) {
    const [, changes] = this.#merge(copiesIn(received));
    this.#mergeRest(rest);
    const onServer = new Map([...accepted, ...received.map(asSent)].map((one) => [one.id, one]));
    for (const family of this.families(new Set(onServer.keys()))) {
      const isSame = fingerprint(asSent(family)) === fingerprint(onServer.get(family.id));
      this.unsent[isSame ? "delete" : "add"](family.id);
      this.#unwritten.add(family.id);
    }
    return this.#publish("outside", changes, info);
  }

  /** @param {Partial<ProfileInfo>} info */
  note(info) {
    return this.#publish("outside", {}, info);
  }

  /** For a server that has none of this, or has lost some. @param {Partial<ProfileInfo>} owner */
  sendAllAgain(owner) {
    this.#markEverything();
    return this.note({ ...owner, cursor: 0, drills_synced: "" });
  }

  /** @param {Set<string>} ids */
  families(ids) {
    return Array.from(this.saved.families(ids), ([id, copies]) => familyWith(id, copies));
  }

  /** What would be lost if the page closed now, or null. */
  atRisk() {
    if (!this.#writes && !this.trouble) return null;
    const families = this.families(new Set([...this.#unwritten, ...this.#uncommitted]));
    const { choices, drills } = this.saved;
    return { player: this.info.player, copies: copiesIn(families), choices, drills };
  }

  /** @param {ReturnType<Profile["atRisk"]>} rescued */
  rescue(rescued) {
    if (rescued?.player !== this.info.player) return;
    this.#mergeRest(rescued);
    void this.add(rescued.copies);
  }

  /** Read what another tab has written to these families, and to the info. @param {string[]} ids */
  async catchUp(ids) {
    const isInUse = await this.#run("readonly", (tables) => this.#absorb(tables, ids));
    if (isInUse === false) await this.#follow();
    else this.emit("change", "outside");
  }

  /** @param {Copy[]} copies */
  #merge(copies) {
    const merged = merge(this.saved, copies);
    // A wrong clock elsewhere must not keep a game on top for years.
    this.saved.store(merged[1], (game) => Math.min(summaryOf(game).played_at, this.now()));
    return merged;
  }

  /** What is kept beside the games. @param {Partial<Pick<SavedGames, "choices" | "drills">>} rest */
  #mergeRest({ choices = {}, drills }) {
    this.saved.choices = mergeChoices(this.saved.choices, choices);
    this.saved.drills = mergeDrills(this.saved.drills, drills);
  }

  /** @param {Cause} cause @param {Changes} changes @param {Partial<ProfileInfo>} [info] */
  #publish(cause, { games = [], touched = [] }, info = {}) {
    for (const game of [...games, ...touched.map((id) => this.saved.game(id))])
      this.#unwritten.add(familyOf(game));
    Object.assign(this.info, info);
    Object.assign(this.#noted, info);
    const written = this.#write();
    this.emit("change", cause);
    return written;
  }

  async #write() {
    /** @type {string[]} */
    let ids = [];
    /** @type {Partial<ProfileInfo>} */
    let noted = {};
    this.#writes += 1;
    const isInUse = await this.#run("readwrite", async (tables) => {
      const { name } = this.info;
      ids = [...this.#unwritten];
      const [isInUse, lockers] = await Promise.all([this.#absorb(tables, ids), tables.lockers()]);
      const isStored = lockers.some((one) => one.name === name);
      if (name !== this.info.name) return true;
      if (!isStored && !isInUse) return false; // erased in another tab
      if (!isStored) ids = this.#restore(tables);
      [noted, this.#noted] = [this.#noted, {}];
      for (const family of this.families(new Set(ids))) this.#put(tables, family);
      tables.putLocker({ ...this.info, choices: this.saved.choices, drills: this.saved.drills });
      return isInUse;
    });
    if (!--this.#writes) this.#uncommitted.clear();
    if (isInUse === undefined) {
      for (const id of ids) this.#unwritten.add(id);
      this.#noted = { ...noted, ...this.#noted };
    } else if (isInUse) this.#tabs?.postMessage(ids);
    else await this.#follow();
  }

  /** Turn to the profile in use, with any play from a time when storage could not be read. */
  async #follow() {
    const stray = this.#wasRead
      ? []
      : copiesOf(this.saved.rounds.values(), this.saved.latestFirst());
    await this.open();
    if (stray.length) await this.add(stray);
  }

  /** @param {Tables} tables @param {Family} family */
  #put(tables, family) {
    const stamp = chance.id();
    const touched = family.games.map(({ id }) => [id, this.saved.touched.get(id) ?? 0]);
    const unsent = this.unsent.has(family.id);
    const locker = this.info.name;
    tables.putFamily({ ...family, locker, stamp, unsent, touched: Object.fromEntries(touched) });
    this.#stamps.set(family.id, stamp);
    this.#unwritten.delete(family.id);
    this.#uncommitted.add(family.id);
  }

  /** Merge in the rows that another tab has written. Answers whether this profile is still in use. */
  async #absorb(/** @type {Tables} */ tables, /** @type {string[]} */ ids) {
    const { name } = this.info;
    const [inUse = name, lockers, rows] = await Promise.all([
      tables.inUse(),
      tables.lockers(),
      /** @type {Promise<(Row | undefined)[]>} */ (
        Promise.all(ids.map((id) => tables.family(name, id)))
      ),
    ]);
    if (name !== this.info.name) return true;
    const { choices, drills, ...info } = lockers.find((one) => one.name === name) ?? {};
    Object.assign(this.info, info, this.#noted);
    this.#mergeRest({ choices, drills });

    const news = rows.flatMap((row) =>
      row && row.stamp !== this.#stamps.get(row.id) ? [row] : [],
    );
    if (news.length) {
      this.#merge(copiesIn(news));
      for (const row of news) this.#noteRow(row);
      this.emit("change", "outside");
    }
    return inUse === name;
  }

  /** @param {Row} row */
  #noteRow({ id, stamp, unsent, touched }) {
    this.#stamps.set(id, stamp);
    if (unsent) this.unsent.add(id);
    else if (!this.#unwritten.has(id)) this.unsent.delete(id);
    for (const [game, when] of Object.entries(touched))
      this.saved.touched.set(game, Math.max(when, this.saved.touched.get(game) ?? 0));
  }

  /** The browser's storage is empty, and memory has all that it held. @param {Tables} tables */
  #restore(tables) {
    tables.use(this.info.name);
    this.#wasRead = true;
    this.#markEverything();
    if (this.#stamps.size) this.emit("cleared");
    return [...this.#unwritten];
  }

  #markEverything() {
    for (const game of this.saved.games.values()) {
      this.unsent.add(familyOf(game));
      this.#unwritten.add(familyOf(game));
    }
  }

  /**
   * Load the profile that `pick` finds, or else a new one. Answers whether it found one.
   * @param {(tables: Tables, lockers: any[]) => Promise<any>} pick @param {Partial<ProfileInfo>} owner
   */
  async #change(pick, owner) {
    const fresh = { ...blankInfo(), ...owner };
    const [stored, rows] = (await this.#run("readwrite", async (tables) => {
      const found = await pick(tables, await tables.lockers());
      if (!found) tables.putLocker(fresh);
      // Nothing is written needlessly, so that storage that is full can still be read.
      if (!found || found.name !== (await tables.inUse())) tables.use((found ?? fresh).name);
      return [found, found ? await tables.families(found.name) : []];
    })) ?? [undefined, []];

    this.#wasRead = !this.trouble;
    const { choices, drills, ...info } = stored ?? {};
    [this.saved, this.info, this.#noted] = [new SavedGames(), { ...fresh, ...info }, {}];
    for (const held of [this.unsent, this.#unwritten, this.#stamps]) held.clear();
    this.#mergeRest({ choices, drills });
    for (const row of rows) {
      this.saved.store({ games: row.games, rounds: row.rounds }, () => 0);
      this.#noteRow(row);
    }
    this.emit("change", "switched");
    return Boolean(stored);
  }

  /**
   * Answers nothing if storage failed.
   * @template T @param {IDBTransactionMode} mode @param {(tables: Tables) => Promise<T>} work
   */
  async #run(mode, work) {
    const before = this.trouble;
    try {
      const result = await this.#storage?.run(mode, work);
      if (mode === "readwrite") this.trouble = null;
      return result;
    } catch (error) {
      this.trouble = Object(error).name === "QuotaExceededError" ? "full" : "refused";
    } finally {
      if (this.trouble !== before) this.emit("trouble");
    }
  }
}
