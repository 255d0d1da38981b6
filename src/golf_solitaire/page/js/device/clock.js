// The browser's clock. The app is handed one, so that a test can supply its own.

/**
 * @typedef {object} Clock
 * @property {() => number} now
 * @property {() => number} utcOffset In minutes east of UTC.
 * @property {(milliseconds: number, run: () => void) => () => void} after Returns a function that cancels the timer.
 */

/** @type {Clock} */
export const clock = {
  now: () => Date.now(),
  utcOffset: () => 0 - new Date().getTimezoneOffset(),
  after(milliseconds, run) {
    const timer = setTimeout(run, milliseconds);
    return () => clearTimeout(timer);
  },
};
