// A few random walks, and the shrunk ones that once found a fault. `walk/many.js` takes more.

import assert from "node:assert/strict";
import { test } from "node:test";
import { KINDS } from "../../src/golf_solitaire/page/js/club/history/lists.js";
import { INVARIANTS } from "./walk/invariants.js";
import { replay, shrink, walk } from "./walk/walk.js";

const FOUND = {
  "a hint on the copy that counts, after another was stuck":
    "bob2 sync 80, bob2 move 0, bob1 lose 6, bob1 sync 86, bob1 hint 11",
  "trying yesterday's lost deal again":
    "ann1 daily 43, ann1 wait 46, ann1 lose 27, ann1 tryAgain 0",
  "the result of an abandoned round on another device":
    "ann1 course 63, ann1 move 72, ann1 abandonRound 13, ann2 sync 88, ann2 nextHole 75",
};

function check({ steps, fault }) {
  if (fault) throw new Error(`${steps.join(", ")} breaks "${fault.name}"`, { cause: fault.error });
}

for (const [name, steps] of Object.entries(FOUND))
  test(name, async () => check(await replay(steps.split(", "))));

for (let seed = 1; seed <= 8; seed++) test(`walk ${seed}`, async () => check(await walk(seed)));

test("a thing of every kind is there at the end of every journey", async () => {
  const making = [
    "ann1 lose 1",
    "ann1 challenge 0",
    "bob1 lose 2",
    "bob1 challenge 0",
    "ann1 accept 0",
    "ann1 ownDeal 1",
    "ann1 lesson 0",
  ];
  const journeys = [
    "ann1 moveStorage 0",
    "ann1 changePlayer 0",
    "ann2 importFile 0",
    "ann1 erase 0",
    "ann1 sync 0",
  ];
  const walked = await replay([...making, ...journeys]);
  check(walked);
  const { lists } = walked.world.devices[0].app.saved;
  assert.deepEqual(Object.keys(lists).sort(), Object.keys(KINDS).sort());
});

test("a failure shrinks to the steps that cause it", async (t) => {
  INVARIANTS["nobody resigns"] = ({ device }) => assert.notEqual(device.game.status, "resigned");
  t.after(() => delete INVARIANTS["nobody resigns"]);
  const walked = await replay(["ann1 move 1", "bob1 win 2", "ann2 sync 3", "ann2 resign 4"]);
  assert.deepEqual((await shrink(walked)).steps, ["ann2 resign 4"]);
});
