// Where a player's strokes go: the handicap, split by kind of mistake.

/** @import {Rules} from "../../facts.js" */
/** @import {Appraisal} from "./handicap.js" */
/** @import {Kind} from "./kinds.js" */
import { sorted, sum } from "../builtins.js";
import { counted, strokesLost, WINDOW } from "./handicap.js";
import { kindsUnder } from "./kinds.js";

/**
 * `strokes` are those of a round.
 * @typedef {{kind: Kind | "other", strokes: number, trend: "falling" | "rising" | null}} Leak
 */

export const FEWEST_HOLES = 5;
export const FEWEST_FOR_A_TREND = 20;
/** In standard errors. It is high because six kinds are looked at, after every hole. */
const NOISE = 3;
/** A kind that costs fewer strokes a round is not worth a lesson. */
const TRIFLE = 1;

/**
 * The costliest kind first, and what has no kind last. They add up to the handicap.
 * With too few holes there are none.
 * @param {Appraisal[]} holes the latest first @param {Rules} rules @returns {Leak[]}
 */
export function diagnose(holes, rules) {
  if (holes.length < FEWEST_HOLES) return [];
  const leaks = [...kindsUnder(rules), /** @type {const} */ ("other")].map((kind) => {
    const parts = holes.map((hole) => ({
      share: hole.share,
      lost: hole.lost && (counted(hole) * (hole.byKind[kind] ?? 0)) / hole.lost,
    }));
    const trend = trendOf(parts.map(({ lost, share }) => lost / share));
    return { kind, strokes: strokesLost(parts.slice(0, WINDOW)), trend };
  });
  return sorted(leaks, ({ kind, strokes }) => [kind === "other", -strokes]);
}

/** The kind to work on, if there is one. @param {Leak[]} leaks */
export function weakest([first]) {
  return first?.strokes >= TRIFLE && first.kind !== "other" ? first.kind : undefined;
}

/** The later half of the holes against the earlier. @param {number[]} losses the latest first @returns {Leak["trend"]} */
function trendOf(losses) {
  if (losses.length < FEWEST_FOR_A_TREND) return null;
  const half = Math.min(WINDOW, Math.floor(losses.length / 2));
  const [later, earlier] = [losses.slice(0, half), losses.slice(half, 2 * half)].map(estimate);
  const change = later.mean - earlier.mean;
  if (Math.abs(change) <= NOISE * Math.hypot(later.error, earlier.error)) return null;
  return change < 0 ? "falling" : "rising";
}

/** @param {number[]} values */
function estimate(values) {
  const mean = sum(values, (value) => value) / values.length;
  const variance = sum(values, (value) => (value - mean) ** 2) / (values.length - 1);
  return { mean, error: Math.sqrt(variance / values.length) };
}
