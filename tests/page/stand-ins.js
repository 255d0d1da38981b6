// Players who stand in for people, in the coach's tests and benchmarks.

import { grouped, sum } from "../../src/golf_solitaire/page/js/club/builtins.js";
import { adviceOn, splitOf } from "../../src/golf_solitaire/page/js/club/coach/analysis.js";
import { appraise } from "../../src/golf_solitaire/page/js/club/coach/handicap.js";
import { cardOf, longestAfter, playsOf } from "../../src/golf_solitaire/page/js/club/coach/runs.js";
import { simpleLine } from "../../src/golf_solitaire/page/js/club/play/simple.js";
import { layOut } from "../../src/golf_solitaire/page/js/game/deals.js";
import { along, DRAW, legalMoves, play } from "../../src/golf_solitaire/page/js/game/position.js";
import { engine as kernels } from "./engine.js";

/** Numbers from 0 to 1, the same for each seed. */
export function seeded(seed) {
  let state = seed * 7919;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}

export const dealt = (deal, rules = "classic") => layOut(kernels.shuffled(String(deal)), rules);

/** Late in a hole, where the engine is quick. */
export function late(deal, stock) {
  const start = dealt(deal);
  return along(start, simpleLine(start)).find((at) => at.stock.length === stock);
}

/** A whole game of a player, who is a function from a position with a choice to a move. */
export async function lineOf(start, player) {
  const moves = [];
  for (let at = start; legalMoves(at).length; at = play(at, moves.at(-1))) {
    const [first, second] = legalMoves(at);
    moves.push(second ? await player(at) : first);
  }
  return moves;
}

/** The engine, asked nothing twice, as by the page's analyst. */
export function remembering(engine) {
  const known = new Map();
  const ask =
    (name) =>
    (...args) => {
      const question = JSON.stringify([name, args]);
      if (!known.has(question)) known.set(question, engine[name](...args));
      return known.get(question);
    };
  return { ...engine, advise: ask("advise"), decisions: ask("decisions") };
}

/** What the page keeps of a hole. */
export const appraisal = async (start, moves, engine) =>
  appraise(start, (await splitOf(start, moves, engine)).steps);

/** A player's holes from these positions, as the page keeps them. */
export async function holesOf(player, starts, engine) {
  const holes = [];
  for (const start of starts)
    holes.push(await appraisal(start, await lineOf(start, player), engine));
  return holes;
}

/** Overlooks one chance in twenty. Else traces the longest run half the time, or plays any card. */
export const casual = (random) => (position) => {
  const plays = playsOf(position);
  if (position.stock.length && random() < 0.05) return DRAW;
  return random() < 0.5 ? simpleLine(position)[0] : plays[Math.floor(random() * plays.length)];
};

/** Of `moves`, those with the least of something. */
function least(moves, amount) {
  const lowest = Math.min(...moves.map(amount));
  return moves.filter((move) => amount(move) === lowest);
}

const cardsOfLongest = (position, move) =>
  along(position, longestAfter(position, move))
    .slice(1)
    .map(({ waste }) => waste);

/** Each bad habit, as the moves that it lets a player think of. */
const HABITS = {
  /** Overlooks one chance in five. */
  drew: (position, random) =>
    random() < 0.2 ? legalMoves(position).slice(-1) : legalMoves(position),
  /** Never draws while a card fits. */
  played: playsOf,
  /** Of cards of one rank, sees only that of the shortest column. */
  column(position) {
    const alike = grouped(playsOf(position), (move) => cardOf(position, move)[0]);
    const height = (move) => position.columns[move - 1].length;
    return [...[...alike.values()].map((moves) => least(moves, height)[0]), DRAW];
  },
  /** Starts the shortest run. */
  shorter: (position) => [
    ...least(playsOf(position), (move) => cardsOfLongest(position, move).length),
    DRAW,
  ],
  /** Turns away from aces and kings. */
  stranded: (position) => [
    ...least(playsOf(position), (move) =>
      sum(cardsOfLongest(position, move), (card) => /[AK]/.test(card)),
    ),
    DRAW,
  ],
};

/** The caddie, but for one bad habit. Only the habit of drawing makes it draw when it should not. */
export const withHabit = (kind, engine, random) => async (position) => {
  const { best, values } = await adviceOn(position, "score", engine);
  const moves = HABITS[kind](position, random);
  if (moves.includes(best)) return best;
  const plays = moves.filter((move) => move !== DRAW);
  return least(plays, (move) => values[move])[0] ?? DRAW;
};
