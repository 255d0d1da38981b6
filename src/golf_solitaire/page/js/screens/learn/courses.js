// The nine courses of a rule set, with the player's best card and medal on each.

/** @import {App} from "../../app/app.js" */
/** @import {CourseProgress} from "../../club/play/courses.js" */
/** @import {Rules} from "../../facts.js" */
import { courseProgress } from "../../club/play/courses.js";
import { LEVELS } from "../../facts.js";
import { medalDisc, targetsName } from "../../ui/courses.js";
import { button, h } from "../../ui/dom.js";
import { sentences } from "../../ui/language.js";
import { courseName, labels } from "../../ui/names.js";
import { aside, lead, row, rows, rulesPicker, section } from "../../ui/parts.js";

/** @param {App} app @param {Rules} rules */
export function openCourses(app, rules = app.settings.rules) {
  const { t } = app;
  const sheet = app.sheets.open("courses.title", "");
  function paint() {
    const { courses, medals, next } = courseProgress(app.saved, rules);
    sheet.paint(
      lead(t("courses.count", { won: medals, all: courses.length })),
      aside(sentences(t("courses.about"), t("courses.mayCap"))),
      rulesPicker(t, "course-rules", rules, (chosen) => {
        rules = chosen;
        paint();
      }),
      LEVELS.map((level) => {
        const alike = courses.filter(({ grade }) => grade === level);
        const items = alike.map((course) => courseRow(app, course, course === next));
        return section(t(`terms.grade.${level}`), rows(items));
      }),
    );
  }
  paint();
  app.profile.on("change", paint, sheet.closed);
}

/** @param {App} app @param {CourseProgress} course */
export const playCourse = ({ go }, course) =>
  course.playing ? go.continueRound(course.playing.round.id) : go.playRound(course);

/** @param {App} app @param {CourseProgress} course @param {boolean} isNext */
function courseRow(app, course, isNext) {
  const { t } = app;
  const { best, playing } = course;
  const label = playing ? "round.continue" : "courses.play";
  const start = button(t, label, () => playCourse(app, course), isNext ? "small primary" : "small");
  start.id = `course-${course.name}`;
  start.ariaLabel = labels(t(label), courseName(t, course));
  const card =
    best &&
    h(
      "button",
      { type: "button", id: `card-${course.name}`, onclick: () => app.open.scorecard(best.id) },
      labels(
        t("round.yourBest", { total: best.total }),
        best.medal && t(`courses.medal.${best.medal}`),
        t(`courses.how.${best.how}`),
      ),
    );
  const item = row(courseName(t, course), [targetsName(t, course), card], start);
  item.className = "course";
  item.prepend(medalDisc(course, best));
  return item;
}
