// Every kind of thing that a player makes arrives at the end of every journey.

import assert from "node:assert/strict";
import { test } from "node:test";
import { watchOverGames } from "../../src/golf_solitaire/page/js/app/warnings.js";
import { taken } from "../../src/golf_solitaire/page/js/club/coach/lessons.js";
import { writeChallenge } from "../../src/golf_solitaire/page/js/club/friends/challenge-link.js";
import * as archive from "../../src/golf_solitaire/page/js/club/history/archive.js";
import { dated, KINDS } from "../../src/golf_solitaire/page/js/club/history/lists.js";
import { adoptFolderGames } from "../../src/golf_solitaire/page/js/device/folder-games.js";
import * as journeys from "../../src/golf_solitaire/page/js/device/journeys.js";
import { browser, lose, NOON, play, win } from "./app.js";
import { withoutCaddie } from "./quick-engine.js";
import { Screen } from "./screens.js";
import { Connection, setServerTime } from "./server.js";

// No other code knows of this kind, in the page or on the server.
KINDS.trophies = dated(({ shine }) => shine > 0);

const OWN_DEAL = "?board=43--9----.2.A8TK&hidden=1&rules=wrap";
const MINUTE = 60_000;

const challengeOn = (deal) =>
  writeChallenge({
    ...{ rules: "classic", decks: 1, scoring: "golf", nickname: "Zoë" },
    holes: [{ deal, helped: false, moves: "d" }],
  });

/** Devices whose clocks agree with the server's. */
class World {
  #tabs = [];
  #time = NOON;

  constructor() {
    setServerTime(NOON);
  }

  /** Its notices are in `notices` until they are withdrawn. */
  async device(server = new Connection()) {
    const tab = browser(server);
    tab.wait(this.#time - NOON);
    this.#tabs.push(tab);
    return visit(tab, server);
  }

  async pair() {
    const devices = [await this.device(), await this.device()];
    await join(...devices);
    return devices;
  }

  wait(milliseconds) {
    this.#time += milliseconds;
    setServerTime(this.#time);
    for (const tab of this.#tabs) tab.wait(milliseconds);
  }
}

async function visit(tab, server) {
  const app = withoutCaddie(await tab.visit("", { grade: "any" }));
  const notices = new Map();
  app.messages.warn = (text, options) => notices.set(text, options) && (() => notices.delete(text));
  watchOverGames(app, false);
  await app.idle();
  const reload = () => app.idle().then(() => visit(tab, server));
  return Object.assign(new Screen(app), { server, notices, reload });
}

async function join(first, second, mayPutAside = () => true) {
  await first.app.sync.now();
  const { code } = await first.server.ask("POST", "recovery-code");
  await first.app.sync.now();
  await journeys.recover(second.app, code, mayPutAside);
  await second.app.idle();
}

/** Make one thing of every kind, and return them all. */
async function makeEverything(screen) {
  const { app } = screen;
  await app.go.play({ deal: "2" });
  lose(app);
  await screen.send("challenge.button", "Ann 🏌");
  await screen.open("challenge", challengeOn("24"));
  await (await screen.open("entry")).press("rank K");
  await app.go.playOwn(OWN_DEAL);
  play(app, "1 d8");
  app.keepDrills([taken("shorter", app.now())]);
  app.keepItem("trophies", { id: "cup", shine: 3 });
  await app.idle();
  assert.deepEqual(Object.keys(app.saved.lists).sort(), Object.keys(KINDS).sort());
  return held(screen);
}

const held = ({ app: { saved } }) => ({
  lists: saved.lists,
  games: saved
    .summaries()
    .filter(({ listed }) => listed)
    .map(({ deal, status }) => `${deal} ${status}`)
    .sort(),
});

/** Choose a file in Settings, as a player does. */
async function importText(screen, text) {
  globalThis.FileReader = class {
    readAsText() {
      this.result = text;
      this.onload();
    }
  };
  const input = (await screen.open("settings")).sheet.querySelector("input[type=file]");
  input.files = [{ size: text.length }];
  await input.onchange();
  return screen.app.said.at(-1);
}

const ARRIVALS = {
  "a file": async (world, from) => {
    const to = await world.device({ kind: "none" });
    assert.match(await importText(to, archive.write(from.app.saved)), /Everything else came too/);
    return to;
  },
  "the server's export": async (world, from) => {
    const to = await world.device({ kind: "none" });
    await importText(to, JSON.stringify(await from.server.ask("GET", "export")));
    return to;
  },
  "the server's import": async (world, from) => {
    const to = await world.device();
    await to.server.ask("POST", "import", JSON.parse(archive.write(from.app.saved)));
    await to.app.sync.now();
    return to;
  },
  "a sync": async (world, from) => {
    const to = await world.device();
    await join(from, to, assert.fail);
    return to;
  },
  "a change of player": async (world, from) => {
    await join(await world.device(), from);
    assert.deepEqual(held(from), { lists: {}, games: [] });
    await (await from.open("settings")).press("data.addLeft");
    assert.equal(await journeys.leftBehind(from.app), null);
    return from;
  },
  "a new storage name": async (world, from) => {
    const to = await world.device({ kind: "none" });
    await adoptFolderGames(to.app, from.app.name);
    return to;
  },
  "a new storage name, from a profile that was put aside": async (world, from) => {
    await join(await world.device(), from);
    const to = await world.device({ kind: "none" });
    await adoptFolderGames(to.app, from.app.name);
    return (await to.open("settings")).press("data.addLeft");
  },
  "a page that closes before it has written": async (world, from) => {
    const to = await world.device({ kind: "none" });
    from.app.profile.contents.toWrite(from.app.profile.contents.familyIds());
    to.app.profile.rescue(
      JSON.parse(JSON.stringify({ ...from.app.profile.atRisk(), player: null })),
    );
    return to;
  },
};

for (const [journey, travel] of Object.entries(ARRIVALS))
  test(`every kind of thing arrives by ${journey}`, async () => {
    const world = new World();
    const from = await world.device();
    const made = await makeEverything(from);
    const to = await travel(world, from);
    assert.deepEqual(held(await to.reload()), made);
  });

test("every kind of thing survives an erasure if it was made afterwards", async () => {
  const world = new World();
  const [laptop, phone] = await world.pair();
  (await laptop.open("challenge", challengeOn("7"))).sheet.close();
  await laptop.app.sync.now();
  await phone.app.sync.now();
  phone.server.isDown = true;
  phone.app.keepItem("trophies", { id: "unsent", shine: 1 });
  world.wait(MINUTE);
  await journeys.erase(laptop.app);
  world.wait(MINUTE);

  const { lists, games } = await makeEverything(phone);
  phone.server.isDown = false;
  await phone.app.sync.now();
  const [challenges, trophies] = [lists.challenges.slice(1), lists.trophies.slice(1)];
  assert.deepEqual(held(phone), { lists: { ...lists, challenges, trophies }, games });
  await phone.app.idle();
  assert.equal(phone.app.game.id, OWN_DEAL);
  assert.deepEqual(held(await laptop.reload()), { lists: {}, games: [] });

  await join(laptop, phone, assert.fail);
  await laptop.app.sync.now();
  assert.deepEqual(held(laptop), { lists: { ...lists, challenges, trophies }, games });
});

test("a game or round with a move after an erasure survives whole, with its challenge", async () => {
  const world = new World();
  const [laptop, phone] = await world.pair();
  const { app } = phone;
  await app.go.play({ deal: "6" });
  const dropped = play(app, "d").game.id;
  await phone.open("challenge", challengeOn("7"));
  await (await phone.open("challenge", challengeOn("24"))).press("challenge.play");
  const answer = app.game.id;
  await app.go.playRound({});
  const { round } = lose(app).game;
  await app.go.goToHole(round, 2);
  await app.go.play({ deal: "19" });
  const begun = play(app, "d undo").game.id;
  await app.idle();

  phone.server.isDown = true;
  world.wait(MINUTE);
  await journeys.erase(laptop.app);
  world.wait(MINUTE);
  await app.go.resume(begun);
  win(app);
  for (const [id, action] of [
    [answer, "d"],
    [`${round}-2`, "d"],
    [dropped, "resign"],
  ]) {
    await app.go.resume(id);
    play(app, action);
  }
  phone.server.isDown = false;
  await app.sync.now();
  const { games, rounds, lists } = await phone.server.ask("GET", "export");
  const kept = games.filter(({ log }) => log).map(({ id }) => id);
  assert.deepEqual(kept.sort(), [answer, begun, `${round}-1`, `${round}-2`].sort());
  assert.deepEqual([rounds.length, lists.challenges.map(({ id }) => id)], [1, [challengeOn("24")]]);
});

test("after an erasure both devices say that they must be joined again, until they are", async () => {
  const world = new World();
  let [laptop, phone] = await world.pair();
  await (await laptop.open("settings")).press("data.erase");
  assert.match(laptop.app.questions.at(-1), /must be joined again/);
  await phone.app.sync.now();
  phone = await phone.reload();
  for (const device of [laptop, phone]) {
    const [[text, { action, onSeen }], ...others] = device.notices;
    assert.match(text, /erased.*must be joined to your others again/);
    assert.deepEqual([action.label, others], ["Join devices", []]);
    await onSeen();
    assert.equal((await device.reload()).notices.size, 0);
    assert.match((await device.open("settings")).text, /must be joined/);
  }
  await join(laptop, phone);
  for (const device of [laptop, phone])
    assert.doesNotMatch((await device.open("settings")).text, /must be joined/);
});

for (const eraser of [0, 1])
  test(`erasing on device ${eraser + 1} reaches what the second played before it joined`, async () => {
    const world = new World();
    const devices = [await world.device(), await world.device()];
    await makeEverything(devices[1]);
    const before = new Connection(devices[1].server.cookie);
    await join(...devices);
    assert.equal((await before.ask("GET", "export")).games.filter(({ log }) => log).length, 1);
    world.wait(MINUTE);
    await journeys.erase(devices[eraser].app);
    await devices[1].app.sync.now();
    assert.deepEqual(await devices[1].app.profile.others(), []);
    const { games, lists } = await before.ask("GET", "export");
    assert.deepEqual([games, lists], [[], undefined]);
  });

test("erasing spares an earlier player who has a recovery code of their own", async () => {
  const world = new World();
  const [[annsPhone, tablet], bob] = [await world.pair(), await world.device()];
  const made = await makeEverything(annsPhone);
  await join(bob, tablet);
  await journeys.erase(bob.app);
  assert.deepEqual(held(await annsPhone.reload()), made);
});

test("an erasure whose answer is lost is never denied", async () => {
  const world = new World();
  for (const isCutOff of [false, true]) {
    const phone = await world.device();
    await makeEverything(phone);
    world.wait(MINUTE);
    phone.server.loses = (method) => {
      phone.server.isDown = isCutOff && method === "DELETE";
      return method === "DELETE";
    };
    const erasing = journeys.erase(phone.app);
    await (isCutOff ? assert.rejects(erasing, { code: "erase_unconfirmed" }) : erasing);
    phone.server.isDown = false;
    await phone.app.sync.now();
    assert.deepEqual(held(phone), { lists: {}, games: [] });
    assert.match([...phone.notices.keys()].join(), /erased/);
  }
});

test("a player who has only an own deal is asked before a recovery code puts it aside", async () => {
  const world = new World();
  const [laptop, phone] = [await world.device(), await world.device()];
  await phone.app.go.playOwn(OWN_DEAL);
  await join(laptop, phone, () => false);
  assert.equal(phone.app.game.id, OWN_DEAL);
});

test("a file's settings are taken on a new device, and offered on any other", async () => {
  const world = new World();
  const old = await world.device({ kind: "none" });
  old.app.changeSettings({ theme: "dark", rules: "wrap" });
  const file = archive.write(old.app.saved);

  const fresh = new Screen(play(await browser().visit(), "d"));
  await importText(fresh, file);
  assert.deepEqual(fresh.app.settings, old.app.settings);
  assert.deepEqual(fresh.buttons("data.takeSettings"), []);

  const used = await world.device({ kind: "none" });
  used.app.changeSettings({ sounds: true });
  assert.match(await importText(used, file), /Your settings are as they were/);
  assert.equal(used.app.settings.theme, "system");
  await used.press("data.takeSettings");
  assert.deepEqual(used.app.settings, old.app.settings);
});

test("an item that is damaged spoils neither the page nor a sync", async () => {
  const phone = await new World().device();
  const own_games = [{ id: OWN_DEAL, at: 1, best: null, line: ["2"], made: 1, last_action: "2" }];
  const file = { ...JSON.parse(archive.write(phone.app.saved)), lists: { own_games } };
  const refusal = { code: "malformed", facts: { field: "own_games" } };
  await assert.rejects(importText(phone, JSON.stringify(file)), refusal);
  await phone.server.ask("POST", "import", file);
  assert.ok(await phone.app.sync.now());
  assert.deepEqual(phone.app.saved.lists, {});
});

test("a browser that refuses cookies plays on, and can erase what it has", async () => {
  const phone = await new World().device(Object.assign(new Connection(), { keepsCookies: false }));
  assert.equal(phone.app.sync.isPossible, false);
  await makeEverything(phone);
  const league = { name: "Friends", nickname: "Ann", time_zone: "UTC" };
  await assert.rejects(phone.app.server.request("POST", "leagues", league), { code: "no_cookie" });
  await journeys.erase(phone.app);
  assert.deepEqual(held(phone), { lists: {}, games: [] });
});
