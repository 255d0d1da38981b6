// A hole's first result is the handicap's, and its final result is the records'.

import assert from "node:assert/strict";
import { test } from "node:test";
import { finishedHoles, ratedHoles } from "../../src/golf_solitaire/page/js/club/coach/handicap.js";
import { copiesOf } from "../../src/golf_solitaire/page/js/club/history/family.js";
import { records, unfinished } from "../../src/golf_solitaire/page/js/club/history/records.js";
import { coursesOf, resultOn } from "../../src/golf_solitaire/page/js/club/play/courses.js";
import { startOf } from "../../src/golf_solitaire/page/js/club/play/game.js";
import { calendar } from "../../src/golf_solitaire/page/js/club/views.js";
import { browser, DAY, lose, play, win } from "./app.js";
import { engine } from "./engine.js";
import { withoutCaddie } from "./quick-engine.js";
import { Screen } from "./screens.js";

const [MEADOW] = coursesOf("classic");

async function visit(search = "") {
  const tab = browser();
  const app = withoutCaddie(await tab.visit(search));
  return { tab, app, screen: new Screen(app) };
}

/** The moves of each hole that the handicap rests on. */
const rated = ({ saved }) =>
  ratedHoles(finishedHoles(saved.summaries()), "classic").map(({ moves }) => moves);

const tally = ({ saved }) =>
  records(saved.summaries()).flatMap(({ played, won, won_unaided }) => [played, won, won_unaided]);

const copy = ({ saved }, to) =>
  to.profile.add({ copies: copiesOf(saved.rounds.values(), saved.latestFirst()) });

/** Two devices with the same game on the table. The second's clock is a minute ahead. */
async function sharing(search, prepare = (app) => app) {
  const [phone, laptop] = [await visit(search), await visit()];
  await copy(prepare(phone.app), laptop.app);
  await laptop.app.go.resume(phone.app.game.id);
  laptop.tab.wait(60_000);
  const meet = async () => {
    await copy(phone.app, laptop.app);
    await copy(laptop.app, phone.app);
  };
  return [phone.app, laptop.app, meet];
}

test("trying a lost daily again the next morning keeps the loss, and can save the day", async () => {
  for (const end of [lose, (app) => play(app, `${"d ".repeat(8)}resign`)]) {
    const { tab, app, screen } = await visit("?daily=2025-03-10");
    const lost = end(app).game;
    tab.wait(DAY);
    await screen.press("result.again");
    assert.notEqual(app.game.id, lost.id);
    assert.deepEqual([tally(app), rated(app)], [[1, 0, 0], [lost.moves]]);
    assert.equal(win(app).game.counts_for_streak, true);
    assert.deepEqual([tally(app), rated(app)], [[2, 1, 0], [lost.moves]]);
    assert.equal(calendar(app.saved, app.now(), 0).streaks[0].current, 1);
  }
});

test("trying a past day's deal again keeps the loss, and builds no streak", async () => {
  const { app, screen } = await visit("?daily=2025-03-09");
  const { moves } = lose(app).game;
  win((await screen.press("result.again")).app);
  assert.deepEqual([tally(app), rated(app)], [[2, 1, 0], [moves]]);
  assert.deepEqual(calendar(app.saved, app.now(), 0).streaks, []);
});

test("a stuck hole that is restarted and won is a helped win, and a loss to the handicap", async () => {
  const { app } = await visit("?deal=2");
  const { moves } = lose(app).game;
  assert.deepEqual(rated(play(app, "undo")), [moves]);
  win(play(app, "restart"));
  assert.deepEqual([tally(app), rated(app)], [[1, 1, 0], [moves]]);
});

test("help before the first result keeps a hole out of the handicap", async () => {
  const { app } = await visit("?deal=2");
  assert.deepEqual(rated(lose(play(app, "d undo"))), []);
});

test("an undo on another device leaves a stuck hole in the handicap, and a hint does not", async () => {
  const [phone, laptop, meet] = await sharing("?deal=2", lose);
  const { moves } = phone.game;
  play(phone, "resign");
  play(laptop, "undo");
  await meet();
  assert.deepEqual([rated(phone), rated(laptop)], [[moves], [moves]]);

  const [honest, hinted, join] = await sharing("?deal=2");
  await play(hinted, "hint").idle();
  play(lose(honest), "undo");
  await join();
  assert.deepEqual([rated(honest), rated(hinted)], [[], []]);
});

test("a round that is abandoned with no move is in no record", async () => {
  const { app, screen } = await visit();
  await app.go.playRound(MEADOW);
  await (await screen.open("rounds")).press("round.abandon");
  assert.deepEqual(
    [tally(app), app.game.kind, unfinished(app.saved.openGames())],
    [[], "casual", []],
  );
  assert.equal((await screen.open("records")).read(".lead")[0], app.t("records.none"));
});

test("a win counts over another device's earlier resignation, with any help marked", async () => {
  for (const [help, unaided] of [
    ["", 1],
    ["undo ", 0],
  ]) {
    const [phone, laptop, meet] = await sharing("?daily=2025-03-10");
    play(phone, `d ${help}d d d resign`);
    const { id } = win(laptop).game;
    await meet();
    for (const app of [phone, laptop]) {
      const [day] = calendar(app.saved, app.now(), 0).days;
      assert.deepEqual([tally(app), day.id, day.status], [[1, 1, unaided], id, "won"]);
    }
  }
});

/** Plays a course at its best, but for a pause after the first move. Answers its medal. */
async function medalAfter(pause) {
  const { app, screen } = await visit();
  await app.go.playRound(MEADOW);
  const { id, round } = app.game;
  const [first, ...rest] = engine.solve(startOf(app.saved.game(id))).moves;
  await pause(play(app, first), screen);
  await app.go.resume(id);
  play(app, rest.join(" "));
  for (let hole = 2; hole <= 9; hole++) await app.go.goToHole(round, hole).then(() => win(app));
  const warnings = app.questions.filter((text) => text.includes("bronze at most")).length;
  return [resultOn(app.saved, MEADOW, app.saved.scorecard(round)).medal, warnings];
}

test("a replay or a review in the middle of a course's hole costs the medal, after a warning", async () => {
  const replay = async (app, screen) => {
    await (await screen.open("records")).press("records.replay");
    for (const action of ["d", "hint"]) await app.go.attempt(action);
    await app.idle();
  };
  assert.deepEqual(await medalAfter(replay), ["bronze", 1]);
  const declinedReplay = (app, screen) => app.answer(false) && replay(app, screen);
  assert.deepEqual(await medalAfter(declinedReplay), ["gold", 2]);
  const review = (app, screen) => screen.open("review", app.game.id);
  assert.deepEqual(await medalAfter(review), ["bronze", 1]);
  const declined = (app, screen) => app.answer(false) && review(app, screen);
  assert.deepEqual(await medalAfter(declined), ["gold", 1]);
});
