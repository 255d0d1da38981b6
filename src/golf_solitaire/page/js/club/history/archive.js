// The export file: a player's settings, rounds, games and drills.

import { FORMAT, MAX_DRILLS, VERSION } from "../../facts.js";
/** @import {Engine} from "../play/dealer.js" */
/** @import {Drill} from "../coach/drills.js" */
/** @import {Settings} from "../../facts.js" */
/** @import {SavedGames} from "./saved.js" */
import { GolfError, require } from "../../game/errors.js";
import { sorted } from "../builtins.js";
import { isDrill } from "../coach/drills.js";
import { isSetting, settingsOf } from "../settings.js";
import { gameEntry, restore } from "./entries.js";

/**
 * The export file, with a line for each drill, round and game. The most recent game is last.
 * @param {SavedGames} saved
 */
export function write(saved) {
  const array = (/** @type {object[]} */ entries) =>
    `[${entries.map((entry) => `\n${JSON.stringify(entry)}`).join(",")}]`;
  return [
    `{"format":"${FORMAT}","version":${VERSION},`,
    `"settings":${JSON.stringify(settingsOf(saved.choices))},`,
    ...(saved.drills.length ? [`"drills":${array(saved.drills)},`] : []),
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
  const { version, settings, rounds, games, drills = [] } = content;
  require(!(version > VERSION), "newer_file", { version });
  require(version === 1 || version === 2, "malformed", { field: "version" });
  require(settings?.constructor === Object, "malformed", { field: "settings" });
  for (const [name, value] of Object.entries(settings))
    require(isSetting(name, value), "malformed", { field: `settings.${name.slice(0, 40)}` });
  require(Array.isArray(rounds), "malformed", { field: "rounds" });
  require(Array.isArray(games), "malformed", { field: "games" });
  const areDrills = Array.isArray(drills) && drills.length <= MAX_DRILLS && drills.every(isDrill);
  require(areDrills, "malformed", { field: "drills" });
  return {
    drills: /** @type {Drill[]} */ (drills),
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
