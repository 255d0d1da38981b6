// Wraps `localStorage` and `sessionStorage`, which are synchronous but may be blocked or full.

/** @typedef {ReturnType<typeof webStorage>} WebStorage */

/** The area is a function, because even reading `localStorage` throws where it is blocked. @param {() => Storage} area */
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
