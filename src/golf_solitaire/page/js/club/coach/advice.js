// A hint with its reason: the adviser's own run, since a longer one might lose the win.

/** @import {Engine} from "../play/dealer.js" */
/** @import {Hint} from "../play/hints.js" */
/** @import {Hole} from "../play/hole.js" */
/** @import {Caddie} from "./analysis.js" */
/** @import {Reason} from "./reasons.js" */
import { DRAW } from "../../game/position.js";
import { caddieHint, solverHint, solverRun } from "../play/hints.js";
import { adviceOn } from "./analysis.js";
import { caddieRun, reasonFor } from "./reasons.js";

/** @typedef {Hint & {reason?: Reason, run?: string[]}} ReasonedHint */

/**
 * Gives the hint as soon as the move is known, and again as more is.
 * @param {Hole} hole @param {string} adviser @param {string[] | undefined} lines on two decks
 * @param {Engine & Caddie} engine @param {(hint: ReasonedHint, lines?: string[]) => void} give
 */
export async function advise(hole, adviser, lines, engine, give) {
  const { position } = hole;
  const why = (/** @type {string[]} */ run) => ({
    run,
    reason: reasonFor(position, [...run, DRAW]),
  });
  if (adviser === "solver") {
    const [hint, found] = await solverHint(hole, lines, engine);
    return give({ ...hint, ...why(await solverRun(hole, hint.move, found, engine)) }, found);
  }
  const scores = await adviceOn(position, "score", engine);
  give(caddieHint(position, scores));
  const plan = why(await caddieRun(position, scores.best, engine));
  give({ ...caddieHint(position, scores), ...plan });
  give({ ...caddieHint(position, scores, await adviceOn(position, "win", engine)), ...plan });
}
