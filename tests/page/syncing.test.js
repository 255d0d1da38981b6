// The app with a real server.

import assert from "node:assert/strict";
import { test } from "node:test";
import { browser, counters, play } from "./app.js";
import { COOKIE_OF_1_0, Connection } from "./server.js";

async function visiting(search, server = new Connection()) {
  const tab = browser(server);
  const app = await tab.visit(search);
  await app.idle();
  return { server, tab, app };
}

/** Opens the page, and lets its wait for the first sync time out. */
async function withSlowFirstSync(server) {
  const [tab, asked] = [browser(server), server.hold()];
  const opening = tab.visit();
  await asked;
  tab.wait(4000);
  return opening;
}

/** Resolves once a paused analyst has graded the game on the table. */
function graded(app) {
  app.analyst.pause(false);
  return new Promise((resolve) => app.on("game", ({ grade }) => grade && resolve()));
}

for (const fault of ["hangs", "fails"])
  test(`play does not wait for a server that ${fault}, and nothing is lost`, async () => {
    const { server, tab, app: before } = await visiting("?deal=2");
    if (fault === "hangs") server.hold();
    server.isDown = true;
    play(before, "3 d");
    const app = play(await tab.visit(), "2");
    assert.deepEqual([counters(app), app.said], [[33, 15, 1, 1], []]);

    server.release();
    await app.idle();
    server.isDown = false;
    tab.wait(25_000);
    await app.idle();
    assert.equal(await server.moves(), "3 d 2");
  });

test("a slow first sync still brings the open game of the first release", async () => {
  const server = new Connection(COOKIE_OF_1_0);
  const app = await withSlowFirstSync(server);
  assert.notEqual(app.game.deal, "24");
  server.release();
  await app.idle();
  assert.equal(app.game.deal, "24");
  const { guided, grade } = await server.ask("GET", "settings");
  assert.deepEqual([guided, grade], [false, "any"]);
});

test("a slow first sync leaves a newcomer the guide and easy deals", async () => {
  const server = new Connection();
  const app = await withSlowFirstSync(server);
  assert.deepEqual([app.settings.guided, app.game.grade], [true, "easy"]);
  server.release();
  await app.idle();
  await app.sync.now();
  const { guided, grade } = await server.ask("GET", "settings");
  assert.deepEqual([guided, grade], [true, "easy"]);
});

test("a grade that comes during a sync leaves the game on the table", async () => {
  const { server, app } = await visiting("?deal=2");
  await app.go.play({ deal: "24" });
  const [seated, asked, caughtUp] = [app.session, server.hold(), app.seating.catchUp()];
  await asked;
  await graded(app);
  server.release();
  await caughtUp;
  assert.ok(app.session === seated, "Taps meanwhile would be lost");
});

test("a grade of another tab's game does not bring it to the table", async () => {
  const { server, tab, app } = await visiting("?deal=2");
  const other = await tab.visit("?deal=24");
  await other.idle();
  // In a browser, each tab tells the others what it has written.
  const hear = () => app.profile.catchUp([other.game.id]);
  await hear();
  assert.equal(app.seating.latestGame().deal, "24");

  const [asked, caughtUp] = [server.hold(), app.seating.catchUp()];
  await asked;
  await graded(other);
  await hear();
  assert.ok(app.seating.latestGame().grade);
  server.release();
  await caughtUp;
  assert.equal(app.game.deal, "2");
});

test("games, settings and what a program starts reach the other device", async () => {
  const { server, app: phone } = await visiting("?deal=2");
  await play(phone, "3").idle();
  const { app: laptop } = await visiting("", new Connection(server.cookie));
  await play(laptop, "d").idle();
  phone.changeSettings({ theme: "dark" });
  await phone.seating.catchUp();
  assert.deepEqual(counters(phone), [34, 15, 0, 1]);

  await server.ask("POST", "rounds", {});
  await laptop.seating.catchUp();
  assert.deepEqual([laptop.settings.theme, laptop.saved.roundsInProgress().length], ["dark", 1]);
});

test("a lost cookie costs no game", async () => {
  const { server, tab, app } = await visiting("?deal=2");
  await play(app, "3").idle();
  server.cookie = "";
  await (await tab.visit()).idle();
  assert.equal(await server.moves(), "3");
});
