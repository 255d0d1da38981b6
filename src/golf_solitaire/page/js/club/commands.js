// What a player can do to their games and rounds. Each answers a game and the changes to store.

import { DAILY_LEVELS, DEFAULTS, HOLES } from "../facts.js";
/** @import {Level, Settings} from "../facts.js" */
/** @import {Chance, Engine} from "./play/dealer.js" */
/** @import {Game} from "./play/game.js" */
/** @import {Scorecard} from "./play/rounds.js" */
/** @import {Terms} from "./settings.js" */
/** @import {Changes, SavedGames} from "./history/saved.js" */
import { require } from "../game/errors.js";
import { courseOf } from "./play/courses.js";
import { countsForStreak, levelOf, localDay, newDaily } from "./play/daily.js";
import { gradeOf, isWinnable, randomDeals } from "./play/dealer.js";
import {
  act as acted,
  holeOf,
  newGame,
  practice,
  startOf,
  summaryOf,
  versionOf,
} from "./play/game.js";
import { extended } from "./play/log.js";
import { checkDeals, holeId, teeOff } from "./play/rounds.js";
import { settingsOf, termsKey } from "./settings.js";

/**
 * @typedef {[Game, Changes]} Outcome
 * @typedef {Partial<Terms> & {
 *   winnable_only?: boolean, resume?: boolean, deal?: string, daily?: string, utc_offset?: number,
 *   deals?: string[], grade?: Level, replaces?: string[],
 * }} GameRequest A game or a round to start. What it leaves open, the settings decide.
 */

/** @param {GameRequest} asked */
const namesItsCards = ({ deal, daily, deals }) => Boolean(deal || daily || deals);

/** Named cards must be the same for everyone, so settings do not shape them. */
export function termsFor(/** @type {GameRequest} */ asked, /** @type {Settings} */ settings) {
  const defaults = namesItsCards(asked) ? DEFAULTS : settings;
  return {
    rules: asked.rules ?? defaults.rules,
    decks: asked.decks ?? defaults.decks,
    scoring: asked.scoring ?? settings.scoring,
  };
}

/** @param {GameRequest} asked @param {Settings} settings */
const wantsWinnable = (asked, settings) =>
  Boolean(asked.grade) || (asked.winnable_only ?? settings.winnable_only);

/** The grade to deal. Two decks are only easy or not, so a harder setting means any. */
export function levelFor(/** @type {GameRequest} */ asked, /** @type {Settings} */ settings) {
  const hasAllGrades = termsFor(asked, settings).decks === 1;
  require(hasAllGrades || (asked.grade ?? "easy") === "easy", "grade_is_one_deck");
  if (asked.grade || namesItsCards(asked) || !wantsWinnable(asked, settings)) return asked.grade;
  const isDealt = settings.grade === "easy" || hasAllGrades;
  return isDealt && settings.grade !== "any" ? settings.grade : undefined;
}

/**
 * Deal a game or return to one, and resign those that it replaces.
 * @param {SavedGames} saved @param {GameRequest} asked @param {number} now @param {Chance} chance
 * @param {Engine} engine @returns {Promise<Outcome>}
 */
export async function startGame(saved, asked, now, chance, engine) {
  require(!(asked.deal && asked.daily), "deal_and_daily");
  const isLevelledDaily = asked.daily && DAILY_LEVELS.some((level) => level === asked.grade);
  require(isLevelledDaily || !(asked.grade && namesItsCards(asked)), "grade_and_deal");
  const old = [...new Set(asked.replaces)].map((id) => saved.game(id));
  require(!old.some(({ kind }) => kind === "round"), "cannot_replace_hole");
  const waiting = resumable(saved, asked, now);
  let game = waiting
    ? saved.game(waiting.id)
    : await deal(asked, settingsOf(saved.choices), now, chance, engine);
  // The same cards under other terms are no way to get a hint back.
  const before = old.find((one) => !waiting && one.cards === game.cards && !summaryOf(one).begun);
  if (before && holeOf(before).hinted.size) game = { ...game, log: extended("", "hint", 0) };
  if (before?.rules === game.rules)
    game = { ...game, by_number: before.by_number, grade: before.grade };
  const ended = old
    .filter((one) => summaryOf(one).is_open && one.id !== game.id)
    .map((one) => acted(one, "resign", now));
  return [game, { games: waiting ? ended : [...ended, game], touched: [game.id] }];
}

/**
 * The open game that answers a request to resume. With no cards named, any casual one does.
 * @param {SavedGames} saved @param {GameRequest} asked @param {number} now
 */
export function resumable(saved, asked, now) {
  if (!asked.resume) return undefined;
  const [kind, day] = asked.daily ? ["daily", asked.daily] : ["casual", null];
  let found = saved.openGames().filter((game) => game.kind === kind && game.daily === day);
  if (namesItsCards(asked)) {
    const { rules, decks } = termsFor(asked, settingsOf(saved.choices));
    found = found.filter(
      (game) =>
        game.rules === rules && game.decks === decks && game.deal === (asked.deal ?? game.deal),
    );
  }
  if (asked.daily) found = found.filter((game) => levelOf(game) === asked.grade);
  else if (asked.grade) found = found.filter(({ grade }) => grade === asked.grade);
  // A game that cannot count for its day must not stand in for one that can.
  const counting = found.filter((game) => countsForStreak(game, now));
  return (counting.length || day === localDay(now, asked.utc_offset ?? 0) ? counting : found).at(0);
}

/** @param {SavedGames} saved @param {string} id @returns {Outcome} */
export function openGame(saved, id) {
  const game = saved.game(id);
  require(!game.fork_of, "set_aside");
  return [game, { touched: [id] }];
}

/**
 * A hint is only paid for here, so that it counts at once. Thinking of it takes the engine.
 * @param {SavedGames} saved @param {string} id @param {string} action @param {number} version
 * @param {number} now
 */
export function act(saved, id, action, version, now) {
  const game = saved.game(id);
  require(version === versionOf(game), "stale", { version });
  require(action !== "review", "review_is_no_action");
  return played(acted(game, action, now));
}

/** @param {SavedGames} saved @param {string} id @param {number} moves @param {number} now @param {Chance} chance */
export function practise(saved, id, moves, now, chance) {
  return played(practice(chance.id(), saved.game(id), moves, now));
}

/** A stuck game cannot go on without an undo, which is help already. @param {Game} game */
export function reviewWouldHelp(game) {
  const { is_open, status, kind } = summaryOf(game);
  return is_open && status === "playing" && kind !== "practice" && !holeOf(game).reviewed;
}

/**
 * Note the look at the stock, where that is news. No date or order changes.
 * @param {SavedGames} saved @param {string} id @param {boolean} markHelped @param {number} now
 * @returns {Outcome}
 */
export function review(saved, id, markHelped, now) {
  const game = saved.game(id);
  const helps = reviewWouldHelp(game);
  require(markHelped || !helps, "review_needs_consent");
  if (!helps && (summaryOf(game).exposed_at !== null || game.fork_of)) return [game, {}];
  const marked = acted(game, "review", now);
  return [marked, { games: [marked] }];
}

/**
 * Start a round and deal its first hole, or return to the latest hole of one like it.
 * @param {SavedGames} saved @param {GameRequest} asked @param {number} now @param {Chance} chance
 * @param {Engine} engine @returns {Promise<Outcome>}
 */
export async function startRound(saved, asked, now, chance, engine) {
  const settings = settingsOf(saved.choices);
  const terms = termsFor(asked, settings);
  let grade = levelFor(asked, settings);
  const waiting =
    asked.resume && saved.roundsInProgress().find((card) => suits(card, asked, terms));
  if (waiting) return openGame(saved, holeId(waiting.round.id, waiting.holes.length));

  let winnable_only = wantsWinnable(asked, settings);
  const deals =
    asked.deals ?? (await randomDeals(HOLES, terms, winnable_only, grade, chance, engine));
  checkDeals(deals);
  // A link is not taken at its word: the round must compare with its like.
  const course = courseOf({ ...terms, deals });
  const unknown = course ? [] : (asked.deals ?? []);
  if (course) [winnable_only, grade] = [true, course.grade];
  for (const one of unknown) winnable_only &&= await isWinnable(one, terms, engine);
  for (const one of unknown)
    if (grade && (await gradeOf(one, terms, engine)) !== grade) grade = undefined;
  const round = { id: chance.id(), ...terms, started_at: now, winnable_only, grade, deals };
  const first = await teeOff(round, 1, now, engine);
  return [first, { games: [first], rounds: [round], touched: [first.id] }];
}

/** Whether a round is the one wished for. @param {Scorecard} card @param {GameRequest} asked @param {Terms} terms */
export const suits = ({ round }, { deals }, terms) =>
  !deals || (round.deals.join() === deals.join() && termsKey(round) === termsKey(terms));

/**
 * Go on to the next hole, scoring a stuck one as it stands. Asking again is harmless.
 * @param {SavedGames} saved @param {string} id @param {number} number @param {number} now
 * @param {Engine} engine @returns {Promise<Outcome>}
 */
export async function goToHole(saved, id, number, now, engine) {
  const card = saved.scorecard(id);
  const { round, holes, status } = card;
  if (number <= holes.length) return openGame(saved, holeId(id, number));
  require(status === "playing", "round_over", { status });
  const inTurn = number === holes.length + 1 && holes[number - 2].status !== "playing";
  require(inTurn, "hole_out_of_turn", { hole: number - 1 });
  const closed = lastHoleClosed(saved, card, now);
  const game = await teeOff(round, number, now, engine);
  return [game, { games: [closed, game], touched: [game.id] }];
}

/**
 * Score the open hole as it stands. Before the ninth, that abandons the round, and a hole with no
 * move is left as it is, so that it does not count as played.
 * @param {SavedGames} saved @param {string} id @param {number} now @returns {Outcome}
 */
export function endRound(saved, id, now) {
  const card = saved.scorecard(id);
  const [isEarly, hole] = [card.holes.length < HOLES, card.holes[card.holes.length - 1]];
  const last = isEarly && !hole.begun ? saved.game(hole.id) : lastHoleClosed(saved, card, now);
  const abandons = card.status === "playing" && isEarly;
  return [last, { games: [last], rounds: abandons ? [{ ...card.round, abandoned: true }] : [] }];
}

/**
 * @param {GameRequest} asked @param {Settings} settings @param {number} now @param {Chance} chance
 * @param {Engine} engine @returns {Promise<Game>}
 */
async function deal(asked, settings, now, chance, engine) {
  const [terms, grade] = [termsFor(asked, settings), levelFor(asked, settings)];
  if (asked.daily) {
    const offset = asked.utc_offset ?? 0;
    const game = await newDaily(chance.id(), asked.daily, terms, offset, now, engine, grade);
    return { ...game, grade: grade ?? (await engine.grade(startOf(game))) };
  }
  const winnableOnly = wantsWinnable(asked, settings);
  const number =
    asked.deal ?? (await randomDeals(1, terms, winnableOnly, grade, chance, engine))[0];
  const game = await newGame(chance.id(), "casual", number, terms, now, engine);
  return asked.deal ? { ...game, by_number: true } : { ...game, grade };
}

/** @param {Game} game @returns {Outcome} */
export const played = (game) => [game, { games: [game], touched: [game.id] }];

/** @param {SavedGames} saved @param {Scorecard} card @param {number} now */
function lastHoleClosed(saved, { round, holes }, now) {
  const game = saved.game(holeId(round.id, holes.length));
  return summaryOf(game).is_open ? acted(game, "resign", now) : game;
}
