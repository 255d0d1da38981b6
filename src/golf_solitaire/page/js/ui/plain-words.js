// A review's findings in ordinary words and whole strokes.

/** @import {Step} from "../club/coach/findings.js" */
/** @import {T} from "./language.js" */
import { sum } from "../club/builtins.js";
import { sentences } from "./language.js";

/** Less luck than this many strokes is no kindness, and no hardship. */
const EVEN_LUCK = 1.5;

/** How well the player chose. The result and the review both say this. @param {T} t @param {Step[]} steps */
export function sayChoices(t, steps) {
  /** @param {(step: Step) => unknown} isWanted */
  const costOf = (isWanted) => Math.round(sum(steps.filter(isWanted), ({ cost }) => cost));
  const count = costOf(({ move, paidOff }) => move !== "resign" && !paidOff);
  const stopping = costOf(({ move, paidOff }) => move === "resign" && !paidOff);
  const isRisky = !count && costOf(({ paidOff }) => paidOff) > 0;
  const how = isRisky ? "risks" : (["best", "well"][count] ?? "cost");
  return sentences(
    steps.some(({ move }) => move !== "resign") && t(`plain.chose.${how}`, { count }),
    stopping > 0 && t("plain.stopping", { count: stopping }),
  );
}

/** How well the player chose, and how kind the stock was. @param {T} t @param {Step[]} steps */
export function sayPlainly(t, steps) {
  const luck = sum(steps, ({ luck }) => luck);
  const fortune = Math.abs(luck) < EVEN_LUCK ? "even" : luck < 0 ? "kind" : "unkind";
  const hasDrawn = steps.some(({ move }) => move === "d");
  return sentences(sayChoices(t, steps), hasDrawn && t(`plain.stock.${fortune}`));
}

/** @param {T} t @param {Step} step */
export const sayCost = (t, { cost, paidOff }) =>
  sentences(
    paidOff && t("plain.paidOff"),
    Math.round(cost) ? t("plain.cost", { count: Math.round(cost) }) : t("plain.little"),
  );

/** Of a card that was drawn. @param {T} t @param {number} luck */
export const sayLuck = (t, luck) =>
  t(Math.abs(luck) < 0.5 ? "replay.average" : luck < 0 ? "plain.lucky" : "plain.unlucky");
