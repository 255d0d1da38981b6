// The page's app with no browser: it is handed a database in memory, a clock that the test moves
// and this process's engine, and its screen only takes notes.

import "fake-indexeddb/auto";
import { EventEmitter, once, setMaxListeners } from "node:events";
import { readFile } from "node:fs/promises";
import { App } from "../../src/golf_solitaire/page/js/app/app.js";
import { openAddress } from "../../src/golf_solitaire/page/js/app/links.js";
import { sha256 } from "../../src/golf_solitaire/page/js/club/builtins.js";
import { startOf } from "../../src/golf_solitaire/page/js/club/play/game.js";
import { Analyst } from "../../src/golf_solitaire/page/js/device/analyst/analyst.js";
import { Answers } from "../../src/golf_solitaire/page/js/device/analyst/answers.js";
import { Profile } from "../../src/golf_solitaire/page/js/device/profile/profile.js";
import { Storage } from "../../src/golf_solitaire/page/js/device/profile/storage.js";
import { GolfError } from "../../src/golf_solitaire/page/js/game/errors.js";
import { translator } from "../../src/golf_solitaire/page/js/ui/language.js";
import { engine } from "./engine.js";

export const NOON = Date.parse("2025-03-10T12:00Z");
export const DAY = 24 * 3600 * 1000;

// Each question to the analyst listens to one signal, which Node would take for a leak.
setMaxListeners(0);

const WORDS = new URL("../../src/golf_solitaire/page/words/en.json", import.meta.url);
export const english = translator(async () => JSON.parse(await readFile(WORDS)));
await english.load(["en-GB"], "en");

export const tick = () => new Promise((done) => setImmediate(done));

/** Runs the engine here. Between `hold` and `release`, its runners take questions and answer none. */
export class Runtime extends EventEmitter {
  asked = [];
  runners = new Set();
  isMissing = false;
  #released = null;

  constructor(hash = "a hash") {
    super();
    this.hash = async () => {
      if (this.isMissing) throw new GolfError("no_engine");
      return hash;
    };
  }

  hold() {
    this.#released = once(this, "release");
  }

  release() {
    this.emit("release");
  }

  /** Resolves once this many questions have been asked in all. */
  async hasBeenAsked(count) {
    while (this.asked.length < count) await once(this, "ask");
  }

  start() {
    const runner = {
      stop: () => this.runners.delete(runner),
      ask: async (name, args) => {
        this.asked.push([name, ...args]);
        this.emit("ask");
        await tick();
        await this.#released;
        return this.runners.has(runner) ? engine[name](...args) : new Promise(() => {});
      },
    };
    this.runners.add(runner);
    return runner;
  }

  count(name) {
    return this.asked.filter(([one]) => one === name).length;
  }
}

/** Each reading moves it on by a millisecond. Its timers fire only in `wait`. */
export function testClock() {
  const timers = new Set();
  let time = NOON;
  return {
    now: () => time++,
    after(milliseconds, run) {
      const timer = { at: time + milliseconds, run };
      timers.add(timer);
      return () => timers.delete(timer);
    },
    wait(milliseconds) {
      time += milliseconds;
      for (const timer of [...timers]) if (timer.at <= time && timers.delete(timer)) timer.run();
    },
  };
}

function webStorage() {
  const texts = new Map();
  return { get: (key) => texts.get(key) ?? null, set: (key, text) => texts.set(key, text) };
}

/** Its messages go to `said` and its questions to `questions`. It answers those with `agrees`. */
function screenOfNotes(t) {
  const notes = { said: [], questions: [], agrees: true };
  const say = (text) => notes.said.push(text);
  const sheets = {
    all: () => [],
    close() {},
    tell: (_, text) => say(text),
    async confirm(question, facts) {
      notes.questions.push(`${t(`${question}.title`)} ${t(`${question}.text`, facts)}`);
      return notes.agrees;
    },
  };
  return [{ t, sheets, messages: { notify: say, warn: say } }, notes];
}

/** Ids break ties, so they are the same at every run. */
let idsMade = 0;

/** A browser with one tab. Each `open` or `visit` is a reload: the storage stays, and all else is new. */
export function browser(server = { kind: "none" }, { utcOffset = 0, ...shared } = {}) {
  const [name, local, tab] = [crypto.randomUUID(), webStorage(), webStorage()];
  const clock = { ...(shared.clock ?? testClock()), utcOffset: () => utcOffset };
  let [drawn, latest] = [0, null];
  const chance = shared.chance ?? {
    id: () => sha256(String(++idsMade)).slice(-12),
    deal: () => String(++drawn),
  };

  /** An app with nothing on its table. It says the catalogue's keys in place of sentences. */
  async function open(runtime = new Runtime(), t = (key) => key) {
    const [screen, notes] = screenOfNotes(t);
    const profile = new Profile(new Storage(name), clock.now);
    const analyst = new Analyst(runtime, new Answers(name, clock.now));
    const app = new App({ name, clock, chance, profile, analyst, server, local, tab }, screen);
    await app.load();
    app.on("refused", ({ reason }) => notes.said.push(reason.code));
    app.on("notice", (notice) => notes.said.push(notice));
    const answer = (agrees) => Object.assign(notes, { agrees });
    return Object.assign(app, { runtime, said: notes.said, questions: notes.questions, answer });
  }

  /**
   * The page at an address, in English. Its analyst is paused, so it answers only what the player
   * waits for: grading and reviewing each game would take most of a test's time.
   */
  async function visit(search = "", settings = undefined) {
    latest?.close();
    latest = await open(new Runtime(), english);
    latest.analyst.pause(true);
    if (settings) latest.changeSettings(settings);
    await openAddress(latest, { search, hash: "" });
    return latest;
  }
  return { open, visit, wait: clock.wait };
}

export function play(app, actions) {
  for (const action of actions.split(" ")) app.go.act(action);
  return app;
}

/** Play the solver's line from the start of the game on the table. */
export const win = (app) =>
  play(app, engine.solve(startOf(app.saved.game(app.game.id))).moves.join(" "));

/** Draw the whole stock, then play whatever fits until nothing does. */
export function lose(app) {
  while (app.game.status === "playing")
    play(app, app.game.stock ? "d" : String(app.game.playable.at(-1)));
  return app;
}

/** The score, the stock, the run and the longest run. */
export const counters = ({ game }) => [game.tally, game.stock, game.run, game.longest_run];
