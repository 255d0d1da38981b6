// The engine's slow answers, kept on the device under its hash and the question.
// They can all be worked out again, so storage that fails is nobody's trouble.

import { sha256, sorted } from "../../club/builtins.js";
import { Database, answer as result } from "../database.js";

/** A hole's review is about twenty. Past the most, the oldest fifth goes. */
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

  /** Undefined if no tab has had it answered. @param {string} question */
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
