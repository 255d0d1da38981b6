import assert from "node:assert/strict";
import { test } from "node:test";
import { forceCloseDatabase } from "fake-indexeddb";
import { keepChallenge } from "../../src/golf_solitaire/page/js/device/challenges.js";
import { browser, play } from "./app.js";

async function begun(tab) {
  const app = play(await tab.visit("?deal=2"), "3");
  await app.idle();
  return app;
}

const logs = ({ saved }) =>
  Array.from(saved.games.values(), ({ log }) => log.replace(/@\d+/g, "")).sort();

test("a connection that is dropped is made again, with no alarm", async (t) => {
  const opening = t.mock.method(indexedDB, "open");
  const tab = browser();
  const app = await begun(tab);
  app.profile.on("trouble", () => assert.fail(app.profile.trouble));
  for (const move of ["d", "2"]) {
    for (const { result: request } of opening.mock.calls) forceCloseDatabase(request.result);
    await play(app, move).idle();
    assert.equal(app.profile.trouble, null);
  }
  assert.deepEqual(logs(await tab.open()), ["3 d 2"]);
});

/** Opens the page while the browser answers no `open`, and plays a move of another game. */
async function playedWhileHung(t, tab) {
  const hanging = t.mock.method(indexedDB, "open", () => ({}));
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const hurry = setInterval(() => t.mock.timers.tick(1000));
  const app = await tab.open();
  app.analyst.pause(true);
  await app.go.play({ deal: "24" });
  await play(app, "1").idle();
  assert.deepEqual([app.profile.trouble, logs(app)], ["refused", ["1"]]);
  clearInterval(hurry);
  t.mock.timers.reset();
  hanging.mock.restore();
  return app;
}

test("an open that hangs is given up, and the games meet once storage answers", async (t) => {
  const tab = browser();
  await begun(tab);
  const app = await playedWhileHung(t, tab);
  play(app, "d");
  await app.idle();
  assert.deepEqual(logs(app), ["1 d", "3"]);
  assert.equal(app.profile.trouble, null);
  assert.ok(logs(await tab.open()).includes("1 d"));
});

test("what is played while storage never answers is there at the next visit", async (t) => {
  const tab = browser();
  await (await begun(tab)).profile.note({ site: "a site", player: "a player" });
  (await playedWhileHung(t, tab)).close();
  assert.deepEqual(logs(await tab.open()), ["1", "3"]);
});

test("a challenge that was just taken up outlasts a page that closes before it is written", async () => {
  const [closing, next] = await Promise.all([browser().open(), browser().open()]);
  const holes = [{ deal: "2", helped: false, moves: "d" }];
  const challenge = { rules: "classic", decks: 1, scoring: "golf", nickname: "Ann", holes };
  const link = keepChallenge(closing, challenge);
  next.profile.rescue(JSON.parse(JSON.stringify(closing.profile.atRisk())));
  assert.equal(next.saved.lists.challenges[0].id, link);
});
