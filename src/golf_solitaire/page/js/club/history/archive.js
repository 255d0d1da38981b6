// The export file: a player's settings, rounds, games and lists.

import { FORMAT, VERSION } from "../../facts.js";
/** @import {Engine} from "../play/dealer.js" */
/** @import {Lists} from "./lists.js" */
/** @import {Settings} from "../../facts.js" */
/** @import {SavedGames} from "./saved.js" */
import { GolfError, require } from "../../game/errors.js";
import { sorted } from "../builtins.js";
import { isSetting, SITE_DEFAULTS, settingsOf } from "../settings.js";
import { gameEntry, restore } from "./entries.js";
import { kindOf } from "./lists.js";

/**
 * The export file, with a line for each item, round and game. The most recent game is last.
 * @param {SavedGames} saved
 */
export function write(saved) {
  const array = (/** @type {object[]} */ entries) =>
    `[${entries.map((entry) => `\n${JSON.stringify(entry)}`).join(",")}]`;
  const { drills, ...others } = saved.lists;
  const kinds = Object.entries(others).map(([kind, items]) => `"${kind}":${array(items)}`);
  // The publisher's defaults are left out, or an import would make them the player's choices.
  const settings = Object.entries(settingsOf(saved.choices)).filter(
    ([name]) => name in saved.choices || !(name in SITE_DEFAULTS),
  );
  return [
    `{"format":"${FORMAT}","version":${VERSION},`,
    `"settings":${JSON.stringify(Object.fromEntries(settings))},`,
    ...(drills ? [`"drills":${array(drills)},`] : []),
    ...(kinds.length ? [`"lists":{${kinds}},`] : []),
    `"rounds":${array(sorted(saved.rounds.values(), (round) => [round.started_at, round.id]))},`,
    `"games":${array(saved.latestFirst().reverse().map(gameEntry))}}\n`,
  ].join("\n");
}

/**
 * Parses and checks an export file. Throws for the first fault in it.
 * @param {string} text @param {Engine} engine
 */
export async function read(text, engine) {
  require(text.trim(), "empty_file");
  const content = parse(text);
  require(content?.format === FORMAT, "not_an_export");
  const { version, settings, rounds, games, drills = [], lists: others = {} } = content;
  require(!(version > VERSION), "newer_file", { version });
  require([1, 2, 3].includes(version), "malformed", { field: "version" });
  require(settings?.constructor === Object, "malformed", { field: "settings" });
  for (const [name, value] of Object.entries(settings))
    require(isSetting(name, value), "malformed", { field: `settings.${name.slice(0, 40)}` });
  require(Array.isArray(rounds), "malformed", { field: "rounds" });
  require(Array.isArray(games), "malformed", { field: "games" });
  require(others?.constructor === Object, "malformed", { field: "lists" });
  /** @type {Lists} */
  const lists = { ...others, drills };
  for (const [name, items] of Object.entries(lists)) {
    const { most, isValid } = kindOf(name);
    const isList = /^[a-z][a-z_]{0,31}$/.test(name) && Array.isArray(items) && items.length <= most;
    require(isList && items.every((item) => isValid(item)), "malformed", {
      field: name.slice(0, 40),
    });
  }
  return {
    lists,
    settings: /** @type {Partial<Settings>} */ (settings),
    copies: await restore(rounds, games, engine),
  };
}

/** @param {string} text */
function parse(text) {
  try {
    return JSON.parse(text);
  } catch {
    throw new GolfError(text.includes(`"${FORMAT}"`) ? "not_json" : "not_an_export");
  }
}
