// What a framing page hears.

import assert from "node:assert/strict";
import { test } from "node:test";
import { tellParent } from "../../src/golf_solitaire/page/js/device/frame.js";
import { browser, lose, play, win } from "./app.js";

const PIP = "https://pip.example";

/** The messages that the game posts from a frame, each with the origin that it is `to`. */
function framed(app, listed, { ancestorOrigins, referrer = "" }) {
  const posted = [];
  const parent = { postMessage: (message, to) => posted.push({ ...message, to }) };
  tellParent(app, listed, { parent, location: { ancestorOrigins }, document: { referrer } });
  return posted;
}

test("a parent hears of the table, the first move and the result, once each", async () => {
  const app = await browser().open();
  app.analyst.pause(true);
  const posted = framed(app, [PIP], { ancestorOrigins: [PIP] });
  await app.go.play({ deal: "2", rules: "wrap" });
  win(app).show();
  const [all, game] = [
    { source: "golf-solitaire", to: PIP },
    { rules: "wrap", kind: "casual" },
  ];
  assert.deepEqual(posted, [
    { ...all, event: "ready" },
    { ...all, ...game, event: "start" },
    { ...all, ...game, event: "result", won: true, score: -7, scoring: "golf" },
  ]);
});

test("a loss and a game given up are results, and a game that is only reopened is none", async () => {
  const app = await browser().visit("?deal=2");
  const posted = framed(app, [PIP], { ancestorOrigins: [PIP] });
  const { id, tally } = lose(app).game;
  await app.go.play({ deal: "3" });
  await app.go.resume(id);
  await app.go.play({ deal: "4" });
  await play(app, "d").go.newDeal("5");
  assert.deepEqual(
    posted.map(({ event, won, score }) => (event === "result" ? [won, score] : event)),
    ["ready", "start", [false, tally], "start", [false, 35]],
  );
});

test("only a listed origin is told", async () => {
  const app = await browser().visit("?deal=2");
  const told = (place) => framed(app, [PIP, "https://*.b.example"], place).map(({ to }) => to);
  for (const origin of [PIP, "https://a.b.example"])
    assert.deepEqual(told({ ancestorOrigins: [origin] }), [origin]);
  for (const origin of [`${PIP}:8`, "http://a.b.example", "https://ab.example", "null"])
    assert.deepEqual(told({ ancestorOrigins: [origin, PIP] }), []);
  assert.deepEqual(told({ referrer: `${PIP}/games` }), [PIP]);
  assert.deepEqual(told({ referrer: "https://other.example/" }), [PIP]);
  assert.deepEqual(told({ referrer: "https://a.b.example/x" }), [PIP, "https://a.b.example"]);
});
