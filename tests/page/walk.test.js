// A few random walks, and the shrunk ones that once found a fault. `walk/many.js` takes more.

import assert from "node:assert/strict";
import { test } from "node:test";
import { INVARIANTS } from "./walk/invariants.js";
import { replay, shrink, walk } from "./walk/walk.js";

const FOUND = {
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

test("a failure shrinks to the steps that cause it", async (t) => {
  INVARIANTS["nobody resigns"] = ({ device }) => assert.notEqual(device.game.status, "resigned");
  t.after(() => delete INVARIANTS["nobody resigns"]);
  const walked = await replay(["ann1 move 1", "bob1 win 2", "ann2 sync 3", "ann2 resign 4"]);
  assert.deepEqual((await shrink(walked)).steps, ["ann2 resign 4"]);
});
