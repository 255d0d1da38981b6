// What the result, the review and Learn say of a game, with the real caddie.

import assert from "node:assert/strict";
import { test } from "node:test";
import { keyMoment } from "../../src/golf_solitaire/page/js/club/coach/blame.js";
import { RIVALS } from "../../src/golf_solitaire/page/js/club/coach/handicap.js";
import { sayHint } from "../../src/golf_solitaire/page/js/table/commentary.js";
import { browser, lose, play, win } from "./app.js";
import { engine } from "./engine.js";
import { quickEngine, withoutCaddie } from "./quick-engine.js";
import { Screen } from "./screens.js";
import { dealt, remembering } from "./stand-ins.js";

const caddie = { ...quickEngine, decisions: remembering(engine).decisions };

async function visit(deal, settings, asked = caddie) {
  const app = withoutCaddie(await browser().visit(`?deal=${deal}`, settings));
  app.analyst.engine = () => asked;
  return new Screen(app);
}

/** What the button under the result says, once the caddie has been over the game. */
async function lesson(screen) {
  const { result } = screen;
  await screen.app.idle();
  return screen.read(".lesson span", result)[0];
}

test("a best score is blamed neither on a hint nor on a risk that paid off", async () => {
  // The twelfth move costs 3.8 strokes on average, and is the solver's choice on this stock.
  const opening = "3 5 6 3 d 4 4 6 d 3 2";
  const rest = "3 6 d 6 7 1 d 7 5 d 6 d d d 1 4 7 7 5 2 1 2 2 3 7 2 1 d d 4 d 5 4 1 d 5";
  async function review(actions) {
    const screen = await visit(6388059, { adviser: "solver" });
    await play(screen.app, actions).idle();
    play(screen.app, rest);
    assert.equal(await lesson(screen), "Nobody could have scored better.");
    return (await screen.press("result.review")).read(".lead, .row-text b");
  }
  assert.deepEqual(await review(`${opening} hint`), [
    "You chose very well. The stock was kind to you.",
  ]);
  assert.deepEqual(await review(opening), [
    "You took risks, and they paid off. The stock was kind to you.",
    "Move 12 mattered most. It was risky, and paid off. On average it costs about 4 strokes.",
  ]);
});

test("a hole that cannot be won is not blamed at its best score", async () => {
  // This caddie charges a stroke for every move.
  const decisions = (_, moves) => moves.map((best) => ({ best, least: 0, chosen: 1, exact: true }));
  const screen = await visit(28, undefined, { ...quickEngine, decisions });
  assert.deepEqual([win(screen.app).game.status, screen.app.game.score], ["stuck", 1]);
  assert.equal(await lesson(screen), "Nobody could have scored better.");
  assert.match((await screen.press("result.review")).read(".lead")[0], /^You took risks, and/);
});

test("the result and the review give the same figure, in strokes", async () => {
  const screen = await visit(2);
  lose(screen.app);
  const said = await lesson(screen);
  assert.match(said, /^On average, choices like yours cost about \d+ strokes\.$/);
  assert.ok((await screen.press("result.review")).read(".lead")[0].startsWith(said));
});

test("the key moment is one from which the deal could still be won", () => {
  const hole = { hinted: new Set(), positions: Array(4).fill(dealt(2)) };
  const key = (costs, lost_at) =>
    keyMoment({ steps: costs.map((cost) => ({ cost })), lost_at }, hole)?.index;
  assert.equal(key([1, 2, 0, 9], 2), 1);
  assert.equal(key([0, 0, 0, 9], 2), 1); // The move that lost the win, although it was sound.
  assert.equal(key([1, 2, 0, 9], null), 3);
});

test("under another scoring, a review's golf scores say what they are", async () => {
  for (const scoring of ["points", "cards"]) {
    const screen = await visit(24, { scoring }, quickEngine);
    const score = screen.app.t.number(win(screen.app).game.score);
    const { text } = await screen.press("result.review");
    assert.ok(text.includes(`You scored ${score} in golf strokes.`), text);
    assert.ok(text.includes(`The best possible score was ${score} in golf strokes.`), text);
    assert.equal(screen.read("details")[0].match(/golf strokes/g).length, 1);
    const records = await screen.open("records");
    assert.deepEqual(
      records
        .read("option, p")
        .join()
        .match(/Classic · /g),
      ["Classic · "],
    );
  }
});

test("a hint to draw names the score that it is about", async () => {
  for (const [deal, scoring, moves] of [
    [5, "cards", "1 4 7 7 d d 2 4 3 6 7 d 1 2 4"],
    [2, "points", "3 d 2 2 1 d 2 4 4 d 7 4 3"],
  ]) {
    const { app } = await visit(deal, { scoring, adviser: "solver" }, quickEngine);
    await play(app, `${moves} hint`).idle();
    assert.match(sayHint(app.t, app.game), /playing now gives a worse golf score\./);
  }
});

test("each grade has its own handicap and rivals, and capped holes are told", async () => {
  // This caddie charges two strokes for every move.
  const decisions = (_, moves) => moves.map((best) => ({ best, least: 0, chosen: 2, exact: true }));
  const [easy, hard] = ["easy", "hard"].map((grade) => engine.findDeal(grade, "classic", 1, "1"));
  const screen = await visit(easy, undefined, { ...quickEngine, decisions });
  lose(screen.app);
  for (const deal of [engine.findDeal("hard", "classic", 1, "100"), hard])
    await screen.app.go.play({ deal }).then(() => lose(screen.app));
  const rivals = () =>
    screen
      .read(".ladder li:not(.you) b")
      .map(Number)
      .sort((a, b) => a - b);

  await screen.open("learn");
  assert.match(screen.text, /Based on 2 unaided holes\. Holes capped at 15 strokes: 2\./);
  assert.deepEqual(rivals(), [0, ...RIVALS.classic.hard]);
  const picker = screen.sheet.querySelector("#learn-grade");
  picker.querySelector("[value=easy]").selected = true;
  picker.dispatchEvent(new picker.ownerDocument.defaultView.Event("change"));
  await screen.app.idle();
  assert.ok(screen.read("h3").includes("Handicap · Easy"));
  assert.match(screen.text, /Based on 1 unaided hole\./);
  assert.deepEqual(rivals(), [0, ...RIVALS.classic.easy.toSorted((a, b) => a - b)]);
});
