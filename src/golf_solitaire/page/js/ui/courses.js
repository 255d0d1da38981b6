// How the page tells of a course, its targets and its medals.

/** @import {App} from "../app/app.js" */
/** @import {SavedGames} from "../club/history/saved.js" */
/** @import {Course, CourseResult} from "../club/play/courses.js" */
/** @import {Summary} from "../club/play/game.js" */
/** @import {T} from "./language.js" */
import {
  courseOf,
  isUnaidedCourse,
  lookCostsMedals,
  MEDALS,
  resultOn,
} from "../club/play/courses.js";
import { onlyMove } from "../club/play/hints.js";
import { h } from "./dom.js";
import { labels } from "./names.js";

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
  medal
    ? t("courses.won", { medal: t(`courses.medals.${medal}`), how: t(`courses.how.${how}`) })
    : t("courses.none");

/** Nothing unless the round is a course's, and finished. @param {T} t @param {SavedGames} saved @param {string} id */
export function sayCourseResult(t, saved, id) {
  const card = saved.scorecard(id);
  const course = courseOf(card.round);
  const result = course && resultOn(saved, course, card);
  return result?.counts ? sayMedal(t, result) : "";
}

/**
 * What to ask before an action in a game, if it would limit a course's round to bronze.
 * @param {SavedGames} saved @param {Partial<Pick<Summary, "deal" | "decks" | "family" | "round">>} game
 * @param {boolean} isHelp whether the action is help in that game itself
 */
export function medalQuestion(saved, game, isHelp = false) {
  if (lookCostsMedals(saved, game)) return "ask.courseCards";
  return isHelp && isUnaidedCourse(saved, game.round) ? "ask.courseHelp" : null;
}

/** The same, for an action on the table. @param {App} app @param {string} action */
export function questionBefore({ game, saved, session }, action) {
  const hole = session?.hole?.();
  if (!game?.is_open || !hole) return null;
  const isHint = action === "hint" && game.status === "playing" && !onlyMove(hole);
  const goesBack = ["undo", "restart"].includes(action) && Boolean(game.moves);
  return medalQuestion(saved, game, isHint || goesBack);
}
