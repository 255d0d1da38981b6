import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { mock, test } from "node:test";
import { openAddress } from "../../src/golf_solitaire/page/js/app/links.js";
import { dealIn, queryOf } from "../../src/golf_solitaire/page/js/club/own/deal.js";
import * as entries from "../../src/golf_solitaire/page/js/club/own/entry.js";
import { hasHindsight } from "../../src/golf_solitaire/page/js/club/own/game.js";
import { Storage } from "../../src/golf_solitaire/page/js/device/profile/storage.js";
import { LANGUAGES, RULES } from "../../src/golf_solitaire/page/js/facts.js";
import { layOut } from "../../src/golf_solitaire/page/js/game/deals.js";
import { along } from "../../src/golf_solitaire/page/js/game/position.js";
import { translator } from "../../src/golf_solitaire/page/js/ui/language.js";
import { browser, play } from "./app.js";
import { engine } from "./engine.js";
import { withoutCaddie } from "./quick-engine.js";
import { Screen } from "./screens.js";

const FACE_DOWN = "?board=43--9----.2.A8TK&hidden=1&rules=wrap";
const IN_ORDER = "?board=43--9----.2.K8TA&rules=wrap";

const ranks = (cards) => cards.map(([rank]) => rank).join("");
const typed = (keys, entry = entries.blankEntry("classic")) =>
  [...keys].reduce((at, key) => (key === "-" ? entries.skip(at) : entries.put(at, key)), entry);

/** Its analyst grades the deal only on request, and otherwise answers only what the player waits for. */
async function opened(search, tab = browser(), { isGraded = false } = {}) {
  const app = await tab.open();
  app.analyst.pause(!isGraded);
  await openAddress(app, { search, hash: "" });
  if (isGraded) await app.idle();
  app.analyst.pause(true);
  return app;
}

test("a whole layout takes 36 ranks, and with its stock 52", () => {
  const cards = engine.shuffled("2");
  const start = layOut(cards, "classic");
  const almost = typed(ranks(cards.slice(0, 35)));
  assert.throws(() => entries.finish(almost), { code: "cards_missing", facts: { places: [35] } });
  const layout = typed(cards[35][0], almost);
  assert.equal(layout.cursor, entries.END);
  assert.equal(entries.finish(layout), queryOf({ start, isFaceDown: true }));
  const ordered = entries.choose(layout, { isOrdered: true });
  assert.throws(() => entries.finish(ordered), { code: "cards_missing" });
  const whole = typed(ranks(cards.slice(36)), ordered);
  assert.equal(entries.finish(whole), queryOf({ start, isFaceDown: false }));
});

test("a game under way is entered at any of its moves, and can be opened to correct", () => {
  for (const [deal, rules] of RULES.entries()) {
    const first = layOut(engine.shuffled(String(deal + 1)), rules);
    const positions = along(first, engine.simpleLine(first));
    for (const [made, start] of positions.entries()) {
      const rows = entries.range(0, 35).map((at) => [...start.columns[at % 7], "-"][(at / 7) | 0]);
      const entry = typed(ranks([...rows.filter(Boolean), start.waste]), entries.blankEntry(rules));
      const gone = positions.slice(0, made).map(({ waste }) => waste);
      for (const isFaceDown of [true, false]) {
        const chosen = entries.choose(entry, { isUnderWay: true, isOrdered: !isFaceDown });
        const query = queryOf({ start, isFaceDown });
        assert.equal(entries.finish(typed(ranks(isFaceDown ? gone : start.stock), chosen)), query);
        assert.equal(entries.finish(entries.entryOf(query)), query);
      }
    }
  }
});

test("short columns need the cards that have gone", () => {
  const entry = typed("A-------2");
  assert.throws(
    () => entries.finish(entry),
    ({ facts }) => facts.places.length === 34,
  );
});

test("a fifth card is stopped with the places of the four, but one of them can be entered again", () => {
  const entry = typed("7727-7");
  const fifth = { code: "fifth_card", facts: { rank: "7", places: [0, 1, 3, 5] } };
  assert.throws(() => typed("7", entry), fifth);
  assert.deepEqual(typed("7", { ...entry, cursor: 1 }), entry);
});

test("a place is corrected or erased, and a pile closes up", () => {
  const corrected = typed("K", { ...typed("A23"), cursor: 1 });
  assert.deepEqual([corrected.cards.join(""), corrected.cursor], ["AK3", 3]);
  const erased = entries.erase(entries.erase(corrected));
  assert.deepEqual([erased.cards.join(""), erased.cursor], ["A", 1]);
  const shorter = entries.skip({ ...entries.entryOf(IN_ORDER), cursor: entries.STOCK + 1 });
  assert.equal(entries.finish(shorter), IN_ORDER.replace("K8TA", "KTA"));
});

test("cards that come back into use cannot make five of a rank", () => {
  const withThree = typed("3", { ...entries.entryOf(IN_ORDER), cursor: 0 });
  const faceDown = entries.choose(withThree, { isOrdered: false });
  assert.throws(() => entries.finish(faceDown), { code: "fifth_card" });
});

test("a link that is cut anywhere, or does not add up, is refused with its cause", () => {
  for (const link of [FACE_DOWN, IN_ORDER])
    for (let length = "?board".length; length < link.length; length++)
      assert.throws(() => dealIn(link.slice(0, length)), { code: /board_(cut|rules)/ });
  const causes = {
    "43--1----.2.K": "board_sign",
    "43--9---.2.K": "board_shape",
    "434343--9----.2.K": "board_shape",
    "43--9----..K": "board_shape",
    "43--9----.23.K": "board_shape",
    "43--9----.2.K-": "board_shape",
    "43--9----.2.K.K": "board_shape",
    "43--9----.2.AAAA5555666677778": "board_shape",
    "------.2.K": "board_cleared",
    "44--4----.4.4": "board_ranks",
  };
  for (const [board, code] of Object.entries(causes))
    assert.throws(() => dealIn(`?board=${board}&rules=wrap`), { code }, board);
});

test("a draw from a face-down stock asks what turned up, and undo mends a slip", async () => {
  const app = await opened(FACE_DOWN);
  app.on("whichCard", () => app.said.push("which?"));
  play(app, "d d5 d8 3");
  assert.deepEqual(
    [app.said, app.game.pile],
    [
      ["which?", "not_in_stock"],
      ["2", "8", "9"],
    ],
  );
  play(app, "undo:2 redo");
  assert.deepEqual([app.game.waste, app.game.redo], ["8", "3"]);
  play(app, "undo dK");
  assert.deepEqual([app.game.pile, app.game.redo, app.game.unseen[8]], [["2", "K"], "", 1]);
  play(app, "dA dT d");
  assert.deepEqual([app.game.waste, app.game.stock, app.said.length], ["8", 0, 2]);
});

test("there is hindsight only where no unseen card bears on it", async () => {
  const hindsightAfter = async (link, actions) => {
    const app = await opened(link);
    play(app, actions);
    return hasHindsight(app.saved.lists.own_games[0]);
  };
  assert.equal(await hindsightAfter(FACE_DOWN, "1 1 dK resign"), false);
  assert.equal(await hindsightAfter(FACE_DOWN, "1 1 d8 3"), true);
  assert.equal(await hindsightAfter(IN_ORDER, "resign"), true);
});

test("with its stock in order, a deal has the numbered deal's best score, grade and hints", async () => {
  const numbered = await opened("?deal=2&rules=wrap", browser(), { isGraded: true });
  const start = layOut(engine.shuffled("2"), "wrap");
  const own = await opened(queryOf({ start, isFaceDown: false }), browser(), { isGraded: true });
  assert.ok(own.game.grade);
  assert.deepEqual([own.game.best_possible, own.game.grade], [-7, numbered.game.grade]);
  for (let hints = 0; own.game.is_open; hints++) {
    const apps = hints < 6 ? [own, numbered] : [own];
    for (const app of apps) await play(app, "hint").idle();
    const { move } = own.game.hint;
    for (const app of apps) {
      assert.equal(app.game.hint.move, move);
      play(app, move);
    }
  }
  assert.equal(own.game.score, -7);
});

test("it ends no game, is in no record, and outlasts a reload and another link", async () => {
  const tab = browser();
  const before = await opened("?deal=2", tab);
  await play(before, "d").idle();
  const saved = [...before.saved.games.values()];

  const app = await opened(FACE_DOWN, tab);
  play(app, "1 dK");
  await app.go.playOwn(IN_ORDER);
  play(app, "1 1 d d 3");
  await app.profile.note({});
  const reloaded = await opened("", tab);
  assert.deepEqual([reloaded.game.id, reloaded.game.status], [IN_ORDER, "won"]);
  assert.deepEqual((await opened(FACE_DOWN, tab)).game.pile, ["2", "3", "K"]);
  assert.equal((await opened(IN_ORDER, tab)).game.moves, "");
  assert.deepEqual([...reloaded.saved.games.values()], saved);
  await reloaded.profile.erase();
  assert.deepEqual(reloaded.saved.lists, {});
});

test("a move that a closing page had no time to write is there at the next opening", async () => {
  const tab = browser();
  const app = await opened(FACE_DOWN, tab);
  await app.profile.note({});
  const writes = mock.method(Storage.prototype, "run", () => new Promise(() => {}));
  play(app, "1");
  app.close();
  writes.mock.restore();
  assert.equal((await opened("", tab)).game.moves, "1");
});

/** Open the correction of the game on the table, put ranks in places, and press Play. */
async function correct(screen, ranksByPlace) {
  if (!screen.sheet) await screen.open("entry", screen.app.game.id);
  for (const [place, rank] of Object.entries(ranksByPlace))
    await (await screen.press(`place ${place}`)).press(`rank ${rank}`);
  return screen.press("entry.play");
}

const onScreen = async (link, actions, tab = browser()) =>
  new Screen(play(withoutCaddie(await tab.visit(link)), actions));

test("a correction that would drop moves asks first, and a second one brings them back", async () => {
  const screen = await onScreen(FACE_DOWN, "1 d8 dK");
  const { app } = screen;
  app.answer(false);
  await correct(screen, { 7: "T" });
  assert.match(app.questions[0], /1 move does not fit/);
  assert.deepEqual([app.game.id, app.game.pile], [FACE_DOWN, ["2", "3", "8", "K"]]);

  app.answer(true);
  await correct(screen, {});
  assert.deepEqual(app.game.pile, ["2", "8", "K"]);
  await correct(screen, { 7: "3" });
  assert.deepEqual([app.game.id, app.game.pile], [FACE_DOWN, ["2", "3", "8", "K"]]);
  assert.doesNotMatch(
    (await screen.open("deal")).text,
    /cards? left/,
    "No other game is left open",
  );
});

test("any draw can be corrected, and the later moves that fit are kept", async () => {
  const screen = await onScreen(FACE_DOWN, "1 dK d8 3");
  await correct(screen, { [entries.STOCK]: "A" });
  assert.deepEqual([screen.app.game.pile, screen.app.questions], [["2", "3", "A", "8", "9"], []]);
  play(screen.app, "dK");
  assert.equal(screen.app.game.waste, "K");
});

test("a corrected stock in order keeps its draws", async () => {
  const screen = await onScreen(IN_ORDER, "d d 3");
  await correct(screen, { [entries.STOCK]: "Q" });
  assert.deepEqual(screen.app.game.pile, ["2", "Q", "8", "9"]);
});

test("a correction that is closed leaves the next deal's entry as it was", async () => {
  const screen = await onScreen(FACE_DOWN, "1");
  const filled = () => screen.read(".place.filled").join("");
  await (await screen.open("entry")).press("rank Q");
  await (await (await screen.open("entry", FACE_DOWN)).press("place 0")).press("rank A");
  await screen.open("entry");
  assert.equal(filled(), "Q");
  await screen.open("entry", FACE_DOWN);
  assert.equal(filled()[0], "4");
});

test("opening the app again returns to an own deal, unless another game followed it", async () => {
  const tab = browser();
  const reopened = async (app) => {
    await app.idle();
    app.tab.set(app.name, null);
    return withoutCaddie(await tab.visit());
  };
  const app = await reopened((await onScreen(FACE_DOWN, "1", tab)).app);
  assert.deepEqual([app.game.id, app.game.moves], [FACE_DOWN, "1"]);
  assert.equal(withoutCaddie(await tab.visit("?deal=none")).game.id, FACE_DOWN);
  await app.go.play({ deal: "24" });
  assert.equal((await reopened(app)).game.deal, "24");
});

test("advice on the cards of a game in progress is help for that game, and for no other", async () => {
  const app = await browser().open();
  await app.go.play({ deal: "24" });
  await app.go.playDaily("classic");
  const { id, deal } = app.game;
  play(app, "d ".repeat(12).trim());
  const start = along(layOut(engine.shuffled(deal), "classic"), Array(11).fill("d"))[11];
  await app.go.playOwn(queryOf({ start, isFaceDown: true }));
  const helped = app.saved.summaries().filter((game) => game.helped);
  assert.deepEqual(
    [helped.map((game) => [game.id, game.is_open]), app.said],
    [[[id, true]], ["helped"]],
  );
});

test("every language names a card with no suit as a rank", async () => {
  for (const language of Object.keys(LANGUAGES)) {
    const file = new URL(`../../src/golf_solitaire/page/words/${language}.json`, import.meta.url);
    const words = JSON.parse(readFileSync(file));
    const t = translator(async () => words);
    await t.load([], language);
    for (const key of ["spoken.waste", "move.make.play", "move.advise.play"]) {
      const [bare, suited] = ["Q", "QH"].map((card) => t(key, { card }));
      assert.doesNotMatch(bare, /forms|\{| {2}/);
      assert.ok(
        bare.length < suited.length &&
          !Object.values(words.forms.suit).some((suit) => bare.includes(suit)),
      );
    }
  }
});
