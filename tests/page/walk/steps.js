// Everything that a player can do on a walk.
//
// A step has a `weight`, which is how often it is chosen, and `run(device, pick)`. It may have
// `when(device)`, which says whether it can be taken now, and an `effect` for the invariants:
// "none" if it only reads, "clock" if time passes, "merge" if it brings in all that the player's
// other device has, and "journey" if it moves or erases their own. `run` takes all of its chance from `pick`, so that a list of steps can be replayed.

import { taken } from "../../../src/golf_solitaire/page/js/club/coach/lessons.js";
import * as archive from "../../../src/golf_solitaire/page/js/club/history/archive.js";
import { coursesOf } from "../../../src/golf_solitaire/page/js/club/play/courses.js";
import { localDay } from "../../../src/golf_solitaire/page/js/club/play/daily.js";
import * as journeys from "../../../src/golf_solitaire/page/js/device/journeys.js";
import { legalMoves, play } from "../../../src/golf_solitaire/page/js/game/position.js";
import { DAY } from "../app.js";
import { quickEngine } from "../quick-engine.js";
import { Connection } from "../server.js";

const MINUTE = 60_000;

const SETTINGS = {
  scoring: ["golf", "cards", "points"],
  rules: ["classic", "classic", "wrap"],
  adviser: ["solver", "caddie"],
  grade: ["easy", "any"],
};

const isPlaying = ({ game }) => game.is_open && game.status === "playing";
const canUndo = ({ game }) => game.is_open && game.moves;
const offers = (key) => (device) => device.screen.buttons(key).length > 0;

function randomMoves({ app }, pick, most) {
  const moves = [];
  for (let at = app.session.hole().position; moves.length < most && legalMoves(at).length; ) {
    moves.push(pick(legalMoves(at)));
    at = play(at, moves.at(-1));
  }
  return moves;
}

const bestMoves = async ({ app }) => (await quickEngine.findWin(app.session.hole().position)).moves;

/** A step that presses a button of the result on the table. */
const onResult = (weight, key) => ({
  weight,
  when: offers(key),
  run: ({ screen }) => screen.press(key),
});

/** Open a sheet, and press one of its buttons with this key if it has any. */
async function pressIn({ screen }, sheet, key, pick) {
  const { length } = (await screen.open(sheet)).buttons(key);
  if (length) await screen.press(key, pick(length));
  return length > 0;
}

async function send(device, key, pick, score, replyTo) {
  const link = await device.screen.send(key, pick([device.player, device.name, ""]));
  // Two players who send the same moves under the same name make the same link.
  const sent = { link, sender: device, score, replyTo };
  if (!device.world.made.has(link)) device.world.links.push(sent);
  device.world.made.add(link);
  return sent;
}

async function openLink(device, sent) {
  await device.screen.open("challenge", sent.link);
  device.watchComparison(sent);
}

/** Enter a recovery code, and add what that leaves behind. */
const join = (device, { code }) =>
  device.online(async () => {
    const { app } = device;
    await journeys.recover(app, code, () => true);
    const left = await journeys.leftBehind(app);
    if (left) await journeys.takeIn(app, left);
  });

const fromFriend = ({ world, player }) =>
  world.links.filter(({ sender, replyTo }) => sender.player !== player && !replyTo);

export const STEPS = {
  move: {
    weight: 10,
    when: isPlaying,
    run: (device, pick) => device.play(randomMoves(device, pick, 1 + pick(20))),
  },
  lose: {
    weight: 12,
    when: isPlaying,
    run: (device, pick) => device.play(randomMoves(device, pick, Infinity)),
  },
  win: { weight: 8, when: isPlaying, run: async (device) => device.play(await bestMoves(device)) },
  hint: { weight: 3, when: isPlaying, run: (device) => device.play(["hint"]) },
  resign: { weight: 4, when: isPlaying, run: (device) => device.play(["resign"]) },
  undo: { weight: 4, when: canUndo, run: (device) => device.play(["undo"]) },
  restart: { weight: 2, when: canUndo, run: (device) => device.play(["restart"]) },
  redo: { weight: 4, when: ({ game }) => game.is_open && game.redo, run: (d) => d.play(["redo"]) },

  tryAgain: onResult(12, "result.again"),
  nextHole: onResult(12, "result.nextHole"),
  finishRound: onResult(12, "result.finishRound"),
  newDeal: { weight: 2, run: ({ app }) => app.go.newDeal() },
  casual: { weight: 1, run: ({ app }) => app.go.playCasual() },
  dealLink: {
    weight: 3,
    run: (device, pick) =>
      device.load(
        `?deal=${pick(["1000", "2000", "1000&decks=2", coursesOf("classic")[0].deals[0]])}`,
      ),
  },
  daily: {
    weight: 8,
    run({ app }, pick) {
      const day = localDay(app.now() + pick([0, 0, 0, -1, -1, -2]) * DAY, app.utcOffset());
      return app.go.playDaily(app.settings.rules, day, pick([undefined, undefined, "easy"]));
    },
  },
  round: { weight: 1, run: ({ app }) => app.go.playRound({ resume: true }) },
  course: {
    weight: 3,
    run: ({ app }) => app.go.playRound({ ...coursesOf("classic")[0], resume: true }),
  },
  playOutRound: {
    weight: 4,
    when: ({ game, app }) => game.round && app.saved.scorecard(game.round).status === "playing",
    async run(device, pick) {
      const { round } = device.game;
      await device.app.go.continueRound(round);
      for (let hole = device.game.hole; hole <= 9; hole++) {
        await device.app.go.goToHole(round, hole);
        if (!isPlaying(device)) continue;
        device.play(pick(12) ? await bestMoves(device) : randomMoves(device, pick, Infinity));
      }
    },
  },
  abandonRound: { weight: 1, run: (d, pick) => pressIn(d, "rounds", "round.abandon", pick) },
  changeSetting: {
    weight: 3,
    run({ app }, pick) {
      const name = pick(Object.keys(SETTINGS));
      app.changeSettings({ [name]: pick(SETTINGS[name]) });
      return app.seating.followSetting(name);
    },
  },

  browse: {
    weight: 2,
    effect: "none",
    run: ({ screen }, pick) =>
      screen.open(pick(["records", "calendar", "rounds", "learn", "courses"])),
  },
  review: {
    weight: 2,
    effect: "none",
    run: (d, pick) => pressIn(d, "records", "result.review", pick),
  },
  replay: {
    weight: 3,
    effect: "none",
    run: (d, pick) => pressIn(d, "records", "records.replay", pick),
  },
  resume: {
    weight: 3,
    effect: "none",
    run: (d, pick) => pressIn(d, "records", "deals.resume", pick),
  },
  reload: { weight: 2, effect: "none", run: (device) => device.load() },
  wait: { weight: 4, effect: "clock", run: ({ tab }, pick) => tab.wait(pick([DAY / 4, DAY, DAY])) },

  ownDeal: {
    weight: 2,
    effect: "none",
    async run({ app, screen, game }, pick) {
      await (await screen.open("entry")).press(pick(["rank 5", "rank J", "entry.erase"]));
      await app.go.playOwn(`?board=43--9----.2.${pick(["A8TK", "58JK"])}&hidden=1&rules=wrap`);
      app.go.act(pick(["1", "d8", "dK", "undo"]));
      await app.seating.fill(game.id);
    },
  },
  lesson: {
    weight: 1,
    effect: "none",
    run: ({ app }, pick) => app.keepDrills([taken(pick(["shorter", "column"]), app.now())]),
  },

  /** The player's devices sync, joining them first if need be, and this one turns to the other's game. */
  sync: {
    weight: 8,
    effect: "merge",
    async run(device) {
      const { app, twin } = device;
      await twin.sync();
      await device.sync();
      if (app.profile.info.player !== twin.app.profile.info.player) {
        await join(device, await twin.online(() => twin.connection.ask("POST", "recovery-code")));
      }
      await app.seating.fill(twin.game.id);
    },
  },
  importFile: {
    weight: 2,
    effect: "merge",
    async run({ app, twin }) {
      await journeys.takeIn(app, await archive.read(archive.write(twin.app.saved), quickEngine));
    },
  },
  changePlayer: {
    weight: 1,
    effect: "journey",
    run: async (device) => join(device, await new Connection().ask("POST", "recovery-code")),
  },
  moveStorage: { weight: 1, effect: "journey", run: (device) => device.moveStorage() },
  erase: {
    weight: 1,
    effect: "journey",
    async run(device) {
      const { world, app, player } = device;
      await device.online(() => journeys.erase(app));
      world.erasedAt[player] = world.clock.now();
      device.tab.wait(MINUTE);
    },
  },

  challenge: {
    weight: 14,
    effect: "none",
    when: offers("challenge.button"),
    run(device, pick) {
      const { game, app } = device;
      const card = game.round && app.saved.scorecard(game.round);
      return send(
        device,
        "challenge.button",
        pick,
        card?.status === "finished" ? card.total : game.tally,
      );
    },
  },
  accept: {
    weight: 10,
    when: (device) => fromFriend(device).length,
    async run(device, pick) {
      await openLink(device, pick(fromFriend(device).slice(-2)));
      const key = ["challenge.play", "round.continue"].find((one) => offers(one)(device));
      if (key) await device.screen.press(key);
    },
  },
  reply: {
    weight: 12,
    effect: "none",
    when: (device) => fromFriend(device).length,
    async run(device, pick) {
      const challenge = pick(fromFriend(device).slice(-2));
      await openLink(device, challenge);
      if (!offers("challenge.reply")(device)) return;
      const { comparisons } = device.world;
      const seen = comparisons.at(-1);
      comparisons.push({
        ...seen,
        sent: await send(device, "challenge.reply", pick, null, challenge),
      });
    },
  },
  openAnyLink: {
    weight: 8,
    effect: "none",
    when: ({ world }) => world.links.length,
    run: (device, pick) => openLink(device, pick(device.world.links.slice(-3))),
  },
};
