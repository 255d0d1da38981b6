import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { sha256 } from "../../src/golf_solitaire/page/js/club/builtins.js";
import * as club from "../../src/golf_solitaire/page/js/club/friends/challenge.js";
import {
  readChallenge,
  writeChallenge,
} from "../../src/golf_solitaire/page/js/club/friends/challenge-link.js";
import { SavedGames } from "../../src/golf_solitaire/page/js/club/history/saved.js";
import { act, newGame, practice } from "../../src/golf_solitaire/page/js/club/play/game.js";
import { DEFAULTS } from "../../src/golf_solitaire/page/js/facts.js";
import { engine } from "./engine.js";

// Links as they were first sent. They must open for good, so these files never change.
const frozen = (name) => JSON.parse(readFileSync(new URL(`../data/${name}.json`, import.meta.url)));
const FROZEN = { ...frozen("challenge-links"), ...frozen("challenge-links-2-and-3") };
const [hole, round] = [FROZEN.hole.challenge, FROZEN.round.challenge];
const BAD = { code: "bad_challenge" };
const checked = (text) => `${text}.${sha256(text).slice(0, 8)}`;

for (const [name, { link, challenge, tallies }] of Object.entries(FROZEN)) {
  test(`a link opens as it was sent: ${name}`, async () => {
    assert.deepEqual(readChallenge(link), challenge);
    assert.deepEqual(readChallenge(`${link}).`), challenge);
    assert.deepEqual(readChallenge(writeChallenge(challenge)), challenge);
    assert.match(writeChallenge(challenge), /^3\./);
    assert.deepEqual(club.talliesOf(await club.replayed(challenge, engine)), tallies);
  });

  test(`a link that is cut or altered anywhere is refused: ${name}`, () => {
    for (let at = 0; at < link.length; at++) {
      const [head, tail] = [link.slice(0, at), link.slice(at + 1)];
      for (const damaged of [head, head + tail, head + (link[at] === "0" ? "1" : "0") + tail])
        assert.throws(() => readChallenge(damaged), BAD);
    }
  });
}

test("the longest round leaves room for the site's address in 1,000 characters", () => {
  const longest = { deal: "9".repeat(20), helped: true, moves: Array(103).fill("d").join(" ") };
  const holes = Array(9).fill(longest);
  const link = writeChallenge({ ...round, decks: 2, holes, nickname: "🌸".repeat(99) });
  assert.ok(`#challenge=${link}`.length <= 915, link.length);
  assert.deepEqual(readChallenge(link).holes, holes);
});

test("a nickname is one short line that cannot turn its sentence around", () => {
  const sent = (nickname) => readChallenge(writeChallenge({ ...hole, nickname })).nickname;
  assert.equal(sent(" \u202eA\n\0B "), "A B");
  assert.equal(sent("🌸".repeat(30)), "🌸".repeat(24));
});

test("a later version is told apart from damage", () => {
  assert.throws(() => readChallenge(checked("4.anything")), { code: "newer_challenge" });
  for (const text of ["1.", "1.A.", "1.%%.", "1.AAAA."])
    assert.throws(() => readChallenge(checked(text)), BAD);
});

test("a whole link is still refused if its play could not have happened", async () => {
  const [first] = hole.holes;
  const unnumbered = FROZEN["league hole"].challenge;
  for (const forged of [
    { ...hole, holes: [{ ...first, moves: "1 1 1 1 1" }] },
    { ...hole, holes: [{ ...first, moves: `${first.moves} d` }] },
    { ...hole, daily: "2025-03-10" },
    { ...hole, daily: "2025-13-40" },
    { ...round, holes: round.holes.slice(0, 8) },
    { ...round, holes: Array(9).fill(first) },
    { ...round, holes: round.holes.with(0, unnumbered.holes[0]) },
    { ...unnumbered, decks: 2 },
  ])
    await assert.rejects(club.replayed(readChallenge(writeChallenge(forged)), engine), BAD);
});

test("only the first game of its cards is sent as unaided, with or without a number", async () => {
  const numbered = await newGame("a", "casual", "2", DEFAULTS, 0, engine);
  for (const game of [numbered, { ...numbered, kind: "league", deal: null }]) {
    const [saved, first] = [new SavedGames(), act(act(game, "d", 1), "resign", 2)];
    saved.store({ games: [first, act(practice("b", first, 0, 3), "d", 4)] });
    const helped = ["a", "b"].map((id) => club.challengeOf(saved, id, "").holes[0].helped);
    assert.deepEqual(helped, [false, true]);
  }
});

test("a reply must answer a challenge of the same cards and terms", () => {
  const reply = (replyTo) => readChallenge(writeChallenge({ ...hole, replyTo }));
  assert.deepEqual(reply(hole).replyTo, hole);
  for (const other of [round, { ...hole, scoring: "points" }, { ...hole, rules: "wrap" }])
    assert.throws(() => reply(other), BAD);
});
