// One player's things in memory, and which of them the storage and the server still lack.

/** @import {Copy} from "../../club/history/family.js" */
/** @import {Changes} from "../../club/history/saved.js" */
/** @import {ProfileInfo} from "./info.js" */
import { mergeDrills } from "../../club/coach/drills.js";
import { merge } from "../../club/history/merge.js";
import { SavedGames } from "../../club/history/saved.js";
import { familyOf, summaryOf } from "../../club/play/game.js";
import { mergeChoices } from "../../club/settings.js";
import { blankInfo } from "./info.js";

/** @typedef {{copies?: Copy[]} & Partial<Pick<SavedGames, "choices" | "drills">>} Things */

export class Contents {
  saved = new SavedGames();
  /** @type {Set<string>} The families that the server lacks. */
  unsent = new Set();
  /** @type {Map<string, number>} The server's mark for each family, as it last gave it. */
  marks = new Map();
  /** Counts the changes, and those of them that are known to be in storage. */
  edits = { made: 0, written: 0 };
  /** @type {Map<string, number>} The families that storage lacks, each with its last edit. */
  unwritten = new Map();
  /** @type {Map<string, number>} The same for the fields of `info`. */
  noted = new Map();
  /** @type {Map<string, string>} Of each family's row, as this tab last saw it. */
  stamps = new Map();
  wasStored = false;
  #now;

  /** @param {() => number} now @param {Partial<ProfileInfo>} [owner] */
  constructor(now, owner) {
    this.#now = now;
    this.info = { ...blankInfo(), ...owner };
  }

  familyIds() {
    return new Set(Array.from(this.saved.games.values(), familyOf));
  }

  /** @param {Changes} changes of a command */
  commit(changes) {
    // What is touched now is the latest, even if the clock has gone back.
    let latest = this.#now();
    for (const when of this.saved.touched.values()) latest = Math.max(latest, when + 1);
    this.saved.store(changes, () => latest);
    this.#played(changes);
  }

  /** Take in what the server may lack, and answer what became of each game. @param {Things} things */
  add(things) {
    const [fates, changes] = this.merge(things);
    this.#played(changes);
    return fates;
  }

  /** In memory only. @param {Things} things */
  merge({ copies = [], choices = {}, drills }) {
    this.saved.choices = mergeChoices(this.saved.choices, choices);
    this.saved.drills = mergeDrills(this.saved.drills, drills);
    const merged = merge(this.saved, copies);
    // A wrong clock elsewhere must not keep a game on top for years.
    this.saved.store(merged[1], (game) => Math.min(summaryOf(game).played_at, this.#now()));
    return merged;
  }

  /** @param {Partial<ProfileInfo>} info */
  note(info) {
    Object.assign(this.info, info);
    this.edits.made += 1;
    for (const field of Object.keys(info)) this.noted.set(field, this.edits.made);
  }

  /** @param {Iterable<string>} families */
  toWrite(families) {
    this.edits.made += 1;
    for (const id of families) this.unwritten.set(id, this.edits.made);
  }

  /** @param {string[]} families */
  toSend(families) {
    for (const id of families) this.unsent.add(id);
    this.toWrite(families);
  }

  /** Storage has all the edits up to this one. @param {number} edit */
  written(edit) {
    this.wasStored = true;
    this.edits.written = Math.max(edit, this.edits.written);
    for (const waiting of [this.unwritten, this.noted])
      for (const [key, last] of waiting) if (last <= edit) waiting.delete(key);
  }

  /** @param {Changes} changes */
  #played({ games = [], touched = [] }) {
    this.toSend(games.map(familyOf));
    this.toWrite(touched.map((id) => familyOf(this.saved.game(id))));
  }
}
