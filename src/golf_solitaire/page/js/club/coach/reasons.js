// Why one move is better than another: where each leads, in facts that need no sight of the stock.
// A reason is a claim about a position, so each kind has a predicate. Where none holds, none is given.

import { RANKS, TAKES } from "../../facts.js";
/** @import {Position} from "../../game/position.js" */
import { along, cardsLeft, DRAW, isOver, legalMoves, play } from "../../game/position.js";
import { sum } from "../builtins.js";
/** @import {Caddie} from "./analysis.js" */
import { adviceOn } from "./analysis.js";
import { cardOf, firstRun, longestAfter, playsOf, stopsFrom } from "./runs.js";

/**
 * @typedef {{kind: "keeps" | "run" | "frees" | "strands", cards: string[]}
 *   | {kind: "clears"} | {kind: "ends", count: number} | {kind: "scarce", rank: string}
 *   | {kind: "starters", starters: number, stock: number}} Reason
 */

/** A move within this many strokes of the best is right too. */
const TOLERANCE = 0.1;

/** @param {{best: string, score: Record<string, number>}} odds @param {string} move */
export const costOf = ({ best, score }, move) => score[move] - score[best];

/** @param {Parameters<typeof costOf>[0]} odds @param {string} move */
export const isRight = (odds, move) => costOf(odds, move) <= TOLERANCE + 1e-9;

/**
 * All that is true of making a run and then drawing.
 * @param {Position} start @param {string[]} run its plays, of which there may be none
 * @returns {Reason[]}
 */
export function reasonsOf(start, run) {
  const [, ...after] = along(start, run);
  const end = after.at(-1) ?? start;
  const played = naming(
    "run",
    after.map(({ waste }) => waste),
  );
  const count = cardsLeft(end);
  if (isOver(end)) return [...played, count ? { kind: "ends", count } : { kind: "clears" }];
  if (!end.stock.length) return [...played, ...naming("frees", freed(start, end))];

  const short = shortRanks(start, end);
  const isStranded = (/** @type {string} */ rank) => short.includes(rank) && !basesOf(end, rank);
  return [
    ...naming("keeps", run.length ? [] : kept(start)),
    ...played,
    ...naming("frees", freed(start, end)),
    ...naming(
      "strands",
      end.columns.flat().filter(([rank]) => isStranded(rank)),
    ),
    ...short.flatMap((rank) =>
      isStranded(rank) ? [] : { kind: /** @type {const} */ ("scarce"), rank },
    ),
    {
      kind: "starters",
      starters: sum(end.stock, (waste) => playsOf({ ...end, waste }).length > 0),
      stock: end.stock.length,
    },
  ];
}

/**
 * The one thing that speaks for a move: the run that it starts, or else the card that it frees, or
 * what a draw keeps. It asks nothing of the engine, and holds for two decks too.
 * @param {Position} position
 * @param {string[]} line the move, and those meant to follow it. Alone, it starts its longest run.
 */
export function reasonFor(position, line) {
  const run = line.length > 1 ? firstRun(line) : longestAfter(position, line[0]);
  const wanted = run.length > 1 ? ["run"] : ["clears", "frees", "keeps"];
  return reasonsOf(position, run).find(({ kind }) => wanted.includes(kind));
}

/** A move, and the caddie's plays after it up to the next draw. @param {Position} start @param {string} move @param {Caddie} caddie */
export async function caddieRun(start, move, caddie) {
  const run = [];
  for (let [at, next] = [start, move]; next !== DRAW; ) {
    run.push(next);
    at = play(at, next);
    const [first = DRAW, second] = legalMoves(at);
    next = second ? (await adviceOn(at, "score", caddie)).best : first;
  }
  return run;
}

/** @param {"keeps" | "run" | "frees" | "strands"} kind @param {string[]} cards @returns {Reason[]} */
const naming = (kind, cards) => (cards.length ? [{ kind, cards }] : []);

/** The cards that fit now, and that a run from some card of the stock would take. @param {Position} start */
function kept(start) {
  const oneOfEachRank = new Map(start.stock.map((card) => [card[0], card])).values();
  const taken = [...oneOfEachRank].flatMap((waste) =>
    stopsFrom({ ...start, waste }).flatMap(({ moves }) => moves),
  );
  return playsOf(start).flatMap((move) => (taken.includes(move) ? cardOf(start, move) : []));
}

/** The cards that have come to the end of their column. @param {Position} start @param {Position} end */
function freed(start, end) {
  return end.columns.flatMap((column, index) =>
    column.length < start.columns[index].length ? column.slice(-1) : [],
  );
}

/** How many cards of the columns and the stock a rank goes on. Each takes one card at most. @param {Position} position @param {string} rank */
function basesOf({ columns, stock, rules }, rank) {
  return sum([...columns.flat(), ...stock], ([other]) => TAKES[rules][other].includes(rank));
}

/** Those that have more cards than bases after the draw at `end`, by more than at `start`. @param {Position} start @param {Position} end */
function shortRanks(start, end) {
  /** @param {Position} position @param {string} rank */
  const excess = (position, rank) =>
    sum(position.columns.flat(), ([other]) => other === rank) - basesOf(position, rank);
  // The waste card is a base only for a card that is free.
  const fitting = playsOf(start).map((move) => cardOf(start, move)[0]);
  return RANKS.filter(
    (rank) => excess(end, rank) > Math.max(0, excess(start, rank) - +fitting.includes(rank)),
  );
}
