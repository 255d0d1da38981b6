// What waits for a player on a new day, what they can chase, and where they choose what is dealt.

import assert from "node:assert/strict";
import { test } from "node:test";
import { gameName, gradeName } from "../../src/golf_solitaire/page/js/ui/names.js";
import { browser, DAY, lose, play, win } from "./app.js";
import { withoutCaddie } from "./quick-engine.js";
import { Screen } from "./screens.js";

/** Whether opening the page at this address brings up the Today card. */
async function isGreeted(tab, search) {
  let greeted = false;
  const app = await tab.visit(search);
  app.on("newDay", () => {
    greeted = true;
  });
  await new Promise((done) => app.seating.catchUp().then(() => setImmediate(done)));
  return greeted;
}

/** Choose a radio button, or an option of a picker. */
async function pick({ app, sheet }, name, value) {
  const select = sheet.querySelector(`#pick-${name}`);
  if (select) select.querySelector(`[value="${value}"]`).selected = true;
  const control = select ?? sheet.querySelector(`#${name}-${value}`);
  control.dispatchEvent(new document.defaultView.Event("change"));
  await app.idle();
}

for (const [left, leave, search, expected] of [
  ["a lost hole", lose, "", true],
  ["a won hole", win, "", true],
  ["a game under way", (app) => play(app, "d"), "", false],
  ["a first deal with no move", (app) => app, "", false],
  ["a lost hole, for a link", lose, "?deal=3", false],
])
  test(`the day after ${left}, the Today card ${expected ? "opens once" : "stays shut"}`, async () => {
    const tab = browser();
    await leave(await tab.visit("?deal=2")).idle();
    assert.equal(await isGreeted(tab), false);
    tab.wait(DAY);
    assert.equal(await isGreeted(tab, search), expected);
    assert.equal(await isGreeted(tab), false);
  });

test("the Today card has the streak, three deals, yesterday's unfinished one and due drills", async () => {
  const tab = browser();
  const app = win(await tab.visit("?daily=2025-03-10&grade=easy"));
  tab.wait(DAY);
  await app.go.playDaily("classic", app.today(), "medium");
  lose(app).keepDrills([{ position: "any", answered_at: app.now(), step: 0 }]);
  tab.wait(DAY);
  const screen = await new Screen(app).open("day");
  assert.deepEqual(screen.read(".aside"), ["Streak: 1 day"]);
  assert.deepEqual(screen.read("li b"), ["Easy", "Medium", "Surprise", "Yesterday", "Drills"]);
  win((await screen.press("daily.finish")).app);
  assert.deepEqual((await screen.open("day")).read(".aside"), ["Streak: 2 days"]);
  await screen.press("courses.play", 1);
  assert.deepEqual(
    [gameName(app.t, app.game), gradeName(app.t, app.game)],
    ["12 Mar · Medium", ""],
  );
});

test("a month is marked when its last missing day is won", async () => {
  const app = await browser().visit();
  const screen = new Screen(app);
  // Grading would take most of the time.
  const get = (engine, name) => (name === "grade" ? async () => "hard" : engine[name]);
  app.engine = new Proxy(app.engine, { get });
  const marks = async () =>
    (await (await screen.open("calendar")).press("daily.previous")).read("mark");
  for (let day = 28; day > 0; day--) {
    if (day === 1) assert.deepEqual(await marks(), []);
    await app.go.playDaily("classic", `2025-02-${String(day).padStart(2, "0")}`);
    win(app);
  }
  assert.deepEqual(await marks(), ["★ Every day won"]);
});

test("Records has the run of wins, and the longest", async () => {
  const app = await browser().visit("?deal=2");
  for (const end of [win, win, lose, win]) await end(app).go.play({ deal: "2" });
  play(app, "d");
  const screen = await new Screen(app).open("records");
  assert.deepEqual(screen.read("dt").slice(-2), ["Wins in a row", "Most in a row"]);
  assert.deepEqual(screen.read("dd").slice(-2), ["1", "2"]);
});

test("the deal's heading changes the rules, and How to play follows the game", async () => {
  const screen = await new Screen(await browser().visit("?deal=2")).open("deal");
  await pick(screen, "rules", "wrap");
  assert.deepEqual([screen.app.game.deal, screen.app.game.rules], ["2", "wrap"]);
  assert.match(screen.text, /Deal 2 Kings and aces connect/);
  const steps = (await screen.open("help")).read("li").join(" ");
  assert.match(steps, /Each goes on the other/);
  assert.doesNotMatch(steps, /Nothing goes on a king/);
});

test("a round is dealt as its invitation's pickers say", async () => {
  const screen = await new Screen(await browser().visit("?deal=2")).open("rounds");
  await pick(screen, "rules", "queens");
  await pick(screen, "grade", "shuffle");
  await pick(screen, "decks", "2");
  const { saved, game } = (await screen.press("round.start")).app;
  const { rules, decks, winnable_only } = saved.rounds.get(game.round);
  assert.deepEqual([rules, decks, winnable_only], ["queens", 2, false]);
});

test("a lost game is not listed as in progress", async () => {
  const app = lose(await browser().visit("?deal=2"));
  await app.go.play({ deal: "3" });
  await play(app, "d").go.play({ deal: "4" });
  assert.deepEqual((await new Screen(app).open("deal")).read("li b"), ["Deal 4", "Deal 3"]);
});

const mainButton = (screen) => screen.read("button.primary");

test("a daily win leads up the levels, and the last says when more come", async () => {
  const screen = new Screen(withoutCaddie(await browser().visit("?daily=2025-03-10&grade=easy")));
  lose(screen.app);
  assert.deepEqual(mainButton(screen), ["Try again"]);
  await screen.press("result.again");
  for (const next of ["Medium", "Surprise"]) {
    win(screen.app);
    assert.deepEqual(mainButton(screen), [`Play today’s deal · ${next}`]);
    assert.doesNotMatch(screen.text, /midnight/);
    await screen.press("daily.play");
  }
  win(screen.app);
  assert.deepEqual(mainButton(screen), ["New deal"]);
  assert.match(screen.text, /Streak: 1 day · New deals at midnight$/);
});

test("par is named only in a round, and practice on its hole leads back to it", async () => {
  const app = withoutCaddie(await browser().visit("?deal=24"));
  const screen = new Screen(win(app)); // The best line leaves four cards.
  assert.deepEqual(screen.read("h2, p"), ["Not cleared: 4 cards left", ""]);
  await app.go.playRound({ deals: "24 2 3 4 5 6 7 8 9".split(" ") });
  const { id } = win(app).game;
  assert.deepEqual(screen.read("h2"), ["4 cards left · 1 under par"]);
  lose((await screen.press("result.again")).app);
  assert.deepEqual(mainButton(screen), ["Back to the round"]);
  assert.equal((await screen.press("round.back")).app.game.id, id);
});

test("only a best-possible score is marked, and its challenge dares nobody", async () => {
  const screen = new Screen(withoutCaddie(await browser().visit("?deal=2")));
  const { app } = screen;
  win(app);
  assert.deepEqual(screen.read("mark"), ["★ Best possible: 0"]);
  assert.match((await screen.press("challenge.button")).text, /Nobody could have scored better/);
  assert.deepEqual((await screen.open("records")).read(".perfect"), ["0"]);
  await app.go.play({ deal: "2" });
  play(app, "d resign");
  assert.deepEqual(screen.read("mark"), []);
  assert.match((await screen.press("challenge.button")).text, /Can you beat it/);
});
