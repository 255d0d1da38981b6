// A connection to one of the browser's databases.

/** Some browsers never finish opening a database. */
const OPEN_TIMEOUT_MS = 3000;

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
   * Run `work` in one transaction, and resolve once that has committed. `work` may await only its
   * stores. It is retried once on a new connection, since browsers drop those of a sleeping page.
   * @template T
   * @param {IDBTransactionMode} mode @param {(stores: IDBObjectStore[]) => Promise<T>} work
   */
  async run(mode, work) {
    const connecting = this.#connect();
    const connection = await connecting;
    try {
      return await this.#transact(connection, mode, work);
    } catch {
      connection.close();
      if (this.#opening === connecting) this.#opening = null;
      return this.#transact(await this.#connect(), mode, work);
    }
  }

  /**
   * @template T @param {IDBDatabase} connection
   * @param {IDBTransactionMode} mode @param {(stores: IDBObjectStore[]) => Promise<T>} work
   */
  async #transact(connection, mode, work) {
    const names = Object.keys(this.#stores);
    const transaction = connection.transaction(names, mode);
    const ended = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const worked = work(names.map((name) => transaction.objectStore(name))).catch((error) => {
      if (!transaction.error) transaction.abort();
      throw error;
    });
    return (await Promise.all([worked, ended]))[0];
  }

  #connect() {
    this.#opening ??= new Promise((resolve, reject) => {
      const timer = setTimeout(reject, OPEN_TIMEOUT_MS, new DOMException("", "TimeoutError"));
      const opened = this.#open().finally(() => clearTimeout(timer));
      opened.then((connection) => {
        resolve(connection);
        this.#opening ??= opened; // A connection that opens after the timeout is used next time.
      }, reject);
    }).catch((error) => {
      this.#opening = null;
      throw error;
    });
    return this.#opening;
  }

  async #open() {
    // With no version named, this also opens a database that a later release has upgraded.
    const request = indexedDB.open(this.#name);
    request.onupgradeneeded = () => {
      for (const [name, options] of Object.entries(this.#stores))
        request.result.createObjectStore(name, options);
    };
    const connection = await answer(request);
    connection.onversionchange = () => connection.close();
    return connection;
  }
}

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
export function answer(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
