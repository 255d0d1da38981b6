// Queues every question to the engine, and runs them on two workers.
//
// One worker takes the slow questions, whose answers are cached. It is stopped when its question is
// cancelled, or when a more urgent one arrives. The other deals and solves, which takes milliseconds.

/** @import {Engine as Kernels} from "./kernels.js" */
/** @import {Answers} from "./answers.js" */
/** @import {Runner, Runtime} from "./engine.js" */
import { GolfError } from "../../game/errors.js";
import { Pending } from "../pending.js";

/**
 * The engine's methods, each returning a promise.
 * @typedef {{
 *   [Name in keyof Kernels]: (...args: Parameters<Kernels[Name]>) => Promise<ReturnType<Kernels[Name]>>
 * }} Engine
 * @typedef {{urgency: number, resolve: (answer: any) => void, reject: (error: Error) => void}} Asker
 * @typedef {{question: string, name: string, args: unknown[], askers: Set<Asker>}} Job
 * @typedef {{runner?: Runner, job?: Job, cancel?: () => void}} Lane
 */

/** How urgent a question is: the player waits for it, a screen will show it, or one may later. */
export const [WAITING, SHOWN, BACKGROUND] = [0, 1, 2];

const SLOW = ["advise", "decisions", "hindsight", "grade"];
/** A worker's memory never shrinks, so used workers are stopped after this long without a job. */
const REST_MS = 10_000;

export class Analyst {
  /** The work in progress. A job that waits in the queue of a paused analyst is not among it. */
  pending = new Pending();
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
   * An engine whose questions have this urgency. Once `until` aborts, questions fail with the code "stopped".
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
    this.#hash ||= await this.pending.track(this.#runtime.hash());
    const question = JSON.stringify([this.#hash, name, args]);
    // A queued job is joined without a cache lookup, during which its other askers might cancel it.
    const mayBeKept = SLOW.includes(name) && !this.#jobs.has(question);
    const kept = mayBeKept ? await this.pending.track(this.answers.find(question)) : undefined;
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
        // This is deferred until every asker with the same signal has left.
        queueMicrotask(() => this.#dispatch());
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
      this.#restTimer = setTimeout(() => this.pending.track(this.#rest()), REST_MS);
  }

  /** The oldest of the most urgent jobs. @param {boolean} isSlow */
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
    // A worker that is stopped never answers.
    const answer = new Promise((resolve, reject) => {
      lane.cancel = reject;
      runner.ask(job.name, job.args).then(resolve, reject);
    });
    const [outcome] = await Promise.allSettled([this.pending.track(answer)]);
    if (lane.runner !== runner) return;
    lane.job = undefined;
    if (this.#jobs.get(job.question) === job) this.#jobs.delete(job.question);
    if (outcome.status === "rejected") {
      stop(lane); // The next job gets a new worker, since the failure may be temporary.
      for (const { reject } of job.askers) reject(outcome.reason);
    } else {
      if (lane === this.#slow)
        void this.pending.track(this.answers.keep(job.question, outcome.value));
      for (const { resolve } of job.askers) resolve(outcome.value);
    }
    this.#dispatch();
  }

  /** Free both workers' memory. The quick one is kept if a new one cannot load, as when offline. */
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

/** Stop a lane's worker. Its job stays in the queue if anyone still wants it. @param {Lane} lane */
function stop(lane) {
  lane.runner?.stop();
  lane.cancel?.();
  lane.runner = lane.job = undefined;
}
