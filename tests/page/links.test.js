// Links that leave the cards to the day or to chance.

import assert from "node:assert/strict";
import { test } from "node:test";
import { levelOf } from "../../src/golf_solitaire/page/js/club/play/daily.js";
import { browser, play } from "./app.js";

test("today's link follows the player's level and rules, unless it names them", async () => {
  const tab = browser();
  const opened = async (query, settings) => {
    const { game } = await tab.visit(`?daily=today${query}`, settings);
    return [game.daily, game.rules, levelOf(game)];
  };
  const day = "2025-03-10";
  assert.deepEqual(await opened(""), [day, "classic", "easy"]);
  assert.deepEqual(await opened("", { rules: "wrap", grade: "any" }), [day, "wrap", undefined]);
  assert.deepEqual(await opened("&rules=classic&grade=easy"), [day, "classic", "easy"]);
});

test("rules alone deal a game under them or return to it, and change nothing else", async () => {
  const tab = browser();
  const classic = play(await tab.visit("?deal=2", { grade: "any" }), "d").game;
  const wrap = play(await tab.visit("?rules=wrap"), "d").game;
  const app = await tab.visit("?rules=wrap");
  assert.deepEqual([wrap.rules, app.game.id, app.settings.rules], ["wrap", wrap.id, "classic"]);
  assert.equal((await tab.visit("?rules=classic")).game.id, classic.id);
  assert.match((await tab.visit("?rules=none")).said.join(), /cut short or altered/);
});
