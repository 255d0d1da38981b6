// Reviews the player's finished holes, for a screen that shows the handicap and the mistakes.

/** @import {Appraisal, FinishedHole} from "../club/coach/handicap.js" */
/** @import {Grade, Rules} from "../facts.js" */
/** @import {Device} from "./device.js" */
import { splitOf } from "../club/coach/analysis.js";
import { excused, hintedMoves } from "../club/coach/blame.js";
import { appraise, finishedHoles, HISTORY, ratedHoles, WINDOW } from "../club/coach/handicap.js";
import { holeOf, startOf } from "../club/play/game.js";
import { GRADES } from "../facts.js";
import { GolfError } from "../game/errors.js";
import { split } from "../game/position.js";
import { BACKGROUND } from "./analyst/analyst.js";
import { Events } from "./events.js";
import { GRADED_GAMES, gradeGames } from "./grading.js";

/** @typedef {{progress: void}} CoachEvents */

/** @extends {Events<CoachEvents>} */
export class Coach extends Events {
  /** @type {GolfError | null} Why the work stopped short. */
  failure = null;
  /** @type {Grade} Of the deals that the handicap rests on. */
  grade = "easy";
  /** @type {Grade[]} Those that the player has a handicap for. */
  grades = [];
  /** @type {Map<string, Appraisal>} By the hole's id. */
  #appraisals = new Map();
  /** @type {Record<"recent" | "rated" | "ungraded", FinishedHole[]>} The latest first. Drills come from `recent`. */
  #holes = { recent: [], rated: [], ungraded: [] };
  #device;
  #engine;

  /**
   * @param {Device} device @param {Rules} rules of the handicap @param {AbortSignal} until
   * @param {Grade} [grade] if not that of the latest hole
   */
  constructor(device, rules, until, grade) {
    super();
    this.#device = device;
    this.#engine = device.analyst.engine(BACKGROUND, until);
    this.done = this.#work(() => this.#chooseHoles(rules, grade));
  }

  /** What is known of the handicap's holes, and how many are still to do. */
  rated() {
    const { rated, ungraded } = this.#holes;
    const done = rated.flatMap(({ id }) => this.#appraisals.get(id) ?? []);
    return { done, pending: rated.length - done.length + ungraded.length };
  }

  /** Whether all the holes of today's handicap are known. Earlier ones only add to its trend. */
  isSettled() {
    const { rated, ungraded } = this.#holes;
    return !ungraded.length && rated.slice(0, WINDOW).every(({ id }) => this.#appraisals.has(id));
  }

  /** In the last holes, helped or not. */
  mistakes() {
    return this.#holes.recent.flatMap(({ id }) =>
      (this.#appraisals.get(id)?.mistakes ?? []).map((mistake) => ({ ...mistake, hole: id })),
    );
  }

  /** @param {Rules} rules @param {Grade | undefined} wanted */
  #chooseHoles(rules, wanted) {
    const { saved, settings } = this.#device;
    const finished = finishedHoles(saved.summaries());
    const all = ratedHoles(finished, rules);
    const latest = all.find(({ grade }) => grade)?.grade;
    this.grade = wanted ?? latest ?? (settings.grade === "any" ? "medium" : settings.grade);
    this.grades = GRADES.filter((one) => all.some(({ grade }) => grade === one));
    this.#holes = {
      recent: finished.slice(0, WINDOW),
      rated: all.filter(({ grade }) => grade === this.grade).slice(0, HISTORY),
      ungraded: all.slice(0, GRADED_GAMES).filter(({ grade }) => !grade),
    };
  }

  /** @param {() => void} chooseHoles */
  async #work(chooseHoles) {
    const { profile, saved } = this.#device;
    try {
      chooseHoles();
      const ungraded = this.#holes.ungraded.map(({ id }) => saved.game(id));
      await Promise.all([this.#reviewHoles(), gradeGames(profile, ungraded, this.#engine)]);
      if (!ungraded.length) return;
      chooseHoles();
      this.emit("progress");
      await this.#reviewHoles();
    } catch (error) {
      if (!(error instanceof GolfError)) throw error;
      if (error.code === "stopped") return;
      this.failure = error;
      this.emit("progress");
    }
  }

  /** All are asked for at once, so that cached answers do not wait behind the rest. */
  #reviewHoles() {
    const [{ rated, recent }, engine] = [this.#holes, this.#engine];
    const holes = [...new Set([...rated.slice(0, WINDOW), ...recent, ...rated])];
    const reviews = holes.map(async ({ id, moves }) => {
      const [game, line] = [this.#device.saved.game(id), split(moves)];
      const found = await splitOf(startOf(game), line, engine);
      const hinted = await hintedMoves(holeOf(game), line, game.lines, engine);
      this.#appraisals.set(id, appraise(startOf(game), excused(found, hinted).steps));
      this.emit("progress");
    });
    return Promise.all(reviews);
  }
}
