// The profile in use on this device: in memory for play, and written to storage at every change.
// If storage fails, play goes on from memory, and the next write takes the missed ones along.

/** @import {Copy} from "../../club/history/family.js" */
/** @import {Changes} from "../../club/history/saved.js" */
/** @import {Things} from "./contents.js" */
/** @import {ProfileInfo} from "./info.js" */
/** @import {Storage, Tables} from "./storage.js" */
import { Events } from "../events.js";
import { Pending } from "../pending.js";
import { Contents } from "./contents.js";
import { copiesIn, familiesIn } from "./families.js";
import * as rows from "./rows.js";

/** The fields of the info that come of play, and that no sync would bring back. */
const PLAYED = /^(own_|challenges$|unsent_holes$)/;

/** @typedef {"own" | "outside" | "switched"} Cause */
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
    /** Another object once the profile is switched. */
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

  /** Load the profile in use. Answers whether the browser had one. */
  open() {
    return this.#load(({ name }, inUse) => name === inUse);
  }

  /** Turn to another player's profile, and leave this one as it is. @param {Partial<ProfileInfo>} owner */
  async switchTo(owner) {
    await this.#load(({ site, player }) => site === owner.site && player === owner.player, owner);
    this.#tabs?.postMessage([]);
  }

  /**
   * Erase this profile, or with no next owner every one.
   * @param {Partial<ProfileInfo>} [owner] @param {Things} [kept] what the next one starts with
   */
  async erase(owner, kept = {}) {
    const [{ name }, next] = [this.info, new Contents(this.now, owner)];
    next.add(kept);
    const edit = next.edits.made;
    const erasing = this.#run("readwrite", async (tables) => {
      for (const one of await tables.lockers())
        if (!owner || one.name === name) tables.erase(one.name);
      tables.use(next.info.name);
      rows.put(tables, next, next.unwritten.keys());
      return true;
    });
    this.#turnTo(next);
    if (await erasing) next.written(edit);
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
    this.contents.commit(changes);
    return this.#publish("own");
  }

  /** Take in copies from a file or another profile, and answer what became of them. @param {Copy[]} copies */
  async add(copies) {
    const fates = this.contents.add({ copies });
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
    const own = Object.entries(info).filter(([field]) => PLAYED.test(field) && noted.has(field));
    const things = { copies, choices: saved.choices, drills: saved.drills };
    return { name: info.name, player: info.player, ...things, own: Object.fromEntries(own) };
  }

  /** @param {ReturnType<Profile["atRisk"]>} rescued */
  rescue(rescued) {
    const { name, player } = this.info;
    // A page that could not open its storage did not know whose games it was playing.
    if (!rescued || (rescued.player && rescued.player !== player && rescued.name !== name)) return;
    this.contents.add(rescued);
    this.contents.note({ ...rescued.own });
    void this.#publish("own");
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
      if (!locker && inUse !== name) return { inUse }; // erased in another tab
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

  /** Turn to the profile in use, with any play from a time when storage could not be read. @param {Contents} left */
  #follow(left) {
    if (left !== this.contents) return;
    this.#following ??= this.open().then(async () => {
      this.#following = null;
      if (!left.wasStored) await this.add(copiesIn(familiesIn(left.saved, left.familyIds())));
    });
    return this.#following;
  }

  /**
   * Load the profile that is wanted, or else a new one. Answers whether it found one.
   * @param {(info: ProfileInfo, inUse?: string) => boolean} isWanted @param {Partial<ProfileInfo>} [owner]
   */
  async #load(isWanted, owner) {
    const loaded = await this.#run("readwrite", async (tables) => {
      const [lockers, inUse] = await Promise.all([tables.lockers(), tables.inUse()]);
      const found = lockers.find((one) => isWanted(one, inUse));
      const contents = new Contents(this.now, owner);
      if (found) await rows.load(tables, contents, found);
      else tables.putLocker(contents.info);
      // Nothing is written needlessly, so that storage that is full can still be read.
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
   * Answers nothing if storage failed.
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
