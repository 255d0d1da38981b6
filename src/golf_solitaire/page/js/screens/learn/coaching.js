// The handicap and the way to the drills, as Records shows them.

import { sum } from "../../club/builtins.js";
/** @import {Rules} from "../../game/rules.js" */
/** @import {Terms} from "../../club/settings.js" */
import { LEARNT } from "../../club/coach/drills.js";
import { SIMPLE_PLAYER, trend, WINDOW } from "../../club/coach/handicap.js";
import { waiting } from "../../club/coach/schedule.js";
import * as coach from "../../device/coach.js";
import { profile, utcOffset } from "../../device/device.js";
import { button, h, repaint } from "../../ui/dom.js";
import { number, sentences, t } from "../../ui/language.js";
import { sayError } from "../../ui/refusals.js";
import { open } from "../open.js";
import { aside, figures, section } from "../parts.js";
import { lineChart } from "../review/charts.js";

/** Fills itself in as the holes are gone over. @param {Pick<Terms, "rules" | "decks">} terms */
export function coaching({ rules, decks }) {
  const element = h("div", { class: "coaching" });
  let shown = "";
  const paint = () => {
    const tasks = waiting(profile.saved.drills, coach.mistakes(), Date.now(), utcOffset());
    const content = [...(decks === 1 ? [handicap(rules)] : []), drills(tasks, rules)];
    // A button that is replaced under a finger loses the tap.
    const words = content.map((part) => part.innerHTML).join();
    if (words !== shown) repaint(element, content);
    shown = words;
  };
  paint();
  queueMicrotask(() => coach.follow({ rules, onNews: paint, isShown: () => element.isConnected }));
  return element;
}

/** @param {Rules} rules */
function handicap(rules) {
  const { done = [], pending = 0 } = coach.appraised(rules) ?? {};
  const values = trend(done);
  const [first, now] = [values[0], values[values.length - 1]];
  const isEmpty = coach.appraised(rules) && !done.length && !pending;
  return section(
    t("handicap.title"),
    figures([
      [t("handicap.you"), done.length ? number(now, 1) : "–"],
      [t("handicap.best"), number(0)],
      [t("handicap.simple"), number(SIMPLE_PLAYER[rules])],
    ]),
    aside(
      sentences(
        t("handicap.about"),
        isEmpty && t("handicap.none"),
        done.length > 0 && t("handicap.rests", { count: Math.min(done.length, WINDOW) }),
        pending > 0 &&
          (coach.failure ? sayError(coach.failure) : t("handicap.pending", { count: pending })),
      ),
    ),
    values.length > 1 &&
      h(
        "figure",
        {},
        chart(values),
        h(
          "figcaption",
          { class: "aside" },
          t("handicap.trend", { count: values.length, from: number(first, 1), to: number(now, 1) }),
        ),
      ),
  );
}

/** @param {number[]} values */
function chart(values) {
  const { element, moveCursor } = lineChart(values, []);
  moveCursor(values.length - 1);
  return element;
}

/** @param {ReturnType<typeof waiting>} tasks @param {Rules} rules */
function drills(tasks, rules) {
  const due = sum(tasks, ({ source }) => source === "due");
  const learnt = sum(profile.saved.drills, ({ step }) => step === LEARNT);
  const later = profile.saved.drills.length - learnt - due;
  return section(
    t("drills.title"),
    (tasks.length > 0 || profile.saved.drills.length > 0) &&
      figures([
        [t("drills.ready"), number(tasks.length)],
        [t("drills.later"), number(later)],
        [t("drills.learnt"), number(learnt)],
      ]),
    aside(t("drills.about")),
    h(
      "div",
      { class: "actions" },
      button("drills.start", () => open.drills(rules), "wide"),
    ),
  );
}
