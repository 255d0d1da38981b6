import assert from "node:assert/strict";
import { test } from "node:test";
import { openAddress } from "../../src/golf_solitaire/page/js/app/links.js";
import * as commands from "../../src/golf_solitaire/page/js/club/commands.js";
import * as archive from "../../src/golf_solitaire/page/js/club/history/archive.js";
import { merge } from "../../src/golf_solitaire/page/js/club/history/merge.js";
import { SavedGames } from "../../src/golf_solitaire/page/js/club/history/saved.js";
import {
  courseOf,
  courseProgress,
  coursesOf,
  resultOn,
} from "../../src/golf_solitaire/page/js/club/play/courses.js";
import { startOf } from "../../src/golf_solitaire/page/js/club/play/game.js";
import { browser } from "./app.js";
import { engine } from "./engine.js";

const [FIRST, SECOND] = coursesOf("classic");

let now = 0;
const chance = { id: () => `round${now}` };

async function keep(saved, command) {
  const [game, changes] = await command;
  saved.store(changes, () => now);
  return game;
}

const start = (saved, course) =>
  keep(saved, commands.startRound(saved, course, ++now, chance, engine));

/** Plays the best line of every hole, but for those that `instead` has other actions for. */
async function round(saved, course, instead = {}) {
  const id = (await start(saved, course)).round_id;
  for (let hole = 1; hole <= 9; hole++) {
    const game = await keep(saved, commands.goToHole(saved, id, hole, ++now, engine));
    const best = engine.findWin(startOf(game)).moves.join(" ");
    const actions = (instead[hole] ?? "best").replace("best", best).split(" ");
    for (const [version, action] of actions.entries())
      await keep(saved, commands.act(saved, game.id, action, version, ++now));
  }
  return resultOn(saved, course, saved.scorecard(id));
}

const outline = ({ medal, how }) => [medal, how];

test("a target is met by its own number of strokes, and not by one more", async () => {
  const saved = new SavedGames();
  const card = saved.scorecard((await round(saved, FIRST)).id);
  const medalFor = (total) => resultOn(saved, FIRST, { ...card, total }).medal;
  assert.deepEqual(FIRST.targets.map(medalFor), ["bronze", "silver", "gold"]);
  assert.deepEqual(
    FIRST.targets.map((target) => medalFor(target + 1)),
    [null, "bronze", "silver"],
  );
  const setAside = { ...card, round: { ...card.round, fork_of: "another" } };
  assert.equal(resultOn(saved, FIRST, setAside).medal, null);
});

test("help allows only bronze, known cards are told, and the best medal stays", async () => {
  const saved = new SavedGames();
  const best = () => courseProgress(saved, "classic").courses[0].best;
  assert.deepEqual(outline(await round(saved, FIRST, { 4: "d undo best" })), ["bronze", "helped"]);
  const gold = await round(saved, FIRST);
  assert.deepEqual(outline(gold), ["gold", "known"]);
  const poor = await round(saved, FIRST, { 1: "resign", 2: "resign", 3: "resign" });
  assert.equal(poor.medal, null);
  assert.deepEqual(best(), gold);

  const elsewhere = new SavedGames();
  const { copies } = await archive.read(archive.write(saved), engine);
  elsewhere.store(merge(elsewhere, copies)[1], () => 0);
  assert.deepEqual(courseProgress(elsewhere, "classic").courses[0].best, gold);
});

test("the next course is one under way, or else the first with the least medal", async () => {
  const saved = new SavedGames();
  const progress = (rules = "classic") => {
    const { medals, next } = courseProgress(saved, rules);
    return [medals, next.number];
  };
  assert.deepEqual(progress(), [0, 1]);
  assert.deepEqual(outline(await round(saved, FIRST)), ["gold", "unseen"]);
  assert.deepEqual(progress(), [1, 2]);
  await start(saved, coursesOf("classic")[6]);
  assert.deepEqual(progress(), [1, 7]);
  assert.deepEqual(progress("wrap"), [0, 1]);
});

test("a course's link opens it at its grade, and other terms make it no course", async () => {
  const app = await browser().open();
  app.changeSettings({ decks: 2, scoring: "points" });
  await openAddress(app, { search: `?round=${SECOND.deals.join("-")}&winnable=0`, hash: "" });
  const { round } = app.saved.scorecard(app.game.round);
  assert.deepEqual([courseOf(round), round.grade, round.winnable_only], [SECOND, "easy", true]);
  for (const other of [{ rules: "wrap" }, { decks: 2 }, { scoring: "cards" }])
    assert.equal(courseOf({ ...round, ...other }), undefined);
});
