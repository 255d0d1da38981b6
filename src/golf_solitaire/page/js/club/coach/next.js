// The one thing that Learn offers next.

/** @import {Rules} from "../../facts.js" */
/** @import {Drill} from "./drills.js" */
/** @import {Kind} from "./kinds.js" */
import { localDay, ordinal } from "../play/daily.js";
import { KINDS, kindsUnder } from "./kinds.js";
import { takenAt } from "./lessons.js";
import { daysUntil } from "./schedule.js";

/**
 * @typedef {object} Standing
 * @property {Rules} rules
 * @property {Drill[]} drills
 * @property {Kind} [weakest]
 * @property {boolean} isDailyPlayed Today's, at any level.
 * @property {boolean} isCourseLeft Whether one has a better medal to give.
 *
 * @typedef {{step: "weakest" | "lesson", kind: Kind} | {step: "due" | "daily" | "course" | "drills"}} Step
 */

/** The days before a lesson is offered again, if its kind still costs the most. */
const REST = 7;

/**
 * It offers one lesson a day at most, so that there is play between them.
 * @param {Standing} standing @param {number} now @param {number} offset minutes east of UTC
 * @returns {Step}
 */
export function nextStep({ rules, drills, weakest, isDailyPlayed, isCourseLeft }, now, offset) {
  const dayOf = (/** @type {number} */ time) => ordinal(localDay(time, offset));
  /** @param {Kind} kind */
  function daysSince(kind) {
    const time = takenAt(drills, kind);
    return time === undefined ? Infinity : dayOf(now) - dayOf(time);
  }
  const sinceAny = Math.min(...KINDS.map(daysSince));
  const untaken = kindsUnder(rules).find((kind) => daysSince(kind) === Infinity);

  if (weakest && sinceAny > 0 && daysSince(weakest) >= REST)
    return { step: "weakest", kind: weakest };
  if (untaken && sinceAny === Infinity) return { step: "lesson", kind: untaken };
  if (drills.some((drill) => daysUntil(drill, now, offset) <= 0)) return { step: "due" };
  if (!isDailyPlayed) return { step: "daily" };
  if (untaken && sinceAny > 0) return { step: "lesson", kind: untaken };
  return { step: isCourseLeft ? "course" : "drills" };
}
