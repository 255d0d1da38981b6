// Choosing deals. Whatever needs the engine is handed it, and waits for its answers.

/** @import {Grade, Level} from "../../facts.js" */
/** @import {Position} from "../../game/position.js" */
/** @import {Terms} from "../settings.js" */
import { layOut } from "../../game/deals.js";

/**
 * @typedef {{verdict: string, score: number, moves: string[]}} Solution
 * @typedef {object} Engine
 * @property {(deal: string, decks: number) => Promise<string[]>} shuffled
 * @property {(position: Position) => Promise<number>} bestScore
 * @property {(position: Position) => Promise<boolean>} provesWinnable
 * @property {(position: Position) => Promise<Solution>} findWin
 * @property {(position: Position) => Promise<Grade>} grade
 * @property {(grade: Level, rules: Terms["rules"], decks: number, first: string) => Promise<string>} findDeal
 *
 * @typedef {{id: () => string, deal: () => string}} Chance The randomness that a command is handed.
 */

/** @param {string} deal @param {Omit<Terms, "scoring">} terms @param {Engine} engine */
export async function isWinnable(deal, { rules, decks }, engine) {
  return engine.provesWinnable(layOut(await engine.shuffled(deal, decks), rules));
}

/** @param {string} deal @param {Omit<Terms, "scoring">} terms @param {Engine} engine */
export async function gradeOf(deal, { rules, decks }, engine) {
  return engine.grade(layOut(await engine.shuffled(deal, decks), rules));
}

/**
 * Deal numbers, no two alike.
 * @param {number} count @param {Terms} terms @param {boolean} winnableOnly
 * @param {Level | undefined} level @param {Chance} chance @param {Engine} engine
 */
export async function randomDeals(count, terms, winnableOnly, level, chance, engine) {
  /** @type {Set<string>} */
  const deals = new Set();
  while (deals.size < count) {
    const deal = chance.deal();
    if (level) deals.add(await engine.findDeal(level, terms.rules, terms.decks, deal));
    else if (!winnableOnly || (await isWinnable(deal, terms, engine))) deals.add(deal);
  }
  return [...deals];
}
