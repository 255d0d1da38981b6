import assert from "node:assert/strict";
import { test } from "node:test";
import { openAddress } from "../../src/golf_solitaire/page/js/app/links.js";
import { browser, play, Runtime } from "./app.js";
import { engine } from "./engine.js";

async function dealt(deal, tab = browser()) {
  const app = await tab.open();
  app.analyst.pause(true);
  await app.go.play({ deal });
  return app;
}

test("two apps share nothing", async () => {
  const [one, other] = [await dealt("2"), await dealt("24")];
  one.changeSettings({ adviser: "caddie" });
  play(one, "d d");
  assert.deepEqual([one.game.stock, other.game.stock], [14, 16]);
  assert.deepEqual([one.settings.adviser, other.settings.adviser], ["caddie", "solver"]);
  assert.deepEqual([one.saved.games.size, other.saved.games.size], [1, 1]);
});

test("a hint is paid for once, when it shows, and outlasts a reload", async () => {
  const tab = browser();
  const app = await dealt("2", tab);
  play(app, "hint hint");
  assert.deepEqual([app.game.waits, app.game.hints_left], ["hint", 6]);
  await app.idle();
  play(app, "hint");
  assert.deepEqual([app.game.waits, app.game.hints_left, app.game.version], [null, 5, 1]);

  await app.idle();
  const reloaded = await tab.open();
  await openAddress(reloaded, { search: "", hash: "" });
  await reloaded.idle();
  assert.deepEqual([reloaded.game.hint, reloaded.game.version], [app.game.hint, 1]);
});

test("a hint that never came costs nothing", async () => {
  const tab = browser();
  const app = await dealt("2", tab);
  play(app, "hint d");
  await app.idle();
  assert.deepEqual([app.game.hint, app.game.helped, app.game.waits], [null, false, null]);

  const offline = await tab.open(Object.assign(new Runtime(), { isMissing: true }));
  await offline.seating.fill();
  play(offline, "undo hint");
  await offline.idle();
  assert.deepEqual([offline.said, offline.game.hints_left], [["no_engine"], 6]);
  assert.equal(offline.game.waits, null);
});

test("a hint for the only legal move is free, is no help, and tells nothing of the stock", async () => {
  const app = await dealt("24");
  while (app.game.playable.length) play(app, "d");
  play(app, "hint");
  const { hint, hints_left, helped } = app.game;
  assert.deepEqual([hint.move, hint.winnable, hints_left, helped], ["d", null, 6, false]);
  play(app, "d");
  assert.equal(app.game.hint, null);
});

test("the caddie thinks ahead only for a player who takes its hints", async ({ mock }) => {
  mock.method(engine, "decisions", () => []); // Going over the draws would take seconds.
  const app = await dealt("2");
  app.analyst.pause(false);
  play(app, "d d d d d d d d d d");
  while (!app.game.playable.length) play(app, "d");
  await app.idle();
  assert.equal(app.runtime.count("advise"), 0);
  app.changeSettings({ adviser: "caddie" });
  await app.idle();
  assert.equal(app.runtime.count("advise"), 1);
  assert.deepEqual([app.game.hint, app.game.helped], [null, false]);
  play(app, "hint");
  await app.idle();
  assert.equal(typeof app.game.hint.choices[0].win, "number");
  const asked = app.runtime.asked.filter(([name]) => name === "advise");
  assert.deepEqual([asked[0][2], asked.at(-1)[2]], ["score", "win"]);
  assert.equal(new Set(asked.map((one) => JSON.stringify(one))).size, asked.length);
});
