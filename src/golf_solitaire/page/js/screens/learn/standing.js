// How the player stands: the handicap among its rivals, and where its strokes go.

/** @import {Leak} from "../../club/coach/diagnosis.js" */
/** @import {Coach} from "../../device/coach.js" */
/** @import {Grade, Rules} from "../../facts.js" */
/** @import {T} from "../../ui/language.js" */
import { sum } from "../../club/builtins.js";
import { FEWEST_FOR_A_TREND, FEWEST_HOLES } from "../../club/coach/diagnosis.js";
import { counted, ladder, MOST_A_HOLE, trend, WINDOW } from "../../club/coach/handicap.js";
import { lineChart } from "../../ui/charts.js";
import { h } from "../../ui/dom.js";
import { sentences } from "../../ui/language.js";
import { labels } from "../../ui/names.js";
import { aside, picker, section } from "../../ui/parts.js";
import { sayError } from "../../ui/refusals.js";

/** @param {T} t @param {Coach} coach @param {Rules} rules @param {(grade: Grade) => void} choose */
export function handicap(t, coach, rules, choose) {
  const { done, pending } = coach.rated();
  const values = trend(done);
  const rungs = ladder(rules, coach.grade, values.at(-1)).map(({ name, handicap, isNext }) =>
    h(
      "li",
      { class: name === "you" && "you" },
      h("span", {}, t(`handicap.${name}`), " ", isNext && h("small", {}, t("handicap.next"))),
      h("b", {}, handicap === undefined ? "–" : t.number(handicap, name === "you" ? 1 : 0)),
    ),
  );
  const capped = sum(done.slice(0, WINDOW), (hole) => counted(hole) < hole.lost);
  /** @type {[Grade, string][]} */
  const grades = coach.grades.map((grade) => [grade, t(`terms.grade.${grade}`)]);
  return section(
    labels(t("handicap.title"), t(`terms.grade.${coach.grade}`)),
    grades.length > 1 &&
      picker("learn-grade", t("settings.grade.label"), grades, coach.grade, choose),
    h("ol", { class: "ladder" }, rungs),
    aside(
      sentences(
        t("handicap.about"),
        !done.length && !pending && t("handicap.none"),
        done.length > 0 && t("handicap.rests", { count: Math.min(done.length, WINDOW) }),
        capped > 0 && t("handicap.capped", { holes: capped, most: MOST_A_HOLE }),
        pending > 0 &&
          (coach.failure ? sayError(t, coach.failure) : t("handicap.pending", { count: pending })),
      ),
    ),
    values.length > 1 && chart(t, values),
  );
}

/** @param {T} t @param {number[]} values */
function chart(t, values) {
  const { element, moveCursor } = lineChart(t, values, []);
  moveCursor(values.length - 1);
  const [from, to] = [values[0], values[values.length - 1]].map((value) => t.number(value, 1));
  const caption = t("handicap.trend", { count: values.length, from, to });
  return h("figure", {}, element, h("figcaption", { class: "aside" }, caption));
}

/** @param {T} t @param {Coach} coach @param {Leak[]} leaks */
export function strokesGo(t, coach, leaks) {
  const { done, pending } = coach.rated();
  const holes = done.length + pending;
  if (!leaks.length) {
    const why =
      holes < FEWEST_HOLES
        ? t("strokes.tooFew", { holes, needed: FEWEST_HOLES })
        : t("handicap.pending", { count: pending });
    return section(t("strokes.title"), aside(why));
  }
  const most = Math.max(1, ...leaks.map(({ strokes }) => strokes));
  const items = leaks.map(({ kind, strokes, trend }) => {
    const bar = h("i");
    bar.style.width = `${(100 * strokes) / most}%`;
    const change = trend && h("small", { class: trend }, t(`strokes.${trend}`));
    return h(
      "li",
      { "data-kind": kind },
      h("span", {}, t(`kinds.${kind}.name`), " ", change),
      h("b", {}, t.number(strokes, 1)),
      strokes >= 0.05 && bar,
    );
  });
  const isSteady = !pending && leaks.every(({ trend }) => !trend);
  return section(
    t("strokes.title"),
    h("ul", { class: "leaks" }, items),
    aside(
      sentences(
        t("strokes.about"),
        holes < FEWEST_FOR_A_TREND
          ? t("strokes.noTrendYet", { needed: FEWEST_FOR_A_TREND })
          : isSteady && t("strokes.steady"),
      ),
    ),
  );
}
