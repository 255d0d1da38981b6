// Two friends with two devices each, on one clock, and what they have seen and sent.

import { IDBFactory } from "fake-indexeddb";
import { openAddress } from "../../../src/golf_solitaire/page/js/app/links.js";
import { played } from "../../../src/golf_solitaire/page/js/club/commands.js";
import { act } from "../../../src/golf_solitaire/page/js/club/play/game.js";
import { adoptFolderGames } from "../../../src/golf_solitaire/page/js/device/folder-games.js";
import { browser, english, testClock } from "../app.js";
import { withoutCaddie } from "../quick-engine.js";
import { Screen } from "../screens.js";
import { Connection, setServerTime } from "../server.js";

/** Each player's minutes east of UTC. */
const PLAYERS = { ann: 60, bob: -480 };

/** Random deals come from few numbers, so that the engine's answers are soon all cached. A round needs nine that can be won. */
const DEALS = 80;

/** Returns a function that picks a whole number below a limit, or an item of a list. */
export function picker(seed) {
  let state = seed;
  return (from) => {
    state = (state + 0x9e3779b9) | 0;
    let mixed = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
    const index = ((mixed ^ (mixed >>> 16)) >>> 0) % (from.length ?? from);
    return Array.isArray(from) ? from[index] : index;
  };
}

export class World {
  clock = testClock();
  /** Every link that was sent: `{link, sender, score, replyTo}`, where the sender is a device. */
  links = [];
  /** Every comparison that was shown: `{sent, device, shown}`, such as `["ann 6", "bob 4 wins"]`. */
  comparisons = [];
  /** Every time that a hole ended on a table: `{player, key, status, moves, at}`. */
  endings = [];
  /** Every link that was ever made, including those that an erasure took out of `links`. */
  made = new Set();
  /** When each player last erased everything. */
  erasedAt = { ann: 0, bob: 0 };

  static async create() {
    globalThis.indexedDB = new IDBFactory();
    const world = new World();
    world.devices = Object.keys(PLAYERS).flatMap((player) =>
      [1, 2].map((number) => new Device(world, player, number)),
    );
    for (const device of world.devices) await device.load();
    return world;
  }
}

/** Names a hole, whichever device's copy of it this is. */
export const keyOf = ({ family, hole }) => `${family} ${hole}`;

class Device {
  constructor(world, player, number) {
    Object.assign(this, { world, player, name: `${player}${number}` });
    const pick = picker(number + PLAYERS[player]);
    let ids = 0;
    const chance = { id: () => `${this.name}g${++ids}`, deal: () => `${1 + pick(DEALS)}000` };
    this.connection = Object.assign(new Connection(), { isDown: true });
    this.options = { utcOffset: PLAYERS[player], clock: world.clock, chance };
    this.tab = browser(this.connection, this.options);
  }

  /** A device is offline, except while it does this. */
  async online(work) {
    setServerTime(this.world.clock.now());
    this.connection.isDown = false;
    const result = await work();
    await this.app.idle();
    this.connection.isDown = true;
    return result;
  }

  sync() {
    return this.online(() => this.app.sync.now());
  }

  /** Open the site with a new storage name, and so with an empty database. */
  async moveStorage() {
    const { name } = this.app;
    this.tab = browser(this.connection, this.options);
    await this.load("", (app) => adoptFolderGames(app, name));
  }

  /** The player's other device. */
  get twin() {
    return this.world.devices.find((other) => other.player === this.player && other !== this);
  }

  get game() {
    return this.app.game;
  }

  /** Load the page, as a reload or a link does. */
  async load(search = "", prepare = () => {}) {
    this.app?.close();
    this.app = withoutCaddie(await this.tab.open(undefined, english));
    this.screen = new Screen(this.app);
    const { profile } = this.app;
    profile.on("change", (cause) => {
      if (cause === "switched" && profile.info.was_erased) this.wasErased = true;
    });
    await prepare(this.app);
    await openAddress(this.app, { search, hash: "" });
    await this.app.idle();
  }

  /** Take actions on the table. All but the last are stored in one write, which is much faster. */
  play(actions) {
    const { app } = this;
    const before = app.saved.game(app.game.id);
    const almost = actions.slice(0, -1).reduce((game, one) => act(game, one, app.now()), before);
    if (almost !== before) app.keep(played(almost));
    app.go.act(actions.at(-1));
    this.watchTable();
  }

  /** Note the ending on the table, if there is one. */
  watchTable() {
    const { status, moves, played_at: at } = this.game;
    const ending = { player: this.player, key: keyOf(this.game), status, moves, at };
    if (status !== "playing") this.world.endings.push(ending);
  }

  /** Note the comparison that is showing for a link, if there is one. */
  watchComparison(sent) {
    const { screen, player } = this;
    const numbers = screen.read(".duel tfoot tr:first-child td");
    if (!numbers.length) return;
    // The player's own column is first. A device that knows neither side shows the challenger first.
    const isIn = screen.read(".duel thead th")[1] === "You";
    const friend = (sent.sender.player === player && sent.replyTo?.sender) || sent.sender;
    const sides = isIn ? [player, friend.player] : [sent.replyTo.sender.player, sent.sender.player];
    const scores = numbers.map((text) => Number(text.replace("−", "-").replace(",", "")));
    const [verdict] = screen.read(".lead");
    const winners = screen
      .read(".duel thead th")
      .slice(1)
      .map((name) => verdict.startsWith(`${name} win`));
    const shown = sides.map((side, n) => `${side} ${scores[n]}${winners[n] ? " wins" : ""}`);
    this.world.comparisons.push({ sent, device: this, shown: shown.sort() });
  }
}
