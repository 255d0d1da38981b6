import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import { compare, fingerprint, sha256 } from "../../src/golf_solitaire/page/js/club/builtins.js";
import { settle } from "../../src/golf_solitaire/page/js/club/history/family.js";
import { isDay } from "../../src/golf_solitaire/page/js/club/play/daily.js";
import { act, newGame, startOf } from "../../src/golf_solitaire/page/js/club/play/game.js";
import { caddieHint } from "../../src/golf_solitaire/page/js/club/play/hints.js";
import * as settings from "../../src/golf_solitaire/page/js/club/settings.js";
import { DEFAULTS } from "../../src/golf_solitaire/page/js/facts.js";
import { dealNumber } from "../../src/golf_solitaire/page/js/game/deals.js";
import { engine } from "./engine.js";

const deal2 = await newGame("a", "casual", "2", DEFAULTS, 0, engine);
const played = (actions, game = deal2) =>
  actions.split(" ").reduce((before, action) => act(before, action, 0), game);

test("SHA-256 is right on both sides of every block's edge", () => {
  for (let length = 0; length < 200; length++) {
    const text = "golf ♠ ".repeat(40).slice(0, length);
    assert.equal(sha256(text), createHash("sha256").update(text).digest("hex"));
  }
});

test("lists compare item by item, then by length", () => {
  assert.ok(compare([1, ["b"]], [1, ["a", "z"]]) > 0);
  assert.ok(compare([false, 10], [false, 9]) > 0);
  assert.ok(compare([1], [1, 0]) < 0);
});

test("a fingerprint ignores the order of fields, but not of items", () => {
  assert.equal(fingerprint({ a: 1, b: { c: 2, d: 3 } }), fingerprint({ b: { d: 3, c: 2 }, a: 1 }));
  assert.notEqual(fingerprint([1, 2]), fingerprint([2, 1]));
});

test("a deal number is read as people type it, and keeps all twenty digits", () => {
  assert.equal(dealNumber(" #0024 "), "24");
  assert.equal(dealNumber("9".repeat(20)), "9".repeat(20));
  for (const text of ["", "0", "-1", "2.5", "1".repeat(21)])
    assert.throws(() => dealNumber(text), { code: "not_a_deal" });
});

test("only real dates are days", () => {
  assert.deepEqual(["2028-02-29", "2027-02-29", "2027-13-01", "0000-01-01", "27-1-1"].map(isDay), [
    ...[true, false, false, false, false],
  ]);
});

test("what a later release added survives play, merging and choosing", () => {
  const later = played("3 d", { ...deal2, weather: "fair" });
  const copies = [later, played("d")].map((game) => ({ round: null, games: [game] }));
  assert.equal(settle(copies, () => false)[0].games[0].weather, "fair");

  const choices = settings.choose({ wind: [5, "north"], theme: [5, "sepia"] }, { sounds: true }, 9);
  assert.deepEqual(choices, { wind: [5, "north"], theme: [5, "sepia"], sounds: [9, true] });
  assert.deepEqual(settings.settingsOf(choices), { ...DEFAULTS, sounds: true });
});

test("the caddie's move can be shown before its chances are known", () => {
  const scores = { best: "d", values: { 3: 2, 5: 1, d: 1 }, exact: false };
  const hint = caddieHint({ ...startOf(deal2), rules: "wrap" }, scores);
  assert.equal(hint.code, "draw_on_average");
  assert.deepEqual(
    hint.choices.map(({ move, win }) => [move, win]),
    ["d", "5", "3"].map((move) => [move, null]),
  );
});
