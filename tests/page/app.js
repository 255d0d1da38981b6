// The page's app with no browser: it is handed a database in memory, a clock and this process's
// engine, and its screen only takes notes.

import "fake-indexeddb/auto";
import { App } from "../../src/golf_solitaire/page/js/app/app.js";
import { Analyst } from "../../src/golf_solitaire/page/js/device/analyst/analyst.js";
import { Answers } from "../../src/golf_solitaire/page/js/device/analyst/answers.js";
import { clock as realClock } from "../../src/golf_solitaire/page/js/device/clock.js";
import { Profile } from "../../src/golf_solitaire/page/js/device/profile/profile.js";
import { Storage } from "../../src/golf_solitaire/page/js/device/profile/storage.js";
import { GolfError } from "../../src/golf_solitaire/page/js/game/errors.js";
import { engine } from "./engine.js";

export const NOON = Date.parse("2025-03-10T12:00Z");

export const tick = () => new Promise((done) => setImmediate(done));

/** Answers once `condition` holds. */
export async function until(condition) {
  for (let tries = 0; !condition(); tries++) {
    if (tries > 10_000) throw new Error(`Waited in vain for ${condition}`);
    await new Promise((done) => setTimeout(done, 2));
  }
}

/** Runs the engine here. While `isHeld`, its runners take questions and answer none. */
export class Runtime {
  asked = [];
  runners = new Set();
  isHeld = false;
  isMissing = false;

  constructor(hash = "a hash") {
    this.hash = async () => {
      if (this.isMissing) throw new GolfError("no_engine");
      return hash;
    };
  }

  start() {
    const runner = {
      stop: () => this.runners.delete(runner),
      ask: async (name, args) => {
        this.asked.push([name, ...args]);
        await tick();
        await until(() => !this.isHeld);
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

function webStorage() {
  const texts = new Map();
  return { get: (key) => texts.get(key) ?? null, set: (key, text) => texts.set(key, text) };
}

/** A browser with one tab. Each `open()` is a reload: the storage stays, and all else is new. */
export function browser(server = { kind: "none" }) {
  const [name, local, tab] = [crypto.randomUUID(), webStorage(), webStorage()];
  let [time, drawn] = [NOON, 0];
  const clock = { ...realClock, now: () => time++, utcOffset: () => 0 };
  const chance = { id: () => crypto.randomUUID().slice(-12), deal: () => String(++drawn) };

  async function open(runtime = new Runtime()) {
    const [said, questions] = [[], []];
    const note = (text) => said.push(text);
    const screen = {
      t: (key) => key,
      messages: { notify: note, warn: note },
      sheets: {
        all: () => [],
        close() {},
        tell: (_, text) => note(text),
        confirm: async (question) => questions.push(question) > 0,
      },
    };
    const profile = new Profile(new Storage(name), clock.now);
    const analyst = new Analyst(runtime, new Answers(name, clock.now));
    const app = new App({ name, clock, chance, profile, analyst, server, local, tab }, screen);
    await app.load();
    app.on("refused", ({ reason }) => note(reason.code));
    app.on("notice", note);
    return Object.assign(app, { runtime, said, questions });
  }
  return {
    open,
    wait: (milliseconds) => {
      time += milliseconds;
    },
  };
}

export function play(app, actions) {
  for (const action of actions.split(" ")) app.go.act(action);
}
