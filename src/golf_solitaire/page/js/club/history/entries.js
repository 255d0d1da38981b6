// Games and rounds in the form that a file carries. They are checked by replaying them.

import { EASTMOST, HOLES, MAX_ACTIONS, WESTMOST } from "../../facts.js";
/** @import {Engine} from "../play/dealer.js" */
/** @import {Game} from "../play/game.js" */
/** @import {Round} from "../play/rounds.js" */
import { dealNumber, isOneDeck, layOut } from "../../game/deals.js";
import { GolfError, require } from "../../game/errors.js";
import { along, isOver, score } from "../../game/position.js";
import { checkBegun, isDay, isDealOf } from "../play/daily.js";
import { summaryOf, versionOf } from "../play/game.js";
import { MAX_LINES } from "../play/hints.js";
import { parseLog } from "../play/log.js";
import { checkDeals, holeId } from "../play/rounds.js";
import { isSetting, termsKey } from "../settings.js";
import { copiesOf } from "./family.js";

/** @typedef {Record<string, (value: any) => boolean>} Shape */

/** @param {RegExp} pattern */
const text = (pattern) => (/** @type {unknown} */ value) =>
  typeof value === "string" && pattern.test(value);
/** @param {number} least @param {number} most */
const whole = (least, most) => (/** @type {any} */ value) =>
  Number.isInteger(value) && value >= least && value <= most;
/** @param {Shape[string]} item @param {number} most */
const list = (item, most) => (/** @type {unknown} */ value) =>
  Array.isArray(value) && value.length <= most && value.every(item);
/** @param {Shape[string]} isValid */
const orNull = (isValid) => (/** @type {unknown} */ value) => value === null || isValid(value);
const flag = (/** @type {unknown} */ value) => typeof value === "boolean";
const familyId = text(/^[a-z0-9]{1,32}$/);

/** @type {Shape} */
const COMMON = {
  rules: (value) => isSetting("rules", value),
  decks: (value) => isSetting("decks", value),
  scoring: (value) => isSetting("scoring", value),
  started_at: whole(0, 10 ** 14 - 1),
};
const ROUND = { ...COMMON, id: familyId, winnable_only: flag, deals: list(text(/^/), HOLES) };
const ROUND_MAY_HAVE = {
  abandoned: flag,
  grade: orNull(text(/^(easy|medium|hard)$/)),
  fork_of: orNull(familyId),
};
const GAME = {
  ...COMMON,
  id: text(/^[a-z0-9]{1,32}(-[1-9])?$/),
  kind: text(/^(casual|daily|round|practice|league)$/),
  deal: (/** @type {unknown} */ value) => value === null || typeof value === "string",
  cards: text(/^.{0,400}$/s),
  log: text(/^.{0,125000}$/s),
};
const GAME_MAY_HAVE = {
  lines: list(text(/^.{0,300}$/s), MAX_LINES),
  by_number: flag,
  day: orNull(isDay),
  utc_offset: whole(WESTMOST, EASTMOST),
  round_id: orNull(familyId),
  hole_number: orNull(whole(1, HOLES)),
  aided: flag,
  grade: orNull(text(/^(easy|medium|hard|unwinnable)$/)),
  fork_of: orNull(familyId),
};

/**
 * A game as it is exported or sent, without `best`, which the receiver works out again.
 * @param {Game} game
 */
export const gameEntry = ({ best: _, ...entry }) => entry;

/**
 * Checks the entries and turns them into copies. The first fault is thrown, naming its entry.
 * @param {any[]} roundEntries @param {any[]} gameEntries @param {Engine} engine
 */
export async function restore(roundEntries, gameEntries, engine) {
  /** @type {Map<string, Round>} */
  const rounds = new Map();
  /** @type {Map<string, Game>} */
  const games = new Map();
  await each("round", roundEntries, (entry) => {
    const round = shaped(entry, ROUND, ROUND_MAY_HAVE);
    require(!rounds.has(round.id), "twice");
    round.deals = round.deals.map(dealNumber);
    checkDeals(round.deals);
    rounds.set(round.id, round);
  });
  await each("game", gameEntries, async (entry) => {
    const fields = shaped(entry, GAME, GAME_MAY_HAVE);
    require(!games.has(fields.id), "twice");
    const game = await dealtAgain(fields, engine);
    await checkKind(game, rounds, engine);
    summaryOf(game); // This replays the log, and throws if an action is illegal.
    games.set(game.id, game);
  });
  await each("round", [...rounds.values()], (round) => checkHoles(round, games));
  return copiesOf(rounds.values(), [...games.values()]);
}

/** @param {string} what @param {any[]} entries @param {(entry: any) => unknown} check */
async function each(what, entries, check) {
  for (const [index, entry] of entries.entries()) {
    try {
      await check(entry);
    } catch (error) {
      if (!(error instanceof GolfError) || error.code === "no_engine") throw error;
      const cause = { code: error.code, args: error.facts };
      throw new GolfError(`bad_${what}`, { number: index + 1, id: entry?.id, cause });
    }
  }
}

/**
 * Checks an entry's fields, and returns it without the empty ones.
 * @param {any} entry @param {Shape} needed @param {Shape} optional @returns {any}
 */
function shaped(entry, needed, optional) {
  for (const [field, isValid] of Object.entries(needed))
    require(isValid(entry?.[field]), "malformed", { field });
  const kept = Object.entries(entry).filter(([field, value]) => {
    if (Object.hasOwn(needed, field)) return true;
    const isValid = Object.hasOwn(optional, field) && optional[field](value);
    require(isValid, "malformed", { field: field.slice(0, 40) });
    return Array.isArray(value) ? value.length : value;
  });
  return Object.fromEntries(kept);
}

/** @param {Game} entry @param {Engine} engine @returns {Promise<Game>} */
async function dealtAgain(entry, engine) {
  const deal = entry.deal === null ? null : dealNumber(entry.deal);
  const dealt = entry.cards.trim().split(/\s+/);
  const cards = dealt.join(" ");
  if (deal) {
    const expected = await engine.shuffled(deal, entry.decks);
    require(cards === expected.join(" "), "wrong_cards", { deal });
  } else require(entry.decks === 1 && isOneDeck(dealt), "not_a_deck");
  const game = { ...entry, deal, cards, log: parseLog(entry.log) };
  // A game at its limit can still be reviewed and resigned.
  require(versionOf(game) <= MAX_ACTIONS + 2, "log_too_long", { most: MAX_ACTIONS });

  const start = layOut(dealt, entry.rules);
  require(Boolean(entry.lines) === (entry.decks === 2), "lines_and_decks");
  if (!entry.lines) return { ...game, best: await engine.bestScore(start) };
  const lines = entry.lines.map((line) => line.toLowerCase().match(/[^\s,]+/g) ?? []);
  const ends = lines.map((moves) => along(start, moves)[moves.length]);
  require(ends.every(isOver), "unfinished_line");
  return { ...game, best: score(ends[0]), lines: lines.map((moves) => moves.join(" ")) };
}

/** @param {Game} game @param {Map<string, Round>} rounds @param {Engine} engine */
async function checkKind(game, rounds, engine) {
  const { id, kind, day, round_id, hole_number: hole } = game;
  require((kind === "daily") === Boolean(day), "kind_and_day");
  if (kind !== "practice") require((kind === "league") === !game.deal, "kind_and_deal");
  if (day) {
    checkBegun(day, game.started_at);
    require(game.decks === 1 && (await isDealOf(day, game, engine)), "wrong_daily", { day });
  }
  if (kind !== "round") return require(!round_id && !hole && !id.includes("-"), "stray_hole");
  const round = rounds.get(round_id ?? "");
  require(round && hole, "missing_round");
  const isIts = id === holeId(round.id, hole) && game.deal === round.deals[hole - 1];
  const isAlike = termsKey(game) === termsKey(round) && game.fork_of === round.fork_of;
  require(isIts && isAlike, "wrong_hole", { hole });
}

/** @param {Round} round @param {Map<string, Game>} games */
function checkHoles({ id }, games) {
  require(games.has(holeId(id, 1)), "missing_first_hole");
  for (let hole = 2; hole <= HOLES; hole++) {
    if (!games.has(holeId(id, hole))) continue;
    const before = games.get(holeId(id, hole - 1));
    require(before && summaryOf(before).closed, "hole_too_early", { hole });
  }
}
