// Small charts. They stretch to any width, so their labels are HTML beside the drawing.

/** @import {T} from "./language.js" */
import { h, svg } from "./dom.js";

const [FEWEST_BARS, MOST_BARS] = [14, 40];

/** How many games ended on each result. @param {T} t @param {Record<string, number>} gamesByTally */
export function histogram(t, gamesByTally) {
  const tallies = Object.keys(gamesByTally).map(Number);
  const [least, greatest] = [Math.min(...tallies), Math.max(...tallies)];
  const margin = Math.max(1, Math.ceil((FEWEST_BARS - (greatest - least)) / 2));
  const [low, high] = [least - margin, greatest + margin];
  const span = Math.ceil((high - low + 1) / MOST_BARS);
  const counts = Array.from({ length: Math.floor((high - low) / span) + 1 }, () => 0);
  for (const tally of tallies) counts[Math.floor((tally - low) / span)] += gamesByTally[tally];
  const most = Math.max(...counts);
  const labelEvery = Math.ceil(counts.length / 9);

  const bars = counts.map((games, index) => {
    const from = low + index * span;
    const title = t(span > 1 ? "chart.range" : "chart.bar", {
      from,
      to: from + span - 1,
      count: games,
    });
    const bar = h("i", { class: games > 0 && "filled" });
    bar.style.height = `${(100 * games) / most}%`;
    const label = Math.floor(from / span) % labelEvery === 0 && h("small", {}, t.number(from));
    return h("div", { title }, bar, label);
  });
  const spoken = bars.filter((_, index) => counts[index]).map((bar) => bar.title);
  return h(
    "div",
    { class: "histogram", role: "img", "aria-label": t("chart.histogram", { bars: spoken }) },
    h("small", { class: "peak" }, t("chart.games", { count: most })),
    bars,
  );
}

/**
 * A line through values, with dots on some and a cursor that the caller moves.
 * @param {T} t @param {number[]} values @param {number[]} dotted indices
 */
export function lineChart(t, values, dotted) {
  const [low, high] = [Math.floor(Math.min(...values)), Math.ceil(Math.max(...values) + 0.01)];
  const x = (/** @type {number} */ index) => (100 * index) / Math.max(1, values.length - 1);
  const y = (/** @type {number} */ value) => (100 * (high - value)) / (high - low);
  const points = values.map((value, index) => `${x(index)},${y(value)}`).join(" ");
  /** @param {HTMLElement} element @param {number} index */
  const pin = (element, index) => {
    Object.assign(element.style, { left: `${x(index)}%`, top: `${y(values[index])}%` });
    return element;
  };
  const cursor = h("i", { class: "cursor" });
  const element = h(
    "div",
    { class: "line-chart", "aria-hidden": "true" },
    h("small", { class: "high" }, t.number(high)),
    h("small", { class: "low" }, t.number(low)),
    svg(
      "svg",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
      svg("polygon", { points: `0,100 ${points} 100,100` }),
      svg("polyline", { points }),
    ),
    dotted.map((index) => pin(h("i", { class: "dot" }), index)),
    cursor,
  );
  return { element, moveCursor: (/** @type {number} */ index) => pin(cursor, index) };
}
