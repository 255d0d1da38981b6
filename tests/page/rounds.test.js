// Rounds and records, through the app.

import assert from "node:assert/strict";
import { test } from "node:test";
import { records } from "../../src/golf_solitaire/page/js/club/history/records.js";
import { queryOf } from "../../src/golf_solitaire/page/js/club/own/deal.js";
import { coursesOf, isUnaidedCourse } from "../../src/golf_solitaire/page/js/club/play/courses.js";
import { roundViews } from "../../src/golf_solitaire/page/js/club/views.js";
import { questionBefore, sayCourseResult } from "../../src/golf_solitaire/page/js/ui/courses.js";
import { gameName, standing } from "../../src/golf_solitaire/page/js/ui/names.js";
import { browser, lose, play, win } from "./app.js";
import { withoutCaddie } from "./quick-engine.js";
import { Screen } from "./screens.js";

const NINE = "?round=1-2-3-4-5-6-7-8-9";

const roundOf = ({ saved, game, now }) =>
  roundViews(saved, [saved.scorecard(game.round)], now())[0];
const standingOf = (app) => standing(app.t, roundOf(app));
const nextHole = ({ go, game }) => go.goToHole(game.round, game.hole + 1);

async function resignUpTo(app, hole) {
  while (app.game.hole < hole) await nextHole(play(app, "resign"));
}

test("a round, a daily and a casual game all keep their place", async () => {
  const tab = browser();
  const before = play(await tab.visit("?deal=2", { grade: "any" }), "d");
  await before.go.playRound({});
  const { round } = play(before, "d d").game;
  await before.go.playDaily("classic");
  play(before, "d d d");

  const app = await tab.visit("?deal=2");
  assert.equal(app.game.stock, 15);
  await app.go.continueRound(round);
  assert.equal(app.game.stock, 14);
  await app.go.playDaily("classic");
  assert.equal(app.game.stock, 13);
  app.answer(false);
  await app.go.newDeal();
  assert.match(app.questions.join(), /^End your casual game\?/);
  await app.go.playCasual();
  assert.equal(app.game.stock, 15);
});

test("a stuck hole goes on the card as it is left, and the ninth as it stands", async () => {
  const tab = browser();
  const app = await tab.visit(NINE);
  await resignUpTo(app, 8);
  const eighth = lose(app).game.score;
  assert.match(standingOf(app), /^245 after 7 holes/);
  await nextHole(app);
  const total = 245 + eighth + lose(app).game.score;
  assert.match(standingOf(app), RegExp(`^${total} after 9 holes`));
  assert.equal(roundOf(await tab.visit()).scored, 9);
});

test("the holes of a round are in the records, and a round played again is in progress", async () => {
  const app = await browser().visit(NINE);
  await resignUpTo(app, 9);
  assert.match(standingOf(play(app, "resign")), /^315 after 9 holes/);
  await app.go.playRound({ deals: roundOf(app).holes.map(({ deal }) => deal) });
  const games = play(app, "d").saved.summaries();
  assert.deepEqual([records(games)[0].played, app.saved.openGames().length], [9, 1]);
});

test("records keep terms apart, and a replay counts for nothing", async () => {
  const tab = browser();
  const { id } = win(await tab.visit("?deal=2&rules=queens")).game;
  const app = lose(await tab.visit("?deal=24"));
  const before = records(app.saved.summaries());
  assert.deepEqual(
    before.map((one) => [one.rules, one.played, one.won, one.won_unaided, one.mean, one.best]),
    [
      ["classic", 1, 0, 0, app.game.score, app.game.score],
      ["queens", 1, 1, 1, -5, -5],
    ],
  );
  await app.go.practise(id);
  assert.equal(gameName(app.t, app.game), "Practice · Deal 2");
  assert.deepEqual(records(win(app).saved.summaries()), before);
});

test("a course is played to a medal that stays", async () => {
  const tab = browser();
  const app = await tab.visit();
  await app.go.playRound(coursesOf("classic")[0]);
  while (app.game.hole < 9) await nextHole(win(app));
  assert.equal(questionBefore(lose(app), "undo"), "ask.courseHelp");
  for (const { t, saved, game } of [app, await tab.visit()])
    assert.equal(sayCourseResult(t, saved, game.round), "Silver medal, at first sight.");
});

test("only the first help on a course costs medals", async () => {
  const app = await browser().visit();
  await app.go.playRound(coursesOf("classic")[0]);
  assert.equal(questionBefore(play(app, "d d"), "undo"), "ask.courseHelp");
  assert.equal(questionBefore(app, "d"), null);
  assert.equal(questionBefore(play(app, "undo"), "undo"), null);
});

test("every other way to the cards of a course's hole asks before it costs medals", async () => {
  const [course] = coursesOf("classic");
  const [deal] = course.deals;
  const ways = {
    number: (app) => app.go.play({ deal }).then(() => app.go.attempt("d")),
    resume: (app, earlier) => app.go.resume(earlier).then(() => app.go.attempt("d")),
    secondRound: (app) => app.go.playRound(course).then(() => app.go.attempt("d")),
    replay: (app, earlier) => app.go.practise(earlier).then(() => app.go.attempt("d")),
    retry: (app, earlier) => app.go.practise(earlier, 1),
    review: (app, earlier) => new Screen(app).open("review", earlier),
    ownDeal: (app) => app.go.playOwn(queryOf({ start: app.session.hole().position })),
    twoDecks: (app) => app.go.play({ deal, decks: 2 }).then(() => app.go.attempt("d")),
  };
  for (const [way, take] of Object.entries(ways))
    for (const agrees of [false, true]) {
      const app = withoutCaddie(await browser().visit(`?deal=${deal}`));
      const earlier = play(app, "d").game.id;
      await app.go.playRound(course);
      const { round } = play(app, "d").game;
      app.answer(agrees);
      await take(app, earlier);
      const isSameCards = way !== "twoDecks";
      assert.equal(/on a course/.test(app.questions.join()), isSameCards, way);
      assert.equal(isUnaidedCourse(app.saved, round), !(isSameCards && agrees), way);
    }
});
