// The profile in use on this device. It is held in memory, and written to storage at every change.
// If a write fails, play goes on from memory, and the next write includes what that one missed.

/** @import {Belongings} from "../../club/history/belongings.js" */
/** @import {Changes} from "../../club/history/saved.js" */
/** @import {ProfileInfo} from "./info.js" */
/** @import {Storage, Tables} from "./storage.js" */
import { belongingsIn } from "../../club/history/belongings.js";
import { Events } from "../events.js";
import { Pending } from "../pending.js";
import { Contents } from "./contents.js";
import { copiesIn, familiesIn } from "./families.js";
import * as rows from "./rows.js";
import { upgraded } from "./upgrade.js";

/** A change is made in this tab, or comes from a tab or server, or is a switch of profile. @typedef {"own" | "outside" | "switched"} Cause */
/** @typedef {{change: Cause, trouble: void, cleared: void}} ProfileEvents */

/** @extends {Events<ProfileEvents>} */
export class Profile extends Events {
  /** @type {"full" | "refused" | null} Why the last write failed. */
  trouble = null;
  pending = new Pending();
  /** @type {Promise<void> | null} */
  #following = null;
  #storage;
  #tabs;

  /** @param {Storage} storage @param {() => number} now @param {BroadcastChannel} [tabs] */
  constructor(storage, now, tabs) {
    super();
    this.now = now;
    /** A switch of profile replaces this object. */
    this.contents = new Contents(now);
    this.#storage = storage;
    this.#tabs = tabs;
    tabs?.addEventListener("message", ({ data }) => this.catchUp(data));
  }

  get saved() {
    return this.contents.saved;
  }

  get info() {
    return this.contents.info;
  }

  get unsent() {
    return this.contents.unsent;
  }

  /** Load the profile in use. Returns whether the browser had one. */
  open() {
    return this.#load(({ name }, inUse) => name === inUse);
  }

  /** Switch to another player's profile. This one stays in storage. @param {Partial<ProfileInfo>} owner */
  async switchTo(owner) {
    await this.#load(({ site, player }) => site === owner.site && player === owner.player, owner);
    this.#tabs?.postMessage([]);
  }

  /**
   * Erase every profile on the device, and start a new one.
   * @param {Partial<ProfileInfo>} [info] of the new one @param {Partial<Belongings>} [kept] what it starts with
   */
  async erase(info, kept = {}) {
    const next = new Contents(this.now, info);
    next.add(kept);
    const edit = next.edits.made;
    const erasing = this.#run("readwrite", async (tables) => {
      for (const { name } of await tables.lockers()) tables.erase(name);
      tables.use(next.info.name);
      rows.put(tables, next, next.unwritten.keys());
      return true;
    });
    this.#turnTo(next);
    if (await erasing) next.written(edit);
    this.#tabs?.postMessage([]);
  }

  /** The contents of every other profile on this device. */
  async others() {
    const found = await this.#run("readonly", async (tables) => {
      const rest = (await tables.lockers()).filter(({ name }) => name !== this.info.name);
      return Promise.all(rest.map((locker) => rows.load(tables, new Contents(this.now), locker)));
    });
    return found ?? [];
  }

  /** Store profiles from another database beside this one. @param {Contents[]} others */
  putAside(others) {
    return this.#run("readwrite", async (tables) => {
      for (const other of others) {
        await rows.absorb(tables, other, [...other.familyIds()]);
        rows.put(tables, other, other.familyIds());
      }
    });
  }

  /** Store a command's changes. @param {Changes} changes */
  commit(changes) {
    this.contents.commit(changes);
    return this.#publish("own");
  }

  /** Merge in what a file or another profile holds. Returns each game's fate. @param {Partial<Belongings>} belongings */
  async add(belongings) {
    const fates = this.contents.add(belongings);
    await this.#publish("own");
    return fates;
  }

  /** Store these fields, and any other change to the contents. @param {Partial<ProfileInfo>} info */
  note(info) {
    this.contents.note(info);
    return this.#publish("outside");
  }

  /** What would be lost if the page closed now, or null. */
  atRisk() {
    const { saved, info, edits, unwritten, noted } = this.contents;
    if (edits.written === edits.made) return null;
    const copies = copiesIn(familiesIn(saved, unwritten.keys()));
    const own = noted.has("unsent_holes") ? { unsent_holes: info.unsent_holes } : {};
    const { choices, lists } = saved;
    return { name: info.name, player: info.player, copies, choices, lists, own };
  }

  /** Take back what a closing page could not write. @param {ReturnType<Profile["atRisk"]>} rescued */
  rescue(rescued) {
    const { name, player } = this.info;
    // A page that could not open its storage had no player, and its games go to the present one.
    if (!rescued || (rescued.player && rescued.player !== player && rescued.name !== name)) return;
    const { unsent_holes, copies, choices, lists } = upgraded({ ...rescued, ...rescued.own });
    if (unsent_holes) this.contents.note({ unsent_holes });
    void this.add({ copies, choices, lists });
  }

  /** Read what another tab has written to these families, and to the info. @param {string[]} ids */
  async catchUp(ids) {
    const { contents } = this;
    const inUse = await this.#run("readonly", async (tables) => {
      await rows.absorb(tables, contents, ids);
      return tables.inUse();
    });
    if (inUse && inUse !== contents.info.name) await this.#follow(contents);
    else this.emit("change", "outside");
  }

  /** @param {Cause} cause */
  #publish(cause) {
    const written = this.#write(this.contents);
    this.emit("change", cause);
    return written;
  }

  /** @param {Contents} contents */
  async #write(contents) {
    const { name } = contents.info;
    const done = await this.#run("readwrite", async (tables) => {
      const [inUse = name, locker] = await Promise.all([tables.inUse(), tables.locker(name)]);
      if (!locker && inUse !== name) return { inUse }; // Another tab has erased this profile.
      const isCleared = !locker && contents.wasStored && contents.stamps.size > 0;
      if (!locker) {
        tables.use(name);
        contents.toWrite(contents.familyIds());
      }
      const [ids, edit] = [[...contents.unwritten.keys()], contents.edits.made];
      if (await rows.absorb(tables, contents, ids)) this.emit("change", "outside");
      rows.put(tables, contents, ids);
      return { inUse, ids, edit, isCleared };
    });
    if (done?.edit) contents.written(done.edit);
    if (done?.isCleared) this.emit("cleared");
    if (done?.inUse === name) this.#tabs?.postMessage(done.ids);
    else if (done) await this.#follow(contents);
  }

  /** Switch to the profile that storage says is in use, taking along what was never stored. @param {Contents} left */
  #follow(left) {
    if (left !== this.contents) return;
    this.#following ??= this.open().then(async () => {
      this.#following = null;
      if (!left.wasStored) await this.add(belongingsIn(left.saved));
    });
    return this.#following;
  }

  /**
   * Load the profile that is wanted, or else a new one. Returns whether it found one.
   * @param {(info: ProfileInfo, inUse?: string) => boolean} isWanted @param {Partial<ProfileInfo>} [owner]
   */
  async #load(isWanted, owner) {
    const loaded = await this.#run("readwrite", async (tables) => {
      const [lockers, inUse] = await Promise.all([tables.lockers(), tables.inUse()]);
      const found = lockers.find((one) => isWanted(one, inUse));
      const contents = new Contents(this.now, owner);
      if (found) await rows.load(tables, contents, found);
      else tables.putLocker(contents.info);
      // An unneeded write would fail the whole load if storage is full.
      if (contents.info.name !== inUse) tables.use(contents.info.name);
      contents.wasStored = true;
      return { contents, isFound: Boolean(found) };
    });
    this.#turnTo(loaded?.contents ?? new Contents(this.now, owner));
    return loaded?.isFound ?? false;
  }

  /** @param {Contents} contents */
  #turnTo(contents) {
    this.contents = contents;
    this.emit("change", "switched");
  }

  /**
   * Run a transaction. If storage fails, this sets `trouble` and returns undefined.
   * @template T @param {IDBTransactionMode} mode @param {(tables: Tables) => Promise<T>} work
   */
  async #run(mode, work) {
    const before = this.trouble;
    try {
      const result = await this.pending.track(this.#storage.run(mode, work));
      if (mode === "readwrite") this.trouble = null;
      return result;
    } catch (error) {
      this.trouble = Object(error).name === "QuotaExceededError" ? "full" : "refused";
    } finally {
      if (this.trouble !== before) this.emit("trouble");
    }
  }
}
