// Courses: named rounds of fixed deals, with medals. Nothing of them is stored. Any round of a
// course's deals, under its rules and in golf strokes, is a round of that course.

/** @import {Rules} from "../../facts.js" */
/** @import {SavedGames} from "../history/saved.js" */
/** @import {Terms} from "../settings.js" */
/** @import {Scorecard} from "./rounds.js" */
/** @import {Game, Summary} from "./game.js" */
import { split } from "../../game/position.js";
import { sorted } from "../builtins.js";
import { flagSeenCards } from "../history/records.js";
import { termsKey } from "../settings.js";
import { COURSE_TABLE } from "./course-table.js";
import { familyOf, summaryOf } from "./game.js";
import { goesOn } from "./hole.js";
import { actionOf, timeOf } from "./log.js";

/** In the order of a course's targets. */
export const MEDALS = /** @type {const} */ (["bronze", "silver", "gold"]);
const NAMES = ["meadow", "orchard", "pond", "heath", "pines", "quarry", "dunes", "cliffs", "cape"];

/**
 * @typedef {ReturnType<typeof coursesOf>[number]} Course It is also a request for its round.
 * @typedef {ReturnType<typeof resultOn>} CourseResult
 * @typedef {ReturnType<typeof courseProgress>["courses"][number]} CourseProgress
 */

/** From easy to hard. @param {Rules} rules */
export const coursesOf = (rules) =>
  COURSE_TABLE[rules].map(({ grade, deals, targets }, index) => ({
    number: index + 1,
    name: NAMES[index],
    rules,
    decks: 1,
    scoring: /** @type {const} */ ("golf"),
    grade,
    deals: deals.map(String),
    targets,
  }));

/** @param {Terms & {deals?: string[]}} round */
export const courseOf = (round) => coursesOf(round.rules).find((course) => isOf(course, round));

/**
 * What a round has won. Knowing the cards is part of playing a course again, so it costs no medal,
 * and is only told. With hints and undo any score can be had, so they allow no more than bronze.
 * @param {SavedGames} saved @param {Course} course @param {Scorecard} card
 */
export function resultOn(saved, course, { round, holes, status, total }) {
  const isHelped = holes.some((hole) => hadHelp(saved, hole));
  const others = saved.summaries(({ deal }) => course.deals.includes(deal ?? ""));
  const knewCards = flagSeenCards(holes, others).some(({ helped }) => helped);
  const counts = status === "finished" && !round.fork_of;
  const open = isHelped ? course.targets.slice(0, 1) : course.targets;
  const met = counts ? open.filter((target) => total <= target).length : 0;
  /** @type {"helped" | "known" | "unseen"} */
  const how = isHelped ? "helped" : knewCards ? "known" : "unseen";
  return { id: round.id, counts, total, how, met, medal: met ? MEDALS[met - 1] : null };
}

/** Whether a round is a course's, and can still win silver and gold. @param {SavedGames} saved @param {string | null | undefined} id */
export function isUnaidedCourse(saved, id) {
  const card = id ? saved.scorecard(id) : null;
  return Boolean(card && courseOf(card.round) && !card.holes.some((one) => hadHelp(saved, one)));
}

/**
 * Whether an action in this game would be the first help in a course's round that it is no part of.
 * @param {SavedGames} saved @param {Partial<Pick<Summary, "deal" | "decks" | "family">>} game
 */
export const lookCostsMedals = (saved, { deal, decks, family }) =>
  saved
    .summaries((game) => game.deal === deal && game.decks === decks && familyOf(game) !== family)
    .some(
      (hole) =>
        hole.is_open && goesOn(hole.status) && hole.begun && isUnaidedCourse(saved, hole.round),
    );

/** Playing its cards in another game, in the middle of a hole, is help like an undo. @param {SavedGames} saved @param {Summary} hole */
function hadHelp(saved, hole) {
  const alike = [...saved.games.values()].filter(
    ({ deal, decks }) => deal === hole.deal && decks === hole.decks,
  );
  const copies = alike.filter((game) => familyOf(game) === hole.family).map(summaryOf);
  if (flagSeenCards([hole], copies)[0].helped) return true;
  const [from, to] = [hole.exposed_at ?? Infinity, goesOn(hole.status) ? Infinity : hole.played_at];
  /** @param {Game} game */
  const wasPlayedMeanwhile = ({ log, started_at }) =>
    split(log).some((entry) => {
      const at = started_at + timeOf(entry);
      return from < at && at < to && actionOf(entry) !== "resign";
    });
  return alike.some((game) => familyOf(game) !== hole.family && wasPlayedMeanwhile(game));
}

/**
 * Each course with the player's best card on it, how many have a medal, and the one to play next:
 * one under way, or else the first with the least medal. None, once all have gold.
 * @param {SavedGames} saved @param {Rules} rules
 */
export function courseProgress(saved, rules) {
  const cards = saved.scorecards();
  const courses = coursesOf(rules).map((course) => {
    const own = cards.filter(({ round }) => isOf(course, round));
    const results = sorted(own, (card) => card.played_at).map((one) =>
      resultOn(saved, course, one),
    );
    const counted = results.filter(({ counts }) => counts);
    return {
      ...course,
      /** By medal, then by total, and of equals the earliest. */
      best: sorted(counted, ({ met, total }) => [-met, total]).at(0),
      playing: own.find(({ status }) => status === "playing"),
    };
  });
  const left = courses.filter(({ best, playing }) => playing || best?.medal !== "gold");
  return {
    courses,
    medals: courses.filter(({ best }) => best?.medal).length,
    next: sorted(left, ({ playing, best }) => (playing ? -1 : (best?.met ?? 0))).at(0),
  };
}

/** @param {Terms & {deals: string[]}} course @param {Terms & {deals?: string[]}} round */
const isOf = (course, round) =>
  course.deals.join() === round.deals?.join() && termsKey(course) === termsKey(round);
