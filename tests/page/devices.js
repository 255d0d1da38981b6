// Devices that run the page's own profile and sync, for `tests/support/devices.py` to drive.
// Each line of input is a call or the server's reply. Each line of output is a result or a request.

import "fake-indexeddb/auto";
import { existsSync } from "node:fs";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { answered } from "../../src/golf_solitaire/page/js/club/coach/schedule.js";
import * as commands from "../../src/golf_solitaire/page/js/club/commands.js";
import * as archive from "../../src/golf_solitaire/page/js/club/history/archive.js";
import { choose } from "../../src/golf_solitaire/page/js/club/settings.js";
import { gameSummaries, gameView } from "../../src/golf_solitaire/page/js/club/views.js";
import { leftBehind } from "../../src/golf_solitaire/page/js/device/journeys.js";
import { Profile } from "../../src/golf_solitaire/page/js/device/profile/profile.js";
import { Storage } from "../../src/golf_solitaire/page/js/device/profile/storage.js";
import { Sync } from "../../src/golf_solitaire/page/js/device/profile/sync.js";
import { GolfError } from "../../src/golf_solitaire/page/js/game/errors.js";
import { engine } from "./engine.js";

const say = (message) => console.log(JSON.stringify(message));
const devices = new Map();
/** Of the requests that are out, the last first answered. */
const waiting = [];

class Device {
  time = 0;
  now = () => this.time;

  constructor(name) {
    this.name = name;
  }

  send = (request) => {
    say({ request });
    return new Promise((resolve, reject) => waiting.push({ resolve, reject }));
  };

  /** As after a reload. */
  async open() {
    this.profile = new Profile(new Storage(this.name), this.now);
    this.exchanger = new Sync(this.profile, this.send);
    await this.profile.open();
    this.saved = () => this.profile.saved;
  }

  /** The storage and sync of an earlier release, from the folder of its site. */
  async openOld(folder) {
    const load = (name) => import(pathToFileURL(`${folder}/js/device/${name}.js`));
    const names = existsSync(`${folder}/js/device/locker.js`)
      ? ["locker", "storage", "sync"]
      : ["profile/profile", "profile/storage", "profile/sync"];
    const old = Object.assign({}, ...(await Promise.all(names.map(load))));
    const storage = new old.Storage(this.name);
    this.profile = old.Locker ? new old.Locker(storage) : new old.Profile(storage, this.now);
    this.exchanger = new old.Sync(this.profile, this.send);
    await this.profile.open();
    this.saved = () => {
      const saved = this.profile.shelf ?? this.profile.saved;
      return Object.assign(saved, { lists: saved.drills.length ? { drills: saved.drills } : {} });
    };
  }

  sync() {
    return this.exchanger.exchange();
  }

  async start(command, asked, id, deal) {
    const chance = { id: () => id, deal: () => String(deal++) };
    const start = command === "startRound" ? commands.startRound : commands.startGame;
    return this.#keep(await start(this.saved(), asked, this.time, chance, engine));
  }

  async act(id, actions) {
    for (const action of actions.split(" "))
      await this.#keep(commands.act(this.saved(), id, action, this.view(id).version, this.time));
    return this.view(id);
  }

  async nextHole(round) {
    const next = Math.min(9, this.saved().scorecard(round).holes.length + 1);
    return this.#keep(await commands.goToHole(this.saved(), round, next, this.time, engine));
  }

  choose(values) {
    return this.profile.commit({ choices: choose(this.saved().choices, values, this.time) });
  }

  drill(position, isRight) {
    const drill = answered(this.saved().drills, position, isRight, this.time, 0);
    return this.profile.commit({ lists: { drills: [drill] } });
  }

  /** Set fields of the info, where earlier releases kept what is now in lists. */
  setInfo(fields) {
    return (this.profile.note ?? this.profile.relabel).call(this.profile, fields);
  }

  keep(kind, item) {
    return this.profile.commit({ lists: { [kind]: [{ ...item, at: this.time }] } });
  }

  async takeIn(document) {
    await this.profile.add(await archive.read(JSON.stringify(document), engine));
  }

  async addLeftGames() {
    await this.profile.add(
      (await leftBehind({ profile: this.profile, saved: this.saved() })) ?? {},
    );
  }

  erase() {
    return this.profile.erase();
  }

  view(id) {
    const game = this.saved().game(id);
    return { ...gameView(this.saved(), game, this.time), log: game.log };
  }

  games() {
    return gameSummaries(this.saved(), this.saved().summaries(), this.time);
  }

  export() {
    return JSON.parse(archive.write(this.saved()));
  }

  info() {
    const [{ info, unsent }, { refused }] = [this.profile, this.exchanger];
    return { ...info, unsent: [...unsent], refused: [...refused.keys()] };
  }

  async #keep([game, changes]) {
    await this.profile.commit(changes);
    return this.view(game.id);
  }
}

async function call({ name, time, method, args }) {
  if (!devices.has(name)) devices.set(name, new Device(name));
  try {
    const device = Object.assign(devices.get(name), { time });
    say({ result: (await device[method](...args)) ?? null });
  } catch (error) {
    if (!(error instanceof GolfError)) throw error;
    say({ refused: error.code });
  }
}

createInterface({ input: process.stdin }).on("line", (line) => {
  const message = JSON.parse(line);
  if (message.method) call(message);
  else if (message.answer) waiting.pop().resolve(message.answer);
  else waiting.pop().reject(new GolfError("unreachable"));
});
