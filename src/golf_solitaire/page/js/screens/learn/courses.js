// The nine courses of a rule set, with the player's best card and medal on each.

/** @import {App} from "../../app/app.js" */
/** @import {CourseProgress} from "../../club/play/courses.js" */
/** @import {Rules} from "../../facts.js" */
import { courseProgress } from "../../club/play/courses.js";
import { RULES } from "../../facts.js";
import { courseName, medalDisc, targetsName } from "../../ui/courses.js";
import { button, h } from "../../ui/dom.js";
import { labels } from "../../ui/names.js";
import { aside, picker, row, rows } from "../../ui/parts.js";

/** @param {App} app @param {Rules} rules */
export function openCourses(app, rules = app.settings.rules) {
  const { t } = app;
  const sheet = app.sheets.open("courses.title", "");
  function paint() {
    const { courses, medals, next } = courseProgress(app.saved, rules);
    sheet.paint(
      h("p", { class: "lead" }, t("courses.count", { won: medals, all: courses.length })),
      aside(t("courses.about")),
      picker(
        "course-rules",
        t("settings.rules.label"),
        RULES.map((name) => [name, t(`terms.rules.${name}`)]),
        rules,
        (chosen) => {
          rules = /** @type {Rules} */ (chosen);
          paint();
        },
      ),
      rows(courses.map((course) => courseRow(app, course, course === next))),
      aside(t("courses.rule")),
    );
  }
  paint();
  app.profile.on("change", paint, sheet.closed);
}

/** @param {App} app @param {CourseProgress} course @param {boolean} isNext */
function courseRow(app, course, isNext) {
  const { t } = app;
  const { best, playing } = course;
  const play = () => (playing ? app.go.continueRound(playing.round.id) : app.go.playRound(course));
  const label = playing ? "round.continue" : "courses.play";
  const start = button(t, label, play, isNext ? "small primary" : "small");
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
  const item = row(
    labels(courseName(t, course), t(`terms.grade.${course.grade}`)),
    [targetsName(t, course), card],
    start,
  );
  item.className = "course";
  item.prepend(medalDisc(course, best));
  return item;
}
