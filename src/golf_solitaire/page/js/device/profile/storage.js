// The browser's database. Sites in different folders of one host each have their own.
//
// `lockers` has a row for each profile, with its settings and lists. `families` has each profile's
// games and rounds, and `state` names the profile in use.

import { answer, Database } from "../database.js";

/** @typedef {ReturnType<typeof tablesOf>} Tables */

const STORES = { state: {}, lockers: { keyPath: "name" }, families: { keyPath: ["locker", "id"] } };

export class Storage {
  #database;

  /** @param {string} name */
  constructor(name) {
    this.#database = new Database(name, STORES);
  }

  /** @template T @param {IDBTransactionMode} mode @param {(tables: Tables) => Promise<T>} work */
  run(mode, work) {
    return this.#database.run(mode, (stores) => work(tablesOf(stores)));
  }
}

/** @param {IDBObjectStore[]} stores */
function tablesOf([state, lockers, families]) {
  const allOf = (/** @type {string} */ locker) => IDBKeyRange.bound([locker], [locker, []]);
  return {
    /** @returns {Promise<string | undefined>} */
    inUse: () => answer(state.get("locker")),
    use: (/** @type {string} */ locker) => state.put(locker, "locker"),
    lockers: () => answer(lockers.getAll()),
    locker: (/** @type {string} */ name) => answer(lockers.get(name)),
    putLocker: (/** @type {object} */ row) => lockers.put(row),
    family: (/** @type {string} */ locker, /** @type {string} */ id) =>
      answer(families.get([locker, id])),
    families: (/** @type {string} */ locker) => answer(families.getAll(allOf(locker))),
    putFamily: (/** @type {object} */ row) => families.put(row),
    /** @param {string} locker */
    erase(locker) {
      state.delete(["appraisals", locker]); // Release 2.0 cached its reviews here.
      lockers.delete(locker);
      families.delete(allOf(locker));
    },
  };
}
