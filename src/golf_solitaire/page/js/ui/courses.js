// How the page tells of a course, its targets and its medals.

/** @import {SavedGames} from "../club/history/saved.js" */
/** @import {Course, CourseResult} from "../club/play/courses.js" */
/** @import {T} from "./language.js" */
import { courseOf, MEDALS, resultOn } from "../club/play/courses.js";
import { h } from "./dom.js";
import { sentences } from "./language.js";
import { labels } from "./names.js";

/** @param {T} t @param {Course} course */
export const courseName = (t, { name }) => t(`courses.names.${name}`);

/** "Bronze 27 · Silver 5 · Gold −17" @param {T} t @param {Course} course */
export const targetsName = (t, { targets }) =>
  labels(
    ...MEDALS.map((medal, n) => `${t(`courses.medal.${medal}`)}\u00a0${t.number(targets[n])}`),
  );

/** The course's number, on the medal that was won. @param {Course} course @param {CourseResult} [result] */
export const medalDisc = ({ number }, result) =>
  h("i", { class: `medal ${result?.medal ?? ""}`, "aria-hidden": "true" }, number);

/** "Silver medal, at first sight." @param {T} t @param {CourseResult} result of a round that counts */
export const sayMedal = (t, { medal, how }) =>
  medal ? t(`courses.won.${how}`, { medal: t(`courses.medals.${medal}`) }) : t("courses.none");

/** Nothing unless the round is a course's, and finished. @param {T} t @param {SavedGames} saved @param {string} id */
export function sayCourseResult(t, saved, id) {
  const card = saved.scorecard(id);
  const course = courseOf(card.round);
  const result = course && resultOn(saved, course, card);
  if (!course || !result?.counts) return "";
  const targets = { name: courseName(t, course), targets: targetsName(t, course) };
  return sentences(sayMedal(t, result), t("courses.targets", targets));
}
