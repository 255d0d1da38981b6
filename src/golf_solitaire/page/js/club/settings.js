// What a player has chosen. A new setting needs a default, so that older records still load.

/** @import {Rules} from "../game/rules.js" */
/** @import {Scoring} from "../game/scoring.js" */
import { RULES } from "../game/rules.js";
import { SCORINGS } from "../game/scoring.js";
import { compare } from "./builtins.js";

/**
 * @typedef {{rules: Rules, decks: number, scoring: Scoring}} Terms
 * @typedef {"easy" | "medium" | "hard"} Level
 * @typedef {Level | "unwinnable"} Grade
 * @typedef {typeof DEFAULTS} Settings
 * @typedef {Record<string, [when: number, value: any]>} Choices
 */

/** @type {Level[]} The grades that can be asked for. */
export const LEVELS = ["easy", "medium", "hard"];

export const DEFAULTS = {
  rules: /** @type {Rules} */ ("classic"),
  decks: 1,
  scoring: /** @type {Scoring} */ ("golf"),
  winnable_only: true,
  /** Of winnable deals. */
  grade: /** @type {Level | "any"} */ ("any"),
  adviser: "solver",
  theme: "system",
  four_colours: false,
  highlight_playable: false,
  count_ranks: false,
  sounds: false,
  left_handed: false,
  shortcuts: true,
  language: "auto",
  felt: "green",
  back: "classic",
  calm: false,
  guided: false,
};

/** @type {Record<string, unknown[]>} */
const OPTIONS = {
  rules: RULES,
  decks: [1, 2],
  scoring: SCORINGS,
  grade: [...LEVELS, "any"],
  adviser: ["solver", "caddie"],
  theme: ["system", "light", "dark"],
  language: ["auto", "en", "de", "es", "fr", "pt-BR", "ru", "ja"],
};

/** @param {string} name @param {unknown} value */
export function isSetting(name, value) {
  if (!Object.hasOwn(DEFAULTS, name)) return false;
  if (name in OPTIONS) return OPTIONS[name].includes(value);
  if (typeof DEFAULTS[/** @type {keyof Settings} */ (name)] === "boolean")
    return typeof value === "boolean";
  return typeof value === "string" && /^[a-z]{1,16}$/.test(value);
}

/** What a later release chose stays among the choices, and is passed over here. */
export function settingsOf(/** @type {Choices} */ choices) {
  const values = Object.entries(choices).map(([name, [, value]]) => [name, value]);
  const known = values.filter(([name, value]) => isSetting(name, value));
  return /** @type {Settings} */ ({ ...DEFAULTS, ...Object.fromEntries(known) });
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
