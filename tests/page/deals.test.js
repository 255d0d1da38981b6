// Links, new deals and settings, none of which may cost a game in progress.

import assert from "node:assert/strict";
import { test } from "node:test";
import { records } from "../../src/golf_solitaire/page/js/club/history/records.js";
import { termsName } from "../../src/golf_solitaire/page/js/ui/names.js";
import { browser, counters, play } from "./app.js";

/** Deal 2, with one card played. */
const begun = async (tab = browser()) => play(await tab.visit("?deal=2"), "3");
const AS_BEGUN = [34, 16, 1, 1];

function choose(app, name, value) {
  app.changeSettings({ [name]: value });
  return app.seating.followSetting(name);
}

test("a link opens its deal under its own terms, and changes no setting", async () => {
  const link = "?deal=99999999999999999999&rules=wrap";
  const [ours, theirs] = [await browser().visit(link), await browser().visit(link, { decks: 2 })];
  assert.deepEqual(theirs.game.columns, ours.game.columns);
  assert.deepEqual([theirs.game.deal, theirs.game.rules], ["99999999999999999999", "wrap"]);
  assert.deepEqual([theirs.settings.rules, theirs.settings.decks], ["classic", 2]);
});

test("a link resumes its game, and keeps the other", async () => {
  const tab = browser();
  play(await begun(tab), "d");
  const other = play(await tab.visit("?deal=24"), "1");
  assert.deepEqual(other.said, ["Deal 2 is kept for you under Casual."]);
  const app = await tab.visit("?deal=2");
  assert.deepEqual(counters(app), [34, 15, 0, 1]);
  await app.go.resume(other.game.id);
  assert.deepEqual([app.game.deal, counters(app)], ["24", AS_BEGUN]);
});

for (const [link, cause] of [
  ["?deal=<b>x</b>", /cut short or altered/],
  ["?deal=5&rules=wr", /cut short or altered/],
  ["?round=1-2-3-", /cut short or altered/],
  ["?daily=2025-02-30", /cut short or altered/],
  ["?daily=2025-04-01", /The deal of 1 Apr is not out yet/],
])
  test(`the bad link ${link} names the cause and keeps the game`, async () => {
    const tab = browser();
    await begun(tab);
    const app = await tab.visit(link);
    assert.match(app.said.join(), cause);
    assert.deepEqual(counters(app), AS_BEGUN);
  });

test("asking for the number of the game in play ends nothing, and asks nothing", async () => {
  const app = await begun();
  await app.go.newDeal("2");
  assert.deepEqual([app.questions, app.game.moves], [[], "3"]);
});

test("leaving a game asks first, and counts it once", async () => {
  const tab = browser();
  const app = await begun(tab);
  app.answer(false);
  await app.go.newDeal();
  assert.match(app.questions.join(), /34 cards left/);
  assert.deepEqual(counters(app), AS_BEGUN);
  app.answer(true);
  await app.go.newDeal();
  assert.equal(app.game.tally, 35);
  const [record, ...others] = records((await tab.visit()).saved.summaries());
  assert.deepEqual([record.played, record.best, others], [1, 34, []]);
});

test("three quick changes all reach the deal, and give no hint back", async () => {
  const app = play(await browser().visit("?deal=2"), "hint");
  await app.idle();
  await Promise.all([
    choose(app, "rules", "wrap"),
    choose(app, "scoring", "points"),
    choose(app, "rules", "queens"),
  ]);
  const { deal, rules, scoring, hints_left } = app.game;
  assert.deepEqual([deal, rules, scoring, hints_left], ["2", "queens", "points", 5]);
});

test("new rules apply at once only before the first move", async () => {
  const app = await browser().visit("?deal=2");
  await choose(app, "rules", "queens");
  assert.deepEqual([app.game.deal, app.game.rules], ["2", "queens"]);
  play(app, "3");
  await choose(app, "rules", "wrap");
  await choose(app, "decks", 2);
  assert.deepEqual([app.game.rules, counters(app)], ["queens", AS_BEGUN]);
  await app.go.newDeal();
  assert.equal(termsName(app.t, app.game), "Kings and aces connect · Two decks");
});
