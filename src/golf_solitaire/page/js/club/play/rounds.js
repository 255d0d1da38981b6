// A round: nine different deals on the same terms.

import { HOLES, PAR_PER_HOLE } from "../../facts.js";
/** @import {Level} from "../../facts.js" */
/** @import {Engine} from "./dealer.js" */
/** @import {Summary} from "./game.js" */
/** @import {Terms} from "../settings.js" */
import { require } from "../../game/errors.js";
import { sum } from "../builtins.js";
import { newGame } from "./game.js";
import { goesOn } from "./hole.js";

/**
 * @typedef {Terms & {
 *   id: string, started_at: number, winnable_only: boolean, deals: string[], abandoned?: boolean,
 *   fork_of?: string, grade?: Level,
 * }} Round
 * @typedef {ReturnType<typeof scorecard>} Scorecard
 */

/** @param {string[]} deals */
export function checkDeals(deals) {
  require(deals.length === HOLES && new Set(deals).size === HOLES, "nine_deals");
}

/** Fixed, so that two devices deal the same hole. @param {string} round @param {number} hole */
export const holeId = (round, hole) => `${round}-${hole}`;

/** @param {Round} round @param {number} hole @param {number} now @param {Engine} engine */
export async function teeOff(round, hole, now, engine) {
  const game = await newGame(
    holeId(round.id, hole),
    "round",
    round.deals[hole - 1],
    round,
    now,
    engine,
  );
  return { ...game, grade: round.grade, round_id: round.id, hole_number: hole };
}

/** @param {Round} round @param {Summary[]} holes those dealt so far, in order */
export function scorecard(round, holes) {
  // A stuck hole goes on the card as the player goes on, and the ninth as it stands.
  const isOver = holes.length === HOLES && !goesOn(holes[HOLES - 1].status);
  const finished = holes.filter(({ closed }) => closed || isOver);
  const isLeft = round.abandoned || round.fork_of;
  /** @type {"playing" | "finished" | "abandoned"} */
  const status = finished.length === HOLES ? "finished" : isLeft ? "abandoned" : "playing";
  const total = sum(finished, ({ tally }) => tally);
  const hasPar = round.scoring === "golf";
  return {
    round,
    holes,
    status,
    /** How many holes are in the total. */
    scored: finished.length,
    total,
    par: hasPar ? HOLES * PAR_PER_HOLE : null,
    to_par: hasPar ? total - PAR_PER_HOLE * finished.length : null,
    excellent: status === "finished" && round.scoring !== "points" && total <= 0,
    played_at: Math.max(...holes.map(({ played_at }) => played_at)),
  };
}
