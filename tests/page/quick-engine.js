// An engine for tests of what is done with results, which have no use for the caddie's opinion.

import { legalMoves } from "../../src/golf_solitaire/page/js/game/position.js";
import { engine } from "./engine.js";

/** It finds no fault with any move, and advises the first that is allowed. */
const UNCRITICAL = {
  decisions: (_, moves) =>
    moves.map((move) => ({
      ...(move === "resign" ? { best: "d", chosen: null } : { best: move, chosen: 0 }),
      ...{ least: 0, exact: true },
    })),
  advise(position) {
    const moves = legalMoves(position);
    const values = Object.fromEntries(moves.map((move) => [move, 0]));
    return { best: moves[0], values, exact: true, certain: {} };
  },
};

const answers = new Map();

/** The real engine's dealing, solving and grading, cached for all the apps of this process. */
export const quickEngine = Object.fromEntries(
  Object.keys(engine).map((name) => [
    name,
    async (...args) => {
      if (UNCRITICAL[name]) return UNCRITICAL[name](...args);
      const question = JSON.stringify([name, args]);
      if (!answers.has(question)) answers.set(question, engine[name](...args));
      return answers.get(question);
    },
  ]),
);

/** Have an app ask that engine from now on. */
export function withoutCaddie(app) {
  app.analyst.engine = () => quickEngine;
  return Object.assign(app, { engine: quickEngine });
}
