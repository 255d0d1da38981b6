// A day's three deals, and streaks of winning one. A day is "YYYY-MM-DD".

import { DAILY_LEVELS, EASTMOST, RULES } from "../../facts.js";
/** @import {Level, Rules, Settings} from "../../facts.js" */
/** @import {Engine} from "./dealer.js" */
/** @import {Game, Summary} from "./game.js" */
/** @import {Terms} from "../settings.js" */
import { require } from "../../game/errors.js";
import { grouped, sha256, sorted } from "../builtins.js";
import { isWinnable } from "./dealer.js";
import { newGame } from "./game.js";

const DAY = 24 * 3600 * 1000;
/** Their levels. The standard deal, which players know as Surprise, has none. */
export const DEALS_OF_A_DAY = [...DAILY_LEVELS, undefined];

/**
 * The standard deal is the first winnable one in a sequence hashed from the date and the rules.
 * One of a level is the first of that grade in the day's own stretch of numbers.
 * Every installation and every release must agree on this, so it can never change.
 * @param {string} day @param {Rules} rules @param {Engine} engine @param {Level} [level]
 */
export async function dailyDeal(day, rules, engine, level) {
  if (level) return engine.findDeal(level, rules, 1, `${stretch(day, rules, level)}0000`);
  for (let n = 0; ; n++) {
    const digest = BigInt(`0x${sha256(`golf daily ${day} ${rules} ${n}`)}`);
    const deal = String((digest % 9_999_999n) + 1n);
    if (await isWinnable(deal, { rules, decks: 1 }, engine)) return deal;
  }
}

/** The first ten of a deal's fourteen digits. @param {string} day @param {Rules} rules @param {Level} level */
const stretch = (day, rules, level) =>
  `${DAILY_LEVELS.indexOf(level) + 1}${RULES.indexOf(rules)}${day.replaceAll("-", "")}`;

/**
 * Nothing but for an easy or medium daily. Its number tells, so no stored field has to.
 * @param {{daily?: string | null, deal?: string | null}} game @returns {Level | undefined}
 */
export const levelOf = ({ daily, deal }) =>
  daily && deal?.length === 14 ? DAILY_LEVELS[Number(deal[0]) - 1] : undefined;

/** The deal of the day that is most like those that the settings deal. @param {Settings} settings */
export const levelFitting = ({ winnable_only, grade }) =>
  DAILY_LEVELS.find((level) => winnable_only && level === grade);

/**
 * Within its stretch, a deal of a level is taken on trust: finding it again is slow.
 * @param {string} day @param {Game} game @param {Engine} engine
 */
export async function isDealOf(day, { deal, rules, grade }, engine) {
  const level = levelOf({ daily: day, deal });
  if (level) return deal?.startsWith(stretch(day, rules, level)) && (grade ?? level) === level;
  return deal === (await dailyDeal(day, rules, engine));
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
 * @param {number} now @param {Engine} engine @param {Level} [level] @returns {Promise<Game>}
 */
export async function newDaily(id, day, terms, utc_offset, now, engine, level) {
  checkBegun(day, now);
  require(terms.decks === 1, "daily_is_one_deck");
  const deal = await dailyDeal(day, terms.rules, engine, level);
  const game = await newGame(id, "daily", deal, terms, now, engine);
  return { ...game, day, ...(utc_offset ? { utc_offset } : {}) };
}

/**
 * The games, with each later try of a daily deal dated as the try that was begun on its day.
 * So a lost deal can still save its day without being restarted.
 * @template {Summary} Try @param {Try[]} games @param {Summary[]} others of the same deals
 */
export function backdated(games, others) {
  const latestFirst = sorted(others.filter(isOnTime), (one) => [-one.started_at, one.utc_offset]);
  const onTime = grouped(latestFirst, dealOf);
  return games.map((game) => {
    const tries = game.daily && !isOnTime(game) ? onTime.get(dealOf(game)) : undefined;
    const first = tries?.find(({ started_at }) => started_at <= game.started_at);
    return first ? { ...game, started_at: first.started_at, utc_offset: first.utc_offset } : game;
  });
}

/** @param {Summary} game */
const isOnTime = ({ daily, started_at, utc_offset }) =>
  daily !== null && daily === localDay(started_at, utc_offset);

/** @param {Summary} game */
const dealOf = ({ daily, rules, deal }) => `${daily} ${rules} ${deal}`;

/**
 * Whether a win counts for its date. For any other game, whether winning its deal now would.
 * It must begin on its date and be won by the end of the next, where the player was at the start.
 * A win that a merge set aside counts too, since the daily deal may be tried again.
 * @param {Summary} game which has been `backdated` @param {number} now
 */
export function countsForStreak(game, now) {
  const { daily, utc_offset, played_at, status } = game;
  if (!daily || !isOnTime(game)) return false;
  if (daily > localDay(now, utc_offset)) return false; // dated by a wrong clock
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
 * The game that a month's calendar shows for each day, rule set and level, in order.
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
    ...[counts(game), game.status === "won", game.is_open, !game.fork_of],
    ...[-game.score, -game.played_at, game.id],
  ]);
  const best = new Map(
    byMerit.map((game) => [[game.daily, game.rules, levelOf(game)].join(), game]),
  );
  return sorted(best, ([key]) => key).map(([, game]) => game);
}
