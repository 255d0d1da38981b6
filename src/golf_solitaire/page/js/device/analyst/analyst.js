// Every question to the engine: one queue, two workers, and nothing worked out twice.
//
// One worker takes the slow questions, whose answers are kept. It is stopped when its question is
// no longer wanted, or gives way to a more urgent one. The other deals and solves, in moments.

/** @import {Engine as Kernels} from "./kernels.js" */
/** @import {Answers} from "./answers.js" */
/** @import {Runner, Runtime} from "./engine.js" */
import { GolfError } from "../../game/errors.js";

/**
 * The engine's questions, which here answer later.
 * @typedef {{
 *   [Name in keyof Kernels]: (...args: Parameters<Kernels[Name]>) => Promise<ReturnType<Kernels[Name]>>
 * }} Engine
 * @typedef {{urgency: number, resolve: (answer: any) => void, reject: (error: Error) => void}} Asker
 * @typedef {{question: string, name: string, args: unknown[], askers: Set<Asker>}} Job
 * @typedef {{runner?: Runner, job?: Job}} Lane
 */

/** How urgent a question is: the player waits for it, a screen will show it, or one may later. */
export const [WAITING, SHOWN, BACKGROUND] = [0, 1, 2];

const SLOW = ["advise", "decisions", "hindsight", "grade"];
/** A worker's memory never shrinks, so after this long at rest the used ones go. */
const REST_MS = 10_000;

export class Analyst {
  /** @type {Map<string, Job>} In the order in which they were asked. */
  #jobs = new Map();
  /** @type {Lane} */
  #quick = {};
  /** @type {Lane} */
  #slow = {};
  #hash = "";
  #isPaused = false;
  #restTimer = 0;
  #runtime;

  /** @param {Runtime} runtime @param {Answers} answers */
  constructor(runtime, answers) {
    this.#runtime = runtime;
    this.answers = answers;
  }

  /**
   * A way to ask. Once `until` aborts, questions fail with the code "stopped".
   * @param {number} urgency @param {AbortSignal} [until]
   */
  engine(urgency, until) {
    const get = (/** @type {object} */ _, /** @type {string} */ name) =>
      this.#ask.bind(this, urgency, until, name);
    return /** @type {Engine} */ (new Proxy({}, { get }));
  }

  /** While paused, it answers only what the player waits for. @param {boolean} isPaused */
  pause(isPaused) {
    this.#isPaused = isPaused;
    this.#dispatch();
  }

  /** @param {number} urgency @param {AbortSignal | undefined} until @param {string} name @param {unknown[]} args */
  async #ask(urgency, until, name, ...args) {
    this.#hash ||= await this.#runtime.hash();
    const question = JSON.stringify([this.#hash, name, args]);
    // A job under way is joined at once, so that it outlives an asker who leaves next.
    const mayBeKept = SLOW.includes(name) && !this.#jobs.has(question);
    const kept = mayBeKept ? await this.answers.find(question) : undefined;
    if (until?.aborted) throw new GolfError("stopped");
    if (kept !== undefined) return kept;

    const job = this.#jobs.get(question) ?? { question, name, args, askers: new Set() };
    this.#jobs.set(question, job);
    const answered = new AbortController();
    return new Promise((resolve, reject) => {
      const asker = { urgency, resolve, reject };
      const leave = () => {
        job.askers.delete(asker);
        if (!job.askers.size) this.#jobs.delete(question);
        reject(new GolfError("stopped"));
        queueMicrotask(() => this.#dispatch()); // once the others with this signal have left too
      };
      until?.addEventListener("abort", leave, { signal: answered.signal });
      job.askers.add(asker);
      this.#dispatch();
    }).finally(() => answered.abort());
  }

  #dispatch() {
    const running = this.#slow.job;
    const slow = this.#next(true);
    if (running && (!slow || urgencyOf(slow) < urgencyOf(running))) stop(this.#slow);
    if (slow && !this.#slow.job) void this.#run(this.#slow, slow);
    const quick = this.#next(false);
    if (quick && !this.#quick.job) void this.#run(this.#quick, quick);

    clearTimeout(this.#restTimer);
    if (!this.#slow.job && !this.#quick.job)
      this.#restTimer = setTimeout(() => this.#rest(), REST_MS);
  }

  /** The first of the most urgent. @param {boolean} isSlow */
  #next(isSlow) {
    return [...this.#jobs.values()]
      .filter((job) => SLOW.includes(job.name) === isSlow)
      .filter((job) => !this.#isPaused || urgencyOf(job) === WAITING)
      .sort((a, b) => urgencyOf(a) - urgencyOf(b))
      .at(0);
  }

  /** @param {Lane} lane @param {Job} job */
  async #run(lane, job) {
    lane.runner ??= this.#runtime.start();
    lane.job = job;
    const { runner } = lane;
    const [outcome] = await Promise.allSettled([runner.ask(job.name, job.args)]);
    if (lane.runner !== runner) return;
    lane.job = undefined;
    if (this.#jobs.get(job.question) === job) this.#jobs.delete(job.question);
    if (outcome.status === "rejected") {
      stop(lane); // The next question starts afresh, when the network or the memory may be back.
      for (const { reject } of job.askers) reject(outcome.reason);
    } else {
      if (lane === this.#slow) void this.answers.keep(job.question, outcome.value);
      for (const { resolve } of job.askers) resolve(outcome.value);
    }
    this.#dispatch();
  }

  /** The quick worker is replaced only by one that works, for a page that has lost its network. */
  async #rest() {
    stop(this.#slow);
    const used = this.#quick.runner;
    if (!used) return;
    const fresh = this.#runtime.start();
    const works = await fresh.ask("shuffled", ["1"]).catch(() => false);
    if (!works || this.#quick.job || this.#quick.runner !== used) return fresh.stop();
    used.stop();
    this.#quick.runner = fresh;
  }
}

/** Infinity for a job that nobody wants any more. @param {Job} job */
const urgencyOf = ({ askers }) => Math.min(...Array.from(askers, ({ urgency }) => urgency));

/** Its job, if anyone still wants it, stays in the queue. @param {Lane} lane */
function stop(lane) {
  lane.runner?.stop();
  lane.runner = lane.job = undefined;
}
