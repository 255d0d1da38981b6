// What a daily deal does for a streak, as the days go by.

import assert from "node:assert/strict";
import { test } from "node:test";
import { calendar } from "../../src/golf_solitaire/page/js/club/views.js";
import { remark } from "../../src/golf_solitaire/page/js/table/commentary.js";
import { lineOf } from "../../src/golf_solitaire/page/js/table/outcome.js";
import { browser, DAY, win } from "./app.js";
import "./screens.js";

const calendarOf = (app) => calendar(app.saved, app.now(), app.utcOffset());
const noteOnWinning = (app) => lineOf(app, win(app).game).textContent;

async function daily(tab, day = undefined) {
  const app = await tab.visit();
  await app.go.playDaily("classic", day);
  return app;
}

test("wins on two days in a row are a streak, by the player's own date", async () => {
  const tab = browser(undefined, { utcOffset: 14 * 60 });
  const app = await daily(tab);
  assert.equal(app.game.daily, "2025-03-11", "noon on the 10th in UTC is the 11th at UTC+14");
  assert.match(noteOnWinning(app), /Streak: 1 day/);
  tab.wait(DAY);
  await app.go.playDaily("classic");
  assert.equal(app.game.daily, "2025-03-12");
  assert.match(noteOnWinning(app), /Streak: 2 days/);
});

test("an earlier day can be played, but builds no streak", async () => {
  const app = await daily(browser(), "2025-02-28");
  assert.match(remark(app, app.game), /does not count for your streak/);
  assert.match(noteOnWinning(app), /does not count for your streak/);
  assert.deepEqual(calendarOf(app).streaks, []);
});

test("a deal that was begun on its day can be won on the next", async () => {
  const tab = browser();
  await daily(tab);
  tab.wait(DAY);
  assert.match(noteOnWinning(await daily(tab, "2025-03-10")), /Streak: 1 day/);
});

test("tomorrow's deal, won early, has to be won again on its day", async () => {
  const tab = browser();
  assert.match(noteOnWinning(await tab.visit("?daily=2025-03-11")), /does not count/);
  tab.wait(DAY);
  assert.match(noteOnWinning(await daily(tab)), /Streak: 1 day/);
});

test("a day's easy deal builds a streak too", async () => {
  const app = await browser().visit("?daily=2025-03-10&grade=easy");
  assert.match(noteOnWinning(app), /Streak: 1 day/);
});
