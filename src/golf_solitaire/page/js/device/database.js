// A connection to one of the browser's databases.

export class Database {
  /** @type {Promise<IDBDatabase> | null} */
  #opening = null;
  #name;
  #stores;

  /** @param {string} name @param {Record<string, IDBObjectStoreParameters>} stores */
  constructor(name, stores) {
    this.#name = name;
    this.#stores = stores;
  }

  /**
   * One transaction, which has ended when this answers. `work` may wait only for its stores.
   * @template T
   * @param {IDBTransactionMode} mode @param {(stores: IDBObjectStore[]) => Promise<T>} work
   */
  async run(mode, work) {
    const names = Object.keys(this.#stores);
    this.#opening ??= this.#open();
    try {
      const transaction = (await this.#opening).transaction(names, mode);
      const ended = new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = () => reject(transaction.error);
      });
      const worked = work(names.map((name) => transaction.objectStore(name))).catch((error) => {
        if (!transaction.error) transaction.abort();
        throw error;
      });
      return (await Promise.all([worked, ended]))[0];
    } catch (error) {
      this.#opening = null; // Safari drops connections, and a new one works.
      throw error;
    }
  }

  async #open() {
    // With no version named, this also opens a database that a later release has upgraded.
    const request = indexedDB.open(this.#name);
    request.onupgradeneeded = () => {
      for (const [name, options] of Object.entries(this.#stores))
        request.result.createObjectStore(name, options);
    };
    const database = await answer(request);
    database.onclose = database.onversionchange = () => {
      database.close();
      this.#opening = null;
    };
    return database;
  }
}

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
export function answer(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
