// What a player has chosen. The settings and their defaults are declared in club/settings.py.

import { CHOICES, DEFAULTS } from "../facts.js";
/** @import {Rules, Scoring, Settings} from "../facts.js" */
import { compare } from "./builtins.js";

/**
 * @typedef {{rules: Rules, decks: number, scoring: Scoring}} Terms
 * @typedef {Record<string, [when: number, value: any]>} Choices
 */

/** The publisher's defaults, which web/site/bundle.py fills in. @type {Partial<Settings>} */
export const SITE_DEFAULTS = Object.freeze({});

/** @param {string} name @param {unknown} value */
export function isSetting(name, value) {
  if (!Object.hasOwn(DEFAULTS, name)) return false;
  if (name in CHOICES) return CHOICES[name].some((choice) => choice === value);
  if (typeof DEFAULTS[/** @type {keyof Settings} */ (name)] === "boolean")
    return typeof value === "boolean";
  return typeof value === "string" && /^[a-z]{1,16}$/.test(value);
}

/** What a later release chose stays among the choices, and is passed over here. */
export function settingsOf(/** @type {Choices} */ choices) {
  const values = Object.entries(choices).map(([name, [, value]]) => [name, value]);
  const known = values.filter(([name, value]) => isSetting(name, value));
  return /** @type {Settings} */ ({ ...DEFAULTS, ...SITE_DEFAULTS, ...Object.fromEntries(known) });
}

/**
 * A change outranks what it replaces, even if a wrong clock dated that in the future.
 * @param {Choices} choices @param {Partial<Settings>} values @param {number} now @returns {Choices}
 */
export function choose(choices, values, now) {
  const changed = Object.entries(values).map(([name, value]) => [
    name,
    [Math.max(now, (choices[name]?.[0] ?? -1) + 1), value],
  ]);
  return { ...choices, ...Object.fromEntries(changed) };
}

/** Field by field, the later change wins. @param {Choices} ours @param {Choices} theirs */
export function mergeChoices(ours, theirs) {
  const rank = (/** @type {Choices[string]} */ [when, value]) => [when, JSON.stringify(value)];
  const later = Object.entries(theirs).filter(
    ([name, choice]) => !ours[name] || compare(rank(choice), rank(ours[name])) > 0,
  );
  return { ...ours, ...Object.fromEntries(later) };
}

/** @param {Terms} of @returns {Terms} */
export const termsOf = ({ rules, decks, scoring }) => ({ rules, decks, scoring });

/** Equal for equal terms, and in their order. @param {Terms} terms */
export const termsKey = ({ rules, decks, scoring }) => `${rules} ${decks} ${scoring}`;
