// Goes over the player's finished holes, for a screen that shows what comes of them.

/** @import {Appraisal, FinishedHole} from "../club/coach/handicap.js" */
/** @import {Rules} from "../facts.js" */
/** @import {Device} from "./device.js" */
import { splitOf } from "../club/coach/analysis.js";
import { excused, hintedMoves } from "../club/coach/blame.js";
import { appraise, finishedHoles, ratedHoles, WINDOW } from "../club/coach/handicap.js";
import { holeOf, startOf } from "../club/play/game.js";
import { GolfError } from "../game/errors.js";
import { split } from "../game/position.js";
import { BACKGROUND } from "./analyst/analyst.js";
import { Events } from "./events.js";

/** @typedef {{progress: void}} CoachEvents */

/** @extends {Events<CoachEvents>} */
export class Coach extends Events {
  /** @type {GolfError | null} Why the work stopped short. */
  failure = null;
  /** @type {Map<string, Appraisal>} By the hole's id. */
  #appraisals = new Map();
  /** The holes that drills come from, and those that the handicap rests on. The latest first. */
  #holes;

  /** @param {Device} device @param {Rules} rules of the handicap @param {AbortSignal} until */
  constructor({ saved, analyst }, rules, until) {
    super();
    const finished = finishedHoles(saved.summaries());
    const [recent, rated] = [finished.slice(0, WINDOW), ratedHoles(finished, rules)];
    this.#holes = { recent, rated };
    const engine = analyst.engine(BACKGROUND, until);
    /** @param {FinishedHole} hole */
    const goOver = async (hole) => {
      const [game, line] = [saved.game(hole.id), split(hole.moves)];
      const found = await splitOf(startOf(game), line, engine);
      const hinted = await hintedMoves(holeOf(game), line, game.lines, engine);
      this.#appraisals.set(hole.id, appraise(startOf(game), excused(found, hinted).steps));
    };
    this.done = this.#work([...new Set([...rated.slice(0, WINDOW), ...recent, ...rated])], goOver);
  }

  /** What is known of the handicap's holes, and how many are still to do. */
  rated() {
    const done = this.#known(this.#holes.rated);
    return { done, pending: this.#holes.rated.length - done.length };
  }

  /** Whether all the holes of today's handicap are known. Earlier ones only add to its trend. */
  isSettled() {
    return this.#holes.rated.slice(0, WINDOW).every(({ id }) => this.#appraisals.has(id));
  }

  /** In the last holes, helped or not. */
  mistakes() {
    return this.#holes.recent.flatMap(({ id }) =>
      (this.#appraisals.get(id)?.mistakes ?? []).map((mistake) => ({ ...mistake, hole: id })),
    );
  }

  /** @param {FinishedHole[]} holes */
  #known(holes) {
    return holes.flatMap(({ id }) => this.#appraisals.get(id) ?? []);
  }

  /** All are asked for at once, so that those known already do not wait behind the rest. @param {FinishedHole[]} holes @param {(hole: FinishedHole) => Promise<void>} goOver */
  async #work(holes, goOver) {
    try {
      await Promise.all(holes.map((hole) => goOver(hole).then(() => this.emit("progress"))));
    } catch (error) {
      if (!(error instanceof GolfError)) throw error;
      if (error.code === "stopped") return;
      this.failure = error;
      this.emit("progress");
    }
  }
}
