// How the page names things.

/** @import {Summary} from "../club/play/game.js" */
/** @import {Choice, Hint} from "../club/play/hints.js" */
/** @import {Duel} from "../club/friends/duel.js" */
/** @import {Terms} from "../club/settings.js" */
/** @import {RoundView as Round} from "../club/views.js" */
/** @import {T} from "./language.js" */
import { totalOf } from "../club/friends/challenge.js";
import { courseOf } from "../club/play/courses.js";
import { levelOf } from "../club/play/daily.js";
import { leadOver } from "../game/scoring.js";

/** As printed on a card's corner. @param {string} card or a bare rank */
export const rankSign = (card) => (card[0] === "T" ? "10" : card[0]);

/** An amount of strokes, as the `count` of a sentence. @param {number} count */
export const strokes = (count) => ({ count, decimals: count < 0.05 ? 2 : 1 });

/**
 * A move, as one of the sentences that the catalogue has for each kind of move.
 * @param {T} t @param {"make" | "advise" | "chose" | "better"} wording @param {string[][]} columns
 * @param {string} move
 */
export function sayMove(t, wording, columns, move) {
  const card = columns[Number(move) - 1]?.at(-1);
  if (!card) return t(`move.${wording}.${move === "resign" ? "stop" : "draw"}`);
  const hasTwin = columns.filter((column) => column.at(-1) === card).length > 1;
  return t(`move.${wording}.${hasTwin ? "playFrom" : "play"}`, { card, column: move });
}

/** Its chance, once that is known, and its average. @param {T} t @param {Choice} choice @param {Pick<Hint, "exact">} hint */
export function oddsInWords(t, { win, score, certain }, { exact }) {
  const average = t("odds.average", { count: score, decimals: 1 });
  if (win === null) return ["", average];
  const wins = Math.round(win * 100);
  let chance = { 0: "rare", 100: "sure" }[wins] ?? (exact ? "exact" : "about");
  if (certain) chance = win ? "won" : "lost";
  return [t(`odds.chance.${chance}`, { wins }), average];
}

/** Of a deal whose every card is known. @param {T} t @param {number} score */
export const sayBest = (t, score) => t(score > 0 ? "own.unwinnable" : "own.winnable", { score });

/** The rules, and whatever else differs from the usual game. @param {T} t @param {Terms} terms */
export function termsName(t, { rules, decks, scoring }) {
  return labels(
    t(`terms.rules.${rules}`),
    decks > 1 && t("terms.decks.2"),
    scoring !== "golf" && t(`terms.scoring.${scoring}`),
  );
}

/** Two decks are only easy or not, and a daily deal's level is in its name. @param {T} t @param {{grade?: string | null, decks: number} & Parameters<typeof levelOf>[0]} game */
export function gradeName(t, { grade, decks, daily, deal }) {
  const isShown = grade && (decks === 1 || grade === "easy") && !levelOf({ daily, deal });
  return isShown ? t(`terms.grade.${grade}`) : "";
}

/** One of a day's three deals. @param {T} t @param {string | undefined} level */
export const dailyName = (t, level) => t(level ? `terms.grade.${level}` : "daily.standard");

/** A win that no play could beat. Where every win scores zero, none is special. @param {Partial<Summary>} game */
export const isPerfect = ({ status, scoring, tally, best_possible }) =>
  status === "won" && scoring === "golf" && tally === best_possible;

/** "Score: −3" @param {T} t @param {Pick<Summary, "scoring" | "tally">} game */
export const sayTally = (t, { scoring, tally }) =>
  t("result.figure", { name: t(`terms.tally.${scoring}`), value: tally });

/** @param {T} t @param {{current: number, best: number}} streak */
export const sayStreak = (t, { current, best }) =>
  labels(
    t("result.streak", { count: current }),
    best > current && t("round.yourBest", { total: best }),
  );

/** What a round's deals were drawn from. @param {T} t @param {{grade?: string | null, winnable_only: boolean}} round */
export function dealsName(t, { grade, winnable_only }) {
  if (grade) return t(`terms.grade.${grade}`);
  return t(winnable_only ? "terms.winnable" : "terms.anyDeal");
}

/** @param {T} t @param {import("../club/play/courses.js").Course} course */
export const courseName = (t, { name }) => t(`courses.names.${name}`);

/** Nothing unless the round is a course's. @param {T} t @param {Parameters<typeof courseOf>[0]} round */
export function courseNameOf(t, round) {
  const course = courseOf(round);
  return course && courseName(t, course);
}

/** Labels that each stand alone, side by side. @param {(string | false | 0 | null | undefined)[]} all */
export const labels = (...all) => all.filter(Boolean).join(" · ");

/** @param {T} t @param {Pick<Summary, "kind"> & Partial<Summary>} game */
export function gameName(t, { kind, deal, daily, hole }) {
  if (kind === "own") return t("own.name");
  if (daily) return labels(dayName(t, daily), dailyName(t, levelOf({ daily, deal })));
  return labels(
    hole && t("terms.hole", { hole }),
    kind === "practice" && t("terms.practice"),
    deal ? t("terms.deal", { deal }) : t("league.hole"),
  );
}

/** Someone's own text, which must not turn a sentence around if it reads from the right. @param {string} name */
export const isolated = (name) => `\u2068${name}\u2069`;

/** @param {T} t @param {string} nickname which a challenge may lack */
export const friendName = (t, nickname) => (nickname ? isolated(nickname) : t("challenge.friend"));

/** The names of a duel's two sides. @param {T} t @param {Duel} duel */
export function duelNames(t, { role, ours, theirs }) {
  const challenger = ours?.nickname ? isolated(ours.nickname) : t("challenge.challenger");
  return [role === "onlooker" ? challenger : t("challenge.you"), friendName(t, theirs.nickname)];
}

/** Nothing until both sides have a result. @param {T} t @param {Duel} duel */
export function sayWinner(t, duel) {
  const { role, ours, theirs } = duel;
  if (!ours) return "";
  const lead = leadOver(totalOf(ours), totalOf(theirs), theirs.scoring);
  if (!lead) return t("challenge.tied");
  const winner = { name: duelNames(t, duel)[lead > 0 ? 0 : 1], margin: Math.abs(lead) };
  return t(lead > 0 && role !== "onlooker" ? "challenge.won" : "challenge.lost", winner);
}

/** Names a challenge's scoring after a sentence about it, if the game on the table has another. @param {T} t @param {string} sentence @param {Duel} duel @param {Pick<Terms, "scoring">} game */
export const inScoringOf = (t, sentence, { theirs: { scoring } }, game) =>
  scoring === game.scoring ? sentence : `${t(`terms.scoring.${scoring}`)} · ${sentence}`;

/** A daily deal goes by its date, since its number would let a friend rehearse it. @param {T} t @param {import("../club/friends/challenge-link.js").Challenge} challenge */
export function challengeName(t, challenge) {
  const { daily, holes } = challenge;
  const [{ deal }, second] = holes;
  const level = levelOf({ daily, deal });
  if (daily) return labels(dayName(t, daily, { dateStyle: "medium" }), dailyName(t, level));
  const deals = holes.map((hole) => hole.deal ?? "");
  if (second) return courseNameOf(t, { ...challenge, deals }) ?? t("round.title");
  return deal ? t("terms.deal", { deal }) : t("league.hole");
}

/** A golf score, with its unit if the game is scored otherwise. @param {T} t @param {Terms["scoring"]} scoring @param {number} value */
export function golfScore(t, scoring, value, decimals = 0) {
  const score = t.number(value, decimals);
  return scoring === "golf" ? score : t("terms.inStrokes", { score });
}

/** Strokes added or saved. @param {T} t @param {number} amount */
export const signed = (t, amount) => `${amount >= 0.05 ? "+" : ""}${t.number(amount, 1)}`;

/** @param {T} t @param {string} day YYYY-MM-DD @param {Intl.DateTimeFormatOptions} [style] */
export function dayName(t, day, style = { day: "numeric", month: "short" }) {
  return t.date(Date.parse(`${day}T00:00Z`), { ...style, timeZone: "UTC" });
}

/** "12 after 3 holes, 3 under par." @param {T} t @param {Round} round */
export function standing(t, { scored: count, total, to_par }) {
  const side = to_par === null ? "noPar" : ["under", "level", "over"][Math.sign(to_par) + 1];
  return t(`standing.${side}`, { count, total, margin: Math.abs(to_par ?? 0) });
}
