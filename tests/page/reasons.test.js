// Each kind of reason against a brute force, which has rules of its own and tries every order of the stock.

import assert from "node:assert/strict";
import { test } from "node:test";
import { positionOf } from "../../src/golf_solitaire/page/js/club/coach/drills.js";
import {
  caddieRun,
  reasonFor,
  reasonsOf,
} from "../../src/golf_solitaire/page/js/club/coach/reasons.js";
import { DECK, RULES } from "../../src/golf_solitaire/page/js/facts.js";
import { layOut } from "../../src/golf_solitaire/page/js/game/deals.js";
import { along } from "../../src/golf_solitaire/page/js/game/position.js";
import { engine } from "./engine.js";
import { seeded } from "./stand-ins.js";

const RANKS = "A23456789TJQK";

function goesOn(card, base, rules) {
  const gap = Math.abs(RANKS.indexOf(card[0]) - RANKS.indexOf(base[0]));
  if (rules === "classic" && base[0] === "K") return false;
  return gap === 1 || (rules === "wrap" && gap === 12);
}

const fitting = ({ columns, waste, rules }) =>
  [...columns.keys()].filter(
    (at) => columns[at].length && goesOn(columns[at].at(-1), waste, rules),
  );

const taking = (from, at) => ({
  ...from,
  columns: from.columns.with(at, from.columns[at].slice(0, -1)),
  waste: from.columns[at].at(-1),
});

const draws = (from) =>
  from.stock.map((waste) => ({
    ...from,
    waste,
    stock: from.stock.filter((card) => card !== waste),
  }));

/** The cards left in the columns, at every point of every game with at most so many more draws. */
function* remains(from, mostDraws) {
  yield from.columns.flat();
  for (const at of fitting(from)) yield* remains(taking(from, at), mostDraws);
  if (mostDraws) for (const next of draws(from)) yield* remains(next, mostDraws - 1);
}

const afterADraw = (from, more) => draws(from).flatMap((next) => [...remains(next, more)]);

/** A few cards of neighbouring ranks, so that much fits, and some run among them. */
function someCase(random) {
  const below = (limit) => Math.floor(random() * limit);
  const [low, span] = [below(13), 4 + below(6)];
  const pool = DECK.filter((card) => (RANKS.indexOf(card[0]) + 13 - low) % 13 < span);
  const cards = (count) =>
    Array.from({ length: count }, () => pool.splice(below(pool.length), 1)[0]);
  const columns = [cards(1 + below(3)), cards(below(4)), cards(below(3)), cards(below(2))];
  const start = { columns, waste: cards(1)[0], stock: cards(below(4)), rules: RULES[below(3)] };
  const [run, played] = [[], []];
  let end = start;
  while (fitting(end).length && random() < 0.7) {
    const at = fitting(end)[below(fitting(end).length)];
    end = taking(end, at);
    run.push(String(at + 1));
    played.push(end.waste);
  }
  return { start, run, played, end };
}

const free = ({ columns }) => columns.flatMap((column) => column.slice(-1));
const ofRank = (cards, rank) => cards.filter((card) => card[0] === rank);

/** Whether something was there for a card to go on: the waste only serves one of a free rank. */
function hadABase(card, { columns, stock, waste, rules }) {
  const bases = [...columns.flat(), ...stock];
  if (ofRank(free({ columns }), card[0]).length) bases.push(waste);
  return bases.some((base) => goesOn(card, base, rules));
}

test("every reason is true of 4,000 positions, and none that is simple to see is left out", () => {
  const [random, seen] = [seeded(1), {}];
  for (let tries = 0; tries < 4000; tries++) {
    const { start, run, played, end } = someCase(random);
    const reasons = reasonsOf(start, run);
    const said = (kind) => reasons.find((reason) => reason.kind === kind);
    const same = (ours, theirs) => assert.deepEqual(ours, theirs, JSON.stringify([start, run]));
    for (const { kind } of reasons) seen[kind] = (seen[kind] ?? 0) + 1;

    const left = end.columns.flat();
    const isOver = !left.length || !(end.stock.length || fitting(end).length);
    const willDraw = !isOver && end.stock.length > 0;
    same(said("run")?.cards ?? [], played);
    same(Boolean(said("clears")), !left.length);
    same(said("ends")?.count ?? 0, isOver ? left.length : 0);
    const newlyFree = free(end).filter((card) => !free(start).includes(card));
    same(said("frees")?.cards ?? [], isOver ? [] : newlyFree);
    const starters = draws(end).filter((next) => fitting(next).length).length;
    const chance = { kind: "starters", starters, stock: end.stock.length };
    same(said("starters"), willDraw ? chance : undefined);

    const ever = said("strands") || said("scarce") ? afterADraw(end, Infinity) : [];
    const passedOver = run.length ? [] : fitting(start).map((at) => start.columns[at].at(-1));
    const isTaken = (card, games) => games.some((cards) => !cards.includes(card));
    const kept = passedOver.filter((card) => isTaken(card, afterADraw(end, 0)));
    same(said("keeps")?.cards ?? [], kept);
    for (const card of said("strands")?.cards ?? []) {
      same([isTaken(card, ever), hadABase(card, start)], [false, true]);
      same(hadABase(card, { ...end, waste: card }), false);
    }
    for (const { rank } of reasons.filter(({ kind }) => kind === "scarce"))
      same(Math.min(...ever.map((cards) => ofRank(cards, rank).length)) > 0, true);
  }
  const often = Object.keys(seen).filter((kind) => seen[kind] >= 20);
  assert.equal(often.sort().join(" "), "clears ends frees keeps run scarce starters strands");
});

test("a draw does not keep a card that no later run can reach", () => {
  const moves = "d 4 d 5 1 5 3 3 3 2 d 6 5 6 d d 5 4 5 7 d d d 4 d d d 4 d 4 7 7 6 3 d d d 1 d";
  const position = along(layOut(engine.shuffled("1"), "classic"), moves.split(" "))[37];
  assert.deepEqual(fitting(position), [0, 1, 5]);
  assert.deepEqual(reasonsOf(position, []), [
    { kind: "scarce", rank: "A" },
    { kind: "starters", starters: 0, stock: 1 },
  ]);
});

test("the caddie's run is explained by what it plays and strands", async () => {
  const position = positionOf("classic/KH5C/QS/9DTS/KD////JC/4D8H");
  assert.deepEqual(reasonsOf(position, await caddieRun(position, "3", engine)), [
    { kind: "run", cards: ["TS", "9D"] },
    { kind: "strands", cards: ["QS"] },
    { kind: "starters", starters: 1, stock: 2 },
  ]);
});

test("a move's one reason is its run, or else what it frees or keeps", () => {
  const position = positionOf("classic/KH5C/2DQS/9DTS/////JC/4D9H");
  const of = (line) => reasonFor(position, line.split(" "));
  assert.deepEqual(of("3"), { kind: "run", cards: ["TS", "9D"] });
  assert.deepEqual(of("3 d 1"), { kind: "frees", cards: ["9D"] });
  assert.deepEqual(of("2"), { kind: "frees", cards: ["2D"] });
  assert.deepEqual(of("d 1"), { kind: "keeps", cards: ["TS"] });
  assert.equal(reasonFor({ ...position, waste: "8C" }, ["d"]), undefined);
  const twins = { ...position, columns: [["TS", "TS"], ["TS"]] };
  assert.deepEqual(reasonFor(twins, ["1"]), { kind: "frees", cards: ["TS"] });
});
