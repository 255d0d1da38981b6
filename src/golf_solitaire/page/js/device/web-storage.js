// `localStorage` and `sessionStorage`, for what is written at once and may be lost.

/** @typedef {ReturnType<typeof webStorage>} WebStorage */

/** A browser that blocks it fails at the very mention of it. @param {() => Storage} area */
export function webStorage(area) {
  /** @template T @param {(area: Storage) => T} use */
  function attempt(use) {
    try {
      return use(area());
    } catch {
      return null;
    }
  }
  return {
    /** @param {string} key */
    get: (key) => attempt((area) => area.getItem(key)),
    /** @param {string} key @param {string} text */
    set: (key, text) => attempt((area) => area.setItem(key, text)),
  };
}
