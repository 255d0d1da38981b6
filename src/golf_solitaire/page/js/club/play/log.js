// A game's actions with their times, as text: "5@1200 d@2750 undo@4100".

import { require } from "../../game/errors.js";
import { split } from "../../game/position.js";

/** A log from outside. Its form is checked here, and its actions by replaying them. */
export function parseLog(/** @type {string} */ text) {
  const entries = text.match(/\S+/g) ?? [];
  let previous = 0;
  for (const entry of entries) {
    require(/^[a-z0-9:]{1,8}@\d{1,14}$/.test(entry), "bad_log", { entry: entry.slice(0, 40) });
    require(timeOf(entry) >= previous, "log_backwards");
    previous = timeOf(entry);
  }
  return entries.join(" ");
}

/** @param {string} entry */
export const actionOf = (entry) => entry.slice(0, entry.indexOf("@"));

/** Milliseconds from the start of the game. @param {string} entry */
export const timeOf = (entry) => Number(entry.slice(entry.lastIndexOf("@") + 1));

/** @param {string} log */
export const actionsOf = (log) => split(log).map(actionOf);

/** A clock that was set back must not reorder the log. */
export function extended(
  /** @type {string} */ log,
  /** @type {string} */ action,
  /** @type {number} */ elapsed,
) {
  return `${log} ${action}@${Math.max(elapsed, timeOf(log))}`.trimStart();
}
