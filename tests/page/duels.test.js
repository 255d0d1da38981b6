// Both ends of a challenge name the same winner, with the same scores.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { openAddress } from "../../src/golf_solitaire/page/js/app/links.js";
import { receivedBy } from "../../src/golf_solitaire/page/js/device/challenges.js";
import { remark } from "../../src/golf_solitaire/page/js/table/commentary.js";
import { browser, lose, play, win } from "./app.js";
import { withoutCaddie } from "./quick-engine.js";
import { Screen } from "./screens.js";

const FROZEN = JSON.parse(readFileSync(new URL("../data/challenge-links.json", import.meta.url)));
const DAILY = "?daily=2025-03-10";

async function visit(search = "", settings = undefined, tab = browser()) {
  return new Screen(withoutCaddie(await tab.visit(search, settings)));
}

/** The verdict of a comparison, and its two scores. */
const verdict = (screen) => [screen.read(".lead")[0], ...screen.read("tfoot tr:first-child td")];

async function answered(link, actions, nickname = "Bob") {
  const bob = await (await (await visit()).open("challenge", link)).press("challenge.play");
  play(bob.app, actions);
  await bob.press("challenge.compare");
  return [bob, await bob.send("challenge.reply", nickname)];
}

test("the try that was sent is the one that a reply is compared with", async () => {
  const ann = await visit(DAILY);
  lose(ann.app);
  win((await ann.press("result.again")).app);
  const score = ann.app.game.tally;
  const link = await ann.send("challenge.button", "Ann");
  const [bob, reply] = await answered(link, "d resign");
  const [margin, hers] = [35 - score, ann.app.t.number(score)];
  assert.deepEqual(verdict(await bob.open("challenge", link)), [
    `Ann wins by ${margin}.`,
    "35",
    hers,
  ]);
  assert.deepEqual(verdict(await ann.open("challenge", reply)), [
    `You win by ${margin}.`,
    hers,
    "35",
  ]);
  assert.deepEqual(ann.read("tfoot tr:last-child td"), ["No", "Yes"]);
});

test("an undo or a restart after sending changes the comparison at neither end", async () => {
  for (const action of ["undo", "restart"]) {
    const ann = await visit("?deal=2");
    const score = lose(ann.app).game.tally;
    const link = await ann.send("challenge.button", "Ann");
    const [bob, reply] = await answered(link, ann.app.game.moves);
    play(ann.app, action);
    play(bob.app, `${action} resign`);
    const tie = ["It is a tie.", `${score}`, `${score}`];
    assert.deepEqual(verdict(await ann.open("challenge", reply)), tie);
    for (const one of [link, reply])
      assert.deepEqual(verdict(await bob.open("challenge", one)), tie);
    assert.match(bob.text, /Your score is the one that you sent/);
    assert.equal(await bob.send("challenge.reply", "Bob"), reply);
    assert.match(bob.text, /It is a tie/); // The result on the table.
  }
});

test("a challenge is scored by its own terms, whatever the friend played under", async () => {
  const [ann, bob] = [await visit("?deal=2"), await visit("?deal=2", { scoring: "points" })];
  // Ann takes more cards, and Bob the longer run.
  play(ann.app, "3 d 2 d 6 d 7 resign");
  play(bob.app, "d d 6 4 4 resign");
  const link = await ann.send("challenge.button", "Ann");
  assert.deepEqual(verdict(await bob.open("challenge", link)), ["Ann wins by 1.", "32", "31"]);
  const reply = await bob.send("challenge.reply", "Bob");
  assert.match(bob.text, /Golf · Ann wins by 1\./);
  assert.deepEqual(verdict(await ann.open("challenge", reply)), ["You win by 1.", "31", "32"]);
});

test("the same moves and nickname in a reply are a tie, and one's own link stays one's own", async () => {
  const ann = await visit("?deal=2");
  play(ann.app, "3 resign");
  const link = await ann.send("challenge.button", "");
  await ann.send("challenge.button", "Annie");
  assert.match((await ann.open("challenge", link)).text, /your own play/);
  const [, reply] = await answered(link, "3 resign", "");
  assert.deepEqual(verdict(await ann.open("challenge", reply)), ["It is a tie.", "34", "34"]);
});

test("challenges that cross compare the two results that were sent", async () => {
  const [ann, bob] = [await visit(DAILY), await visit(DAILY)];
  lose(ann.app);
  play((await ann.press("result.again")).app, "d resign");
  const score = win(bob.app).game.tally;
  const [hers, his] = [
    await ann.send("challenge.button", "Ann"),
    await bob.send("challenge.button", "Bob"),
  ];
  assert.equal(verdict(await ann.open("challenge", his))[0], `Bob wins by ${35 - score}.`);
  assert.equal(verdict(await bob.open("challenge", hers))[0], `You win by ${35 - score}.`);
});

test("anyone else who opens a reply sees the same result, and can join in", async () => {
  const [, reply] = await answered(FROZEN.hole.link, "3 resign");
  const carol = await (await visit()).open("challenge", reply);
  assert.deepEqual(verdict(carol), ["Ann wins by 34.", "0", "34"]);
  assert.match((await carol.press("challenge.play")).text, /Ann challenges you to a hole/);
});

test("an invitation outlasts a reload until it is closed, and then waits in Records", async () => {
  const tab = browser();
  const { t } = (await (await visit("", undefined, tab)).open("challenge", FROZEN.hole.link)).app;
  const reloaded = async () => {
    const screen = new Screen(withoutCaddie(await tab.open(undefined, t)));
    await openAddress(screen.app, { search: "", hash: "" });
    await screen.app.idle();
    return screen;
  };
  const again = await reloaded();
  assert.match(again.text, /Ann challenges you/);
  again.app.sheets.close();
  assert.equal((await reloaded()).sheet, undefined);
  const bob = await (await visit("", undefined, tab)).open("records");
  await (await bob.press("leagues.open")).press("challenge.play");
  assert.match(remark(bob.app, bob.app.game), /Ann.? scored 0\./);
});

test("a reply puts Compare on the sender's result at once", async () => {
  const ann = await visit("?deal=2");
  play(ann.app, "3 resign");
  const [, reply] = await answered(await ann.send("challenge.button", "Ann"), "d resign");
  const shown = [];
  ann.app.on("game", () => shown.push(ann.read("button", ann.result).includes("Compare")));
  await ann.open("challenge", reply);
  assert.equal(shown.at(-1), true);
});

test("an unanswered challenge rests on the first game of its cards that ended", async () => {
  const bob = await visit("?deal=2");
  for (const actions of ["resign", "d resign", "3 resign"]) {
    play(bob.app, actions);
    await bob.app.go.play({ deal: "2" });
  }
  await bob.open("challenge", FROZEN.hole.link);
  assert.deepEqual(verdict(bob), ["Ann wins by 35.", "35", "0"]);
  assert.match(bob.text, /your first result counts/);
});

test("the challenges that release 3.0 stored still open", async () => {
  const bob = await visit("?deal=2");
  const family = play(bob.app, "3 resign").game.id;
  const stored = ["hole", "round"].map((name) => ({
    link: FROZEN[name].link,
    family,
    tallies: [],
  }));
  await bob.app.profile.note({ challenges: stored });
  assert.match(bob.text, /Ann wins by 34/);
  await bob.open("records");
  assert.match(bob.text, /Ann Deal 2.*Zoë.*Nine-hole round/);
  assert.deepEqual(verdict(await bob.press("leagues.open")), ["Ann wins by 34.", "34", "0"]);
});

test("a link that was sent stays sent, though another device opened it before hearing so", async () => {
  const [phone, laptop] = [await visit("?deal=2"), await visit()];
  lose(phone.app);
  await laptop.open("challenge", await phone.send("challenge.button", "Ann"));
  assert.equal(receivedBy(laptop.app.profile).length, 1);
  for (const [to, from] of [
    [phone, laptop],
    [laptop, phone],
  ]) {
    await to.app.profile.add({ lists: from.app.saved.lists });
    assert.deepEqual(receivedBy(to.app.profile), []);
  }
});
