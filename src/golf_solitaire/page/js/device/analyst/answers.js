// A cache of the engine's slow answers, keyed by the engine's hash and the question.
// Every answer can be computed again, so storage errors are ignored.

import { sha256, sorted } from "../../club/builtins.js";
import { Database, answer as result } from "../database.js";

/** Past this many answers, the oldest fifth is deleted. A hole's review takes about twenty. */
const MOST = 10_000;

export class Answers {
  /** @type {Map<string, unknown>} By the engine's hash and the question. */
  #known = new Map();
  #database;
  #now;

  /** @param {string} name @param {() => number} now */
  constructor(name, now) {
    this.#database = new Database(`${name} answers`, { answers: { keyPath: "id" } });
    this.#now = now;
  }

  /** The cached answer, or undefined. @param {string} question */
  async find(question) {
    const row =
      !this.#known.has(question) &&
      (await this.#run("readonly", (rows) => result(rows.get(idOf(question)))));
    if (row) this.#known.set(question, row.answer);
    return this.#known.get(question);
  }

  /** @param {string} question @param {unknown} answer */
  keep(question, answer) {
    this.#known.set(question, answer);
    return this.#run("readwrite", async (rows) => {
      rows.put({ id: idOf(question), answer, at: this.#now() });
      if ((await result(rows.count())) <= MOST) return;
      const oldestFirst = sorted(await result(rows.getAll()), ({ at }) => at);
      for (const { id } of oldestFirst.slice(0, MOST / 5)) rows.delete(id);
    });
  }

  forget() {
    this.#known.clear();
    return this.#run("readwrite", async (rows) => rows.clear());
  }

  /** @template T @param {IDBTransactionMode} mode @param {(rows: IDBObjectStore) => Promise<T>} work */
  #run(mode, work) {
    return this.#database.run(mode, ([rows]) => work(rows)).catch(() => undefined);
  }
}

/** @param {string} question */
const idOf = (question) => sha256(question).slice(0, 24);
