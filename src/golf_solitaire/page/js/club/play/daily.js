// Today's deal, and streaks of winning it. A day is "YYYY-MM-DD".

import { EASTMOST } from "../../facts.js";
/** @import {Rules} from "../../facts.js" */
/** @import {Engine} from "./dealer.js" */
/** @import {Game, Summary} from "./game.js" */
/** @import {Terms} from "../settings.js" */
import { require } from "../../game/errors.js";
import { sha256, sorted } from "../builtins.js";
import { isWinnable } from "./dealer.js";
import { newGame } from "./game.js";

const DAY = 24 * 3600 * 1000;

/**
 * The first winnable deal in a sequence hashed from the date and the rules.
 * Every installation and every release must agree on this, so it can never change.
 * @param {string} day @param {Rules} rules @param {Engine} engine
 */
export async function dailyDeal(day, rules, engine) {
  for (let n = 0; ; n++) {
    const digest = BigInt(`0x${sha256(`golf daily ${day} ${rules} ${n}`)}`);
    const deal = String((digest % 9_999_999n) + 1n);
    if (await isWinnable(deal, { rules, decks: 1 }, engine)) return deal;
  }
}

/** @param {number} instant @param {number} utcOffset */
export const localDay = (instant, utcOffset) =>
  new Date(instant + utcOffset * 60_000).toISOString().slice(0, 10);

/** Days since 1970. @param {string} day */
export const ordinal = (day) => Date.parse(`${day}T00:00Z`) / DAY;

/** @param {unknown} text */
export function isDay(text) {
  if (typeof text !== "string" || !/^(?!0000)\d{4}-\d\d-\d\d$/.test(text)) return false;
  return !Number.isNaN(ordinal(text)) && localDay(ordinal(text) * DAY, 0) === text;
}

/** @param {string} day @param {number} now */
export function checkBegun(day, now) {
  require(day <= localDay(now, EASTMOST), "day_not_begun", { day });
}

/**
 * @param {string} id @param {string} day @param {Terms} terms @param {number} utc_offset
 * @param {number} now @param {Engine} engine @returns {Promise<Game>}
 */
export async function newDaily(id, day, terms, utc_offset, now, engine) {
  checkBegun(day, now);
  require(terms.decks === 1, "daily_is_one_deck");
  const deal = await dailyDeal(day, terms.rules, engine);
  const game = await newGame(id, "daily", deal, terms, now, engine);
  return { ...game, day, ...(utc_offset ? { utc_offset } : {}) };
}

/**
 * Whether a game counts for its date, or still would if it were won now.
 * It must begin on its date and be won by the end of the next, where the player was at the start.
 * A win that a merge set aside counts too, since the daily deal may be tried again.
 * @param {Summary} game @param {number} now
 */
export function countsForStreak(
  { daily, utc_offset, started_at, played_at, status, is_open },
  now,
) {
  if (!daily || daily !== localDay(started_at, utc_offset)) return false;
  if (daily > localDay(now, utc_offset)) return false; // dated by a wrong clock
  if (!(status === "won" || is_open)) return false;
  const end = status === "won" ? played_at : Math.max(now, played_at);
  return ordinal(localDay(end, utc_offset)) - ordinal(daily) <= 1;
}

/** The streaks among the daily games of one rule set. @param {Summary[]} games @param {string} today @param {number} now */
export function streak(games, today, now) {
  /** @type {Set<number>} */
  const won = new Set();
  const undecided = new Set([ordinal(today)]);
  for (const game of games) {
    if (game.daily && countsForStreak(game, now))
      (game.status === "won" ? won : undecided).add(ordinal(game.daily));
  }

  /** @type {Map<number, number>} */
  const endingOn = new Map();
  for (const day of sorted(won, (day) => day)) endingOn.set(day, (endingOn.get(day - 1) ?? 0) + 1);

  // A day that can still be won has not broken the streak yet.
  let latest = Math.max(ordinal(today), ...won);
  while (!won.has(latest) && undecided.has(latest)) latest -= 1;
  return { current: endingOn.get(latest) ?? 0, best: Math.max(0, ...endingOn.values()) };
}

/**
 * The game that a month's calendar shows for each day and rule set, in order.
 * @param {Summary[]} games @param {string} month "YYYY-MM" @param {number} now
 */
export function bestOfEachDay(games, month, now) {
  const counts = (/** @type {Summary} */ game) => countsForStreak(game, now);
  const canSaveYesterday = (/** @type {Summary} */ game) =>
    counts(game) && game.daily !== localDay(now, game.utc_offset);
  const shown = games.filter(
    (game) => game.daily?.startsWith(month) && (game.begun || canSaveYesterday(game)),
  );
  const byMerit = sorted(shown, (game) => [
    ...[counts(game), game.status === "won", game.is_open, -game.score, game.id],
  ]);
  const best = new Map(byMerit.map((game) => [`${game.daily} ${game.rules}`, game]));
  return sorted(best, ([key]) => key).map(([, game]) => game);
}
