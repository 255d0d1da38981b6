// The strokes that a player's decisions lose to best play over nine holes of one grade.

/** @import {Position} from "../../game/position.js" */
/** @import {Grade, Rules} from "../../facts.js" */
/** @import {Step} from "./findings.js" */
/** @import {Kind} from "./kinds.js" */
/** @import {Summary} from "../play/game.js" */
import { along, DRAW, split } from "../../game/position.js";
import { grouped, sorted, sum } from "../builtins.js";
import { flagSeenCards } from "../history/records.js";
import { textOf } from "./drills.js";
import { kindOf } from "./kinds.js";

/**
 * What is kept of a hole's review.
 * @typedef {object} Appraisal
 * @property {number} lost Strokes, by the moves that were made. Resigning is not one.
 * @property {number} share How much of the hole was played, from 0 to 1.
 * @property {Partial<Record<Kind | "other", number>>} byKind The strokes lost.
 * @property {{position: string, move: string, cost: number, kind: Kind | "other"}[]} mistakes The costliest first.
 */

/** @typedef {ReturnType<typeof finishedHoles>[number]} FinishedHole */

/** The cost, in strokes, from which a decision becomes a drill. */
export const MISTAKE = 0.5;
export const WINDOW = 20;
const TREND = 40;
/** How many holes the handicap's trend reaches back. */
export const HISTORY = WINDOW + TREND - 1;

/**
 * The handicaps of the player who follows the tips, and of the one who takes the longest run. They
 * depend on the grade: an easy deal is one on which the longest run works. By benchmarks/handicap.py.
 * @type {Record<Rules, Record<Grade, [tips: number, simple: number]>>}
 */
export const RIVALS = {
  classic: { easy: [14, 14], medium: [29, 36], hard: [25, 32], unwinnable: [29, 41] },
  queens: { easy: [19, 16], medium: [32, 39], hard: [29, 39], unwinnable: [24, 35] },
  wrap: { easy: [26, 24], medium: [37, 38], hard: [32, 35], unwinnable: [30, 34] },
};

const ROUND = 9;
const STOCK = 16;
/** Drawing through the stock is another way to give up, and loses far more than any real play. */
export const MOST_A_HOLE = 15;

/** @param {Position} start @param {Step[]} steps of its review @returns {Appraisal} */
export function appraise(start, steps) {
  const made = steps.filter(({ move }) => move !== "resign");
  const moves = made.map(({ move }) => move);
  const positions = along(start, moves);
  const costly = made.flatMap(({ move, best, cost }, index) => {
    const at = positions[index];
    return cost > 0 ? [{ position: textOf(at), move, cost, kind: kindOf(at, move, best) }] : [];
  });
  const mistakes = costly.filter(({ cost }) => cost >= MISTAKE);
  const byKind = Array.from(
    grouped(costly, ({ kind }) => kind),
    ([kind, alike]) => [kind, sum(alike, ({ cost }) => cost)],
  );
  return {
    lost: sum(made, ({ cost }) => cost),
    share: made.length < steps.length ? sum(moves, (move) => move === DRAW) / STOCK : 1,
    byKind: Object.fromEntries(byKind),
    mistakes: sorted(mistakes, ({ cost }) => -cost),
  };
}

/**
 * The first result of each one-deck hole, the latest first. Nothing that the player does afterwards
 * changes one. Of a hole's copies from several devices, the one that ended first gives it.
 * @param {Summary[]} games all of a player's
 */
export function finishedHoles(games) {
  const atFirstEnd = games.map((game) => {
    const { first } = game;
    return { ...game, moves: "", ...first, played_at: first?.at ?? game.played_at, helped: false };
  });
  const byHole = grouped(
    atFirstEnd.filter(({ decks }) => decks === 1),
    ({ family, hole }) => `${family} ${hole}`,
  );
  const holes = [...byHole.values()].flatMap((copies) => {
    const ended = copies.filter(({ first, listed }) => first && listed);
    const [hole] = sorted(ended, ({ played_at, id }) => [played_at, id]);
    if (!hole) return [];
    // `aided` has no time. The copy that took the help has, unless a merge has dropped that copy.
    const helps = copies.flatMap(({ early_help_at }) => early_help_at ?? []);
    const helped = helps.length ? Math.min(...helps) <= hole.played_at : hole.aided;
    return { ...hole, helped };
  });
  return sorted(flagSeenCards(holes, atFirstEnd), ({ played_at, id }) => [-played_at, id]);
}

/**
 * Those that count for a handicap, of every grade. A hole resigned in its first half says too little.
 * @param {FinishedHole[]} holes @param {Rules} rules
 */
export function ratedHoles(holes, rules) {
  /** @param {FinishedHole} hole */
  const isShort = ({ status, moves }) =>
    status === "resigned" && sum(split(moves), (move) => move === DRAW) < STOCK / 2;
  return holes.filter((hole) => hole.rules === rules && !hole.helped && !isShort(hole));
}

/** The strokes that a hole counts for. @param {Pick<Appraisal, "lost" | "share">} hole */
export const counted = ({ lost, share }) => Math.min(lost, MOST_A_HOLE * share);

/** @param {Pick<Appraisal, "lost" | "share">[]} holes one or more */
export function strokesLost(holes) {
  return (ROUND * sum(holes, counted)) / sum(holes, ({ share }) => share);
}

/** The handicap after each recent hole. The last is today's. @param {Appraisal[]} holes the latest first */
export function trend(holes) {
  const recent = holes.slice(0, TREND);
  return recent.map((_, index) => strokesLost(holes.slice(index, index + WINDOW))).reverse();
}

/**
 * The player among the rivals, the best first. The next rival is the nearest that is ahead.
 * @param {Rules} rules @param {Grade} grade @param {number} [yours]
 */
export function ladder(rules, grade, yours) {
  const shown = Math.round(10 * (yours ?? Infinity)) / 10;
  const [tips, simple] = RIVALS[rules][grade];
  const rivals = sorted(Object.entries({ best: 0, tips, simple }), ([, handicap]) => handicap);
  const ahead = sum(rivals, ([, handicap]) => handicap < shown);
  /** @type {{name: string, handicap?: number, isNext: boolean}[]} */
  const rungs = rivals.map(([name, handicap], index) => ({
    name,
    handicap,
    isNext: yours !== undefined && index === ahead - 1,
  }));
  rungs.splice(ahead, 0, { name: "you", handicap: yours, isNext: false });
  return rungs;
}
