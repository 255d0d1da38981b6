// One player's belongings in memory, and which of them storage and the server do not have yet.

/** @import {Belongings} from "../../club/history/belongings.js" */
/** @import {Changes} from "../../club/history/saved.js" */
/** @import {ProfileInfo} from "./info.js" */
import { mergeLists } from "../../club/history/lists.js";
import { merge } from "../../club/history/merge.js";
import { SavedGames } from "../../club/history/saved.js";
import { familyOf, summaryOf } from "../../club/play/game.js";
import { mergeChoices } from "../../club/settings.js";
import { blankInfo } from "./info.js";

export class Contents {
  saved = new SavedGames();
  /** @type {Set<string>} The families that the server lacks. */
  unsent = new Set();
  /** @type {Map<string, number>} The server's last checksum of each family. */
  checksums = new Map();
  /** Edits are numbered. These are the last that was made, and the last that is known to be stored. */
  edits = { made: 0, written: 0 };
  /** @type {Map<string, number>} The families to write, each with the number of its last edit. */
  unwritten = new Map();
  /** @type {Map<string, number>} The same for the fields of `info`. */
  noted = new Map();
  /** @type {Map<string, string>} The stamp that each family's row had when this tab last saw it. Every write changes it. */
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
    // A game that is touched now must sort as the latest, even if the clock has been set back.
    let latest = this.#now();
    for (const when of this.saved.touched.values()) latest = Math.max(latest, when + 1);
    this.saved.store(changes, () => latest);
    this.#played(changes);
  }

  /** Merge, and queue the changes for storage and sync. Returns each game's fate. @param {Partial<Belongings>} belongings */
  add(belongings) {
    const [fates, changes] = this.merge(belongings);
    this.#played(changes);
    return fates;
  }

  /** Merge in memory only. @param {Partial<Belongings>} belongings */
  merge({ copies = [], choices = {}, lists }) {
    this.saved.choices = mergeChoices(this.saved.choices, choices);
    this.saved.lists = mergeLists(this.saved.lists, lists);
    const merged = merge(this.saved, copies);
    // The time is capped, so that another device's fast clock cannot keep a game the latest for years.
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

  /** Record that storage has every edit up to this one. @param {number} edit */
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
