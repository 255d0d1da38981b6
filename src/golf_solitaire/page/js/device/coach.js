// Goes over finished holes in the background, one at a time, and keeps what it finds on the device.

import { appraise, finishedHoles, ratedHoles, WINDOW } from "../club/coach/handicap.js";
/** @import {Summary} from "../club/play/game.js" */
/** @import {Appraisal} from "../club/coach/handicap.js" */
/** @import {Rules} from "../game/rules.js" */
import { holeOf, startOf } from "../club/play/game.js";
import { GolfError } from "../game/errors.js";
import { RULES } from "../game/rules.js";
import { profile, settings, storage, sumUpHistory } from "./device.js";
import { Thinker } from "./engine.js";
import { isPaused } from "./pause.js";
import { findingsOf } from "./reviews.js";
import * as session from "./session.js";

/** @typedef {{key: string, id: string}} Hole */
/** @typedef {{rules: Rules, onNews: () => void, isShown: () => boolean}} Follower */

const thinker = new Thinker();
/** @type {Record<string, Appraisal>} By rules, cards and moves. */
let appraisals = {};
/** The holes that drills come from, and those that each handicap rests on. The latest first. */
let holes = /** @type {Record<string, Hole[]>} */ ({});
/** @type {Follower | null} */
let follower = null;
let isWorking = false;
let isStale = true;
/** @type {GolfError | null} Why the work last stopped short. */
export let failure = null;

/** What is known of a rule set's holes, and how many are still to do. Null until they are listed. */
export function appraised(/** @type {Rules | "recent"} */ which) {
  if (!holes[which]) return null;
  const done = holes[which].flatMap(({ key }) => appraisals[key] ?? []);
  return { done, pending: holes[which].length - done.length };
}

/** The mistakes in the last holes, helped or not. */
export const mistakes = () => appraised("recent")?.done.flatMap((hole) => hole.mistakes) ?? [];

/** While a screen shows the results, work without waiting for a pause. @param {Follower} screen */
export function follow(screen) {
  [follower, failure] = [screen, null];
  void work();
}

/** Work until all is done or the player is back. */
export async function work() {
  if (isWorking) return;
  isWorking = true;
  try {
    while (mayWork()) {
      await takeStock();
      if (follower?.isShown()) follower.onNews();
      if (isStale) continue;
      const next = nextHole();
      if (!next || !mayWork()) break;
      await goOver(next);
    }
  } catch (error) {
    if (!(error instanceof GolfError)) throw error;
    failure = error.code === "stopped" ? null : error;
    if (follower?.isShown()) follower.onNews();
  } finally {
    thinker.stop();
    isWorking = false;
  }
}

const mayWork = () =>
  !document.hidden && !session.current()?.thinking && (isPaused() || follower?.isShown());

function nextHole() {
  const rated = holes[follower?.isShown() ? follower.rules : settings.rules];
  const wanted = [...rated.slice(0, WINDOW), ...holes.recent, ...rated];
  return wanted.find(({ key }) => !appraisals[key]);
}

/** @param {Hole} hole */
async function goOver({ id, key }) {
  const [game, { name }] = [profile.saved.game(id), profile.info];
  const { steps } = await findingsOf(game, thinker);
  appraisals[key] = appraise(startOf(game), steps);
  const keys = new Set(Object.values(holes).flatMap((list) => list.map((hole) => hole.key)));
  // Storage that fails is the profile's to report. The work is then done again next time.
  await storage
    .run("readwrite", async (tables) => {
      const [inUse, stored] = await Promise.all([tables.inUse(), tables.appraisals(name)]);
      const kept = Object.entries({ ...stored, ...appraisals }).filter(([key]) => keys.has(key));
      if (inUse === name) tables.putAppraisals(name, Object.fromEntries(kept));
    })
    .catch(() => {});
}

/** Read what any tab has found, and list the holes again if they may have changed. */
async function takeStock() {
  const { saved, info } = profile;
  const reading = storage.run("readonly", (tables) => tables.appraisals(info.name));
  const stored = await reading.catch(() => {});
  if (saved === profile.saved) Object.assign(appraisals, stored);
  if (!isStale) return;

  await sumUpHistory();
  listHoles();
}

function listHoles() {
  const { saved } = profile;
  const movesOf = (/** @type {Summary} */ { id }) => holeOf(saved.game(id)).moves;
  /** @param {Summary} hole */
  const keyed = (hole) => ({
    id: hole.id,
    key: [hole.rules, saved.game(hole.id).cards, ...movesOf(hole)].join(" "),
  });
  const finished = finishedHoles(saved.summaries());
  holes = { recent: finished.slice(0, WINDOW).map(keyed) };
  for (const rules of RULES) holes[rules] = ratedHoles(finished, rules, movesOf).map(keyed);
  isStale = false;
}

profile.on("change", (cause) => {
  isStale = true;
  if (cause === "switched") [appraisals, holes] = [{}, {}];
  // A hint must not share a processor with this.
  if (cause === "switched" || session.current()?.thinking) thinker.stop();
  if (follower?.isShown()) void work();
});
