import assert from "node:assert/strict";
import { test } from "node:test";
import { openAddress } from "../../src/golf_solitaire/page/js/app/links.js";
import * as club from "../../src/golf_solitaire/page/js/club/friends/challenge.js";
import {
  readChallenge,
  writeChallenge,
} from "../../src/golf_solitaire/page/js/club/friends/challenge-link.js";
import * as archive from "../../src/golf_solitaire/page/js/club/history/archive.js";
import { levelFitting } from "../../src/golf_solitaire/page/js/club/play/daily.js";
import { browser, play } from "./app.js";
import { engine } from "./engine.js";

async function following(link) {
  const app = await browser().open();
  await openAddress(app, { search: `?daily=2025-03-10${link}`, hash: "" });
  return app;
}

test("a link opens the deal of its level, and one of no such level is refused", async () => {
  assert.equal((await following("")).game.deal, "180660");
  const { game } = await following("&grade=easy");
  assert.deepEqual([game.daily_level, game.grade, game.counts_for_streak], ["easy", "easy", true]);
  const wrong = await following("&grade=hard");
  assert.deepEqual([wrong.game.kind, wrong.said], ["casual", ["error.bad_link"]]);
});

test("each deal keeps its place, and other rules keep the level", async () => {
  const app = await following("&grade=easy");
  play(app, "d");
  await app.go.playDaily("classic");
  assert.deepEqual([app.game.daily_level, app.game.stock], [null, 16]);
  await app.go.playDaily("classic", app.today(), "easy");
  assert.equal(app.game.stock, 15);

  await app.go.playDaily("queens", app.today(), "easy");
  app.changeSettings({ rules: "wrap" });
  await app.seating.followSetting("rules");
  assert.deepEqual([app.game.rules, app.game.daily_level], ["wrap", "easy"]);
});

test("the level on offer follows the Deals setting", () => {
  const offered = (grade, winnable_only = true) => levelFitting({ grade, winnable_only });
  assert.deepEqual(
    [offered("easy"), offered("medium"), offered("hard"), offered("any"), offered("easy", false)],
    ["easy", "medium", undefined, undefined, undefined],
  );
});

test("a challenge and a file carry the cards of an easy daily, and of no other day", async () => {
  const app = await following("&grade=easy");
  play(app, "d resign");
  const { id, cards } = app.saved.game(app.game.id);
  const link = writeChallenge(club.challengeOf(app.saved, id, ""));
  assert.equal((await club.replayed(readChallenge(link), engine)).holes[0].cards, cards);
  const misdated = club.replayed({ ...readChallenge(link), daily: "2025-03-09" }, engine);
  await assert.rejects(misdated, { code: "bad_challenge" });

  const file = archive.write(app.saved);
  assert.equal((await archive.read(file, engine)).copies[0].games[0].cards, cards);
  for (const swap of [
    ["2025-03-10", "2025-03-09"],
    ['"easy"', '"medium"'],
  ])
    await assert.rejects(archive.read(file.replaceAll(...swap), engine), { code: "bad_game" });
});
