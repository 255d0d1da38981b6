// A review's findings in ordinary words and whole cards.

/** @import {Step} from "../../club/coach/findings.js" */
/** @import {T} from "../../ui/language.js" */
import { sum } from "../../club/builtins.js";
import { sentences } from "../../ui/language.js";

/** Less luck than this many cards is no kindness, and no hardship. */
const EVEN_LUCK = 1.5;

/** How well the player chose, and how kind the stock was. @param {T} t @param {Step[]} steps */
export function sayPlainly(t, steps) {
  const made = steps.filter(({ move }) => move !== "resign");
  const count = Math.round(sum(made, ({ cost }) => cost));
  const stopping = Math.round(steps.find(({ move }) => move === "resign")?.cost ?? 0);
  const luck = sum(steps, ({ luck }) => luck);
  const fortune = Math.abs(luck) < EVEN_LUCK ? "even" : luck < 0 ? "kind" : "unkind";
  return sentences(
    made.length > 0 && t(`plain.chose.${["best", "well"][count] ?? "cost"}`, { count }),
    stopping > 0 && t("plain.stopping", { count: stopping }),
    steps.some(({ move }) => move === "d") && t(`plain.stock.${fortune}`),
  );
}

/** @param {T} t @param {number} cost */
export const sayCost = (t, cost) =>
  Math.round(cost) ? t("plain.cost", { count: Math.round(cost) }) : t("plain.little");

/** Of a card that was drawn. @param {T} t @param {number} luck */
export const sayLuck = (t, luck) =>
  t(Math.abs(luck) < 0.5 ? "replay.average" : luck < 0 ? "plain.lucky" : "plain.unlucky");
