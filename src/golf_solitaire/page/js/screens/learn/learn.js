// Learn: the handicap, and the way to the drills.

/** @import {App} from "../../app/app.js" */
/** @import {Rules} from "../../facts.js" */
/** @import {T} from "../../ui/language.js" */
import { sum } from "../../club/builtins.js";
import { LEARNT } from "../../club/coach/drills.js";
import { SIMPLE_PLAYER, TIPS_PLAYER, trend, WINDOW } from "../../club/coach/handicap.js";
import { waiting } from "../../club/coach/schedule.js";
import { Coach } from "../../device/coach.js";
import { lineChart } from "../../ui/charts.js";
import { button, h, repaint } from "../../ui/dom.js";
import { sentences } from "../../ui/language.js";
import { aside, figures, section } from "../../ui/parts.js";
import { sayError } from "../../ui/refusals.js";

/** Fills itself in as the holes are gone over. @param {App} app */
export function openLearn(app) {
  const { rules } = app.game ?? app.settings;
  const element = h("div", { class: "coaching" });
  const sheet = app.sheets.open("table.learn", "tall", element);
  const coach = new Coach(app, rules, sheet.closed);
  let shown = "";
  const paint = () => {
    const tasks = waiting(app.saved.drills, coach.mistakes(), app.now(), app.utcOffset());
    const content = [handicap(app.t, coach, rules), drills(app, tasks, rules, coach)];
    // A button that is replaced under a finger loses the tap.
    const words = content.map((part) => part.innerHTML).join();
    if (words !== shown) repaint(element, content);
    shown = words;
  };
  paint();
  coach.on("progress", paint, sheet.closed);
  app.profile.on("change", paint, sheet.closed);
}

/** @param {T} t @param {Coach} coach @param {Rules} rules */
function handicap(t, coach, rules) {
  const { done, pending } = coach.rated();
  const values = trend(done);
  const [first, now] = [values[0], values[values.length - 1]];
  const isEmpty = !done.length && !pending;
  return section(
    t("handicap.title"),
    figures([[t("handicap.you"), done.length ? t.number(now, 1) : "–"]]),
    figures([
      [t("handicap.best"), t.number(0)],
      [t("handicap.tips"), t.number(TIPS_PLAYER[rules])],
      [t("handicap.simple"), t.number(SIMPLE_PLAYER[rules])],
    ]),
    aside(
      sentences(
        t("handicap.about"),
        isEmpty && t("handicap.none"),
        done.length > 0 && t("handicap.rests", { count: Math.min(done.length, WINDOW) }),
        pending > 0 &&
          (coach.failure ? sayError(t, coach.failure) : t("handicap.pending", { count: pending })),
      ),
    ),
    values.length > 1 &&
      h(
        "figure",
        {},
        chart(t, values),
        h(
          "figcaption",
          { class: "aside" },
          t("handicap.trend", {
            count: values.length,
            from: t.number(first, 1),
            to: t.number(now, 1),
          }),
        ),
      ),
  );
}

/** @param {T} t @param {number[]} values */
function chart(t, values) {
  const { element, moveCursor } = lineChart(t, values, []);
  moveCursor(values.length - 1);
  return element;
}

/** @param {App} app @param {ReturnType<typeof waiting>} tasks @param {Rules} rules @param {Coach} coach */
function drills(app, tasks, rules, coach) {
  const { t } = app;
  const due = sum(tasks, ({ source }) => source === "due");
  const learnt = sum(app.saved.drills, ({ step }) => step === LEARNT);
  const later = app.saved.drills.length - learnt - due;
  return section(
    t("drills.title"),
    (tasks.length > 0 || app.saved.drills.length > 0) &&
      figures([
        [t("drills.ready"), t.number(tasks.length)],
        [t("drills.later"), t.number(later)],
        [t("drills.learnt"), t.number(learnt)],
      ]),
    aside(t("drills.about")),
    h(
      "div",
      { class: "actions" },
      button(t, "drills.start", () => app.open.drills(rules, coach), "wide"),
    ),
  );
}
