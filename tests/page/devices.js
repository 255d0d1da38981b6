// Three devices of one player on a bad network, running the page's own profile and sync.
// Prints "kill" to have the server killed and started again, and at the end what each holds.

import { createInterface } from "node:readline";
import { answered } from "../../src/golf_solitaire/page/js/club/coach/schedule.js";
import * as commands from "../../src/golf_solitaire/page/js/club/commands.js";
import { write } from "../../src/golf_solitaire/page/js/club/history/archive.js";
import { localDay } from "../../src/golf_solitaire/page/js/club/play/daily.js";
import { familyOf, holeOf, versionOf } from "../../src/golf_solitaire/page/js/club/play/game.js";
import { choose } from "../../src/golf_solitaire/page/js/club/settings.js";
import { Profile } from "../../src/golf_solitaire/page/js/device/profile/profile.js";
import { Sync } from "../../src/golf_solitaire/page/js/device/profile/sync.js";
import { GolfError } from "../../src/golf_solitaire/page/js/game/errors.js";
import { legalMoves } from "../../src/golf_solitaire/page/js/game/position.js";
import { engine } from "./engine.js";

const [url, cookie, seed] = process.argv.slice(2);
const replies = createInterface({ input: process.stdin })[Symbol.asyncIterator]();

let state = Number(seed) + 1;
function random() {
  state = (state * 48271) % 2147483647;
  return state / 2147483647;
}
const pick = (items) => items[Math.floor(random() * items.length)];
const chance = {
  id: () => Math.floor(random() * 1e9).toString(16),
  deal: () => String(1 + Math.floor(random() * 1e6)),
};

let isStormy = true;
const delayed = [];

async function post(news) {
  const body = JSON.stringify(news);
  const response = await fetch(`${url}/api/sync`, { method: "POST", body, headers: { cookie } });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

async function send(news) {
  const fate = isStormy ? pick(["lost", "unanswered", "twice", "late", "", "", ""]) : "";
  if (fate === "late") delayed.push(structuredClone(news));
  if (fate === "twice") await post(news);
  const answer = fate === "lost" || fate === "late" ? null : await post(news);
  if (!answer || fate === "unanswered") throw new Error("The network is away");
  return answer;
}

const DAY = 24 * 3600 * 1000;
const devices = [0, -400 * DAY, 1500 * DAY].map((skew) => {
  const profile = new Profile(null, Date.now);
  return { profile, skew, sync: new Sync(profile, send) };
});

function somethingToDo(saved, now) {
  const game = pick(saved.latestFirst().slice(0, 2));
  const kind = pick(["game", "daily", "round", "next", "next", "next", ...Array(24).fill("act")]);
  if (kind === "game" || !game) return commands.startGame(saved, {}, now, chance, engine);
  if (kind === "daily")
    return commands.startGame(
      saved,
      { daily: localDay(now, 0), resume: true },
      now,
      chance,
      engine,
    );
  if (kind === "round") return commands.startRound(saved, { resume: true }, now, chance, engine);
  if (kind === "next")
    return commands.goToHole(saved, game.round_id, Math.min(9, game.hole_number + 1), now, engine);
  const moves = legalMoves(holeOf(game).position);
  const action = random() < 0.8 ? pick(moves) : pick(["undo", "hint", "resign"]);
  return commands.act(saved, game.id, action ?? "undo", versionOf(game), now);
}

const seen = [];
const exchanges = [];
let now = Date.parse("2025-03-10T12:00Z");
for (let turn = 1; turn <= 600; turn++) {
  const { profile, skew, sync } = pick(devices);
  now += 1000;
  try {
    const [game, changes] = await somethingToDo(profile.saved, now + skew);
    await profile.commit(changes);
    seen.push([familyOf(game), game.hole_number ?? null, game.log]);
  } catch (error) {
    if (!(error instanceof GolfError)) throw error;
  }
  if (random() < 0.05) {
    const theme = pick(["light", "dark", "system"]);
    await profile.commit({ choices: choose(profile.saved.choices, { theme }, now + skew) });
  }
  if (turn % 23 === 0) {
    const position = `classic/5C/${"789"[turn % 3]}H//////4C/2D`;
    await profile.commit({
      drills: [answered(profile.saved.drills, position, turn % 2, now + skew, 0)],
    });
  }
  if (random() < 0.25) {
    // Sometimes play goes on while the request is out.
    exchanges.push(sync.exchange().catch(() => {}));
    if (random() < 0.7) await exchanges.at(-1);
  }
  if (delayed.length && random() < 0.05) await post(delayed.shift()).catch(() => {});
  if (turn % 200 === 100) {
    exchanges.push(...devices.map((device) => device.sync.exchange().catch(() => {})));
    console.log("kill");
    await replies.next();
  }
}

await Promise.all(exchanges);
isStormy = false;
for (const { sync } of [...devices, ...devices]) await sync.exchange();
const held = devices.map(({ profile, sync }) => ({
  export: JSON.parse(write(profile.saved)),
  left: profile.unsent.size + sync.refused.size,
}));
process.stdout.write(`${JSON.stringify({ held, seen })}\n`, () => process.exit());
