// How the page names things.

/** @import {Summary} from "../club/play/game.js" */
/** @import {Terms} from "../club/settings.js" */
/** @import {RoundView as Round} from "../club/views.js" */
import { goesOn } from "../club/play/hole.js";
import { date, number, t } from "./language.js";

/** As printed on a card's corner. @param {string} card or a bare rank */
export const rankSign = (card) => (card[0] === "T" ? "10" : card[0]);

/** An amount of strokes, as the `count` of a sentence. @param {number} count */
export const strokes = (count) => ({ count, decimals: count < 0.05 ? 2 : 1 });

/**
 * A move, as one of the sentences that the catalogue has for each kind of move.
 * @param {"make" | "advise" | "chose" | "better"} wording @param {string[][]} columns
 * @param {string} move
 */
export function sayMove(wording, columns, move) {
  const card = columns[Number(move) - 1]?.at(-1);
  if (!card) return t(`move.${wording}.${move === "resign" ? "stop" : "draw"}`);
  const hasTwin = columns.filter((column) => column.at(-1) === card).length > 1;
  return t(`move.${wording}.${hasTwin ? "playFrom" : "play"}`, { card, column: move });
}

/** The rules, and whatever else differs from the usual game. @param {Terms} terms */
export function termsName({ rules, decks, scoring }) {
  return labels(
    t(`terms.rules.${rules}`),
    decks > 1 && t("terms.decks.2"),
    scoring !== "golf" && t(`terms.scoring.${scoring}`),
  );
}

/** Two decks are only easy or not. @param {{grade?: string | null, decks: number}} game */
export const gradeName = ({ grade, decks }) =>
  Boolean(grade) && (decks === 1 || grade === "easy") && t(`terms.grade.${grade}`);

/** What a round's deals were drawn from. @param {{grade?: string | null, winnable_only: boolean}} round */
export function dealsName({ grade, winnable_only }) {
  if (grade) return t(`terms.grade.${grade}`);
  return t(winnable_only ? "terms.winnable" : "terms.anyDeal");
}

/** Labels that each stand alone, side by side. @param {(string | false)[]} all */
export const labels = (...all) => all.filter(Boolean).join(" · ");

/** @param {Summary} game */
export function gameName({ kind, deal, daily, hole }) {
  return labels(
    daily !== null && dayName(daily),
    hole !== null && t("terms.hole", { hole }),
    kind === "practice" && t("terms.practice"),
    deal ? t("terms.deal", { deal }) : t("league.hole"),
  );
}

/** Someone's own text, which must not turn a sentence around if it reads from the right. @param {string} name */
export const isolated = (name) => `\u2068${name}\u2069`;

/** @param {string} nickname which a challenge may lack */
export const friendName = (nickname) => (nickname ? isolated(nickname) : t("challenge.friend"));

/** Of a challenge. @param {number} ours @param {number} theirs @param {string} scoring @param {string} nickname */
export function sayWinner(ours, theirs, scoring, nickname) {
  const lead = (theirs - ours) * (scoring === "points" ? -1 : 1);
  const verdict = ["lost", "tied", "won"][Math.sign(lead) + 1];
  return t(`challenge.${verdict}`, { name: friendName(nickname), margin: Math.abs(lead) });
}

/** Strokes added or saved. @param {number} amount */
export const signed = (amount) => `${amount >= 0.05 ? "+" : ""}${number(amount, 1)}`;

/** @param {string} day YYYY-MM-DD @param {Intl.DateTimeFormatOptions} [style] */
export function dayName(day, style = { day: "numeric", month: "short" }) {
  return date(Date.parse(`${day}T00:00Z`), { ...style, timeZone: "UTC" });
}

/** "12 after 3 holes, 3 under par." @param {Round} round */
export function standing({ holes, total, to_par }) {
  const count = holes.filter(({ game }) => game && !goesOn(game.status)).length;
  const side = to_par === null ? "noPar" : ["under", "level", "over"][Math.sign(to_par) + 1];
  return t(`standing.${side}`, { count, total, margin: Math.abs(to_par ?? 0) });
}
