// This device's profile and settings, and when it syncs.

import { fingerprint } from "../club/builtins.js";
/** @import {Drill} from "../club/coach/drills.js" */
/** @import {Settings} from "../club/settings.js" */
/** @import {Changes} from "../club/history/saved.js" */
import { localDay } from "../club/play/daily.js";
import { summaryOf } from "../club/play/game.js";
import { choose, DEFAULTS, settingsOf } from "../club/settings.js";
import { GolfError } from "../game/errors.js";
import { adoptFolderGames } from "./folder-games.js";
import { storageName } from "./host.js";
import { Profile } from "./profile/profile.js";
import { Storage } from "./profile/storage.js";
import { Sync } from "./profile/sync.js";
import { request, serverKind } from "./server.js";

// `golf play` keeps the durable copy, so it hears of a move at once.
const SYNC_AFTER_MS = serverKind === "local" ? 300 : 29_000;
const [FIRST_RETRY_MS, LAST_RETRY_MS] = [2000, 25_000];
const FIRST_SYNC_PATIENCE_MS = 4000;
const SLICE_MS = 8;

export const SITE = storageName();

export const storage = new Storage(SITE);
export const profile = new Profile(storage, () => Date.now(), new BroadcastChannel(SITE));
export const sync = new Sync(profile, (news) =>
  request("POST", "sync", news, profile.info.player ? undefined : FIRST_SYNC_PATIENCE_MS),
);

/** Always the current ones. @type {Settings} */
export const settings = { ...DEFAULTS };

/** @type {(() => void)[]} */
const settingsWatchers = [];
/** @type {Promise<boolean> | null} */
let syncing = null;
/** @type {Promise<boolean> | undefined} */
let _persisting;
/** As in a frame, in some browsers. Each further try would make the server another player. */
let lacksCookie = false;
let timer = 0;
let dueAt = Infinity;
let retryMs = FIRST_RETRY_MS;

/** The player's offset from UTC, in minutes east. */
export const utcOffset = () => 0 - new Date().getTimezoneOffset();

export const today = () => localDay(Date.now(), utcOffset());

/** Answers how to stop watching. Timers sleep with the device, so this polls. @param {() => void} watcher */
export function onNewDay(watcher) {
  let day = today();
  const polling = setInterval(() => {
    if (day === today()) return;
    day = today();
    watcher();
  }, 1000);
  return () => clearInterval(polling);
}

/** Replay a long history in slices, which do not hold the table up, before anyone asks. */
export async function sumUpHistory() {
  let rested = performance.now();
  for (const game of profile.saved.games.values()) {
    summaryOf(game);
    if (performance.now() - rested < SLICE_MS) continue;
    await new Promise((resume) => setTimeout(resume));
    rested = performance.now();
  }
}

/** Answers whether the browser has cleared a profile that it had. */
export async function openProfile() {
  const isFound = await profile.open();
  try {
    await adoptFolderGames(profile);
    const hadOne = localStorage.getItem(SITE) !== null;
    profile.rescue(JSON.parse(localStorage.getItem(SITE) ?? "null"));
    localStorage.setItem(SITE, "null");
    profile.on("change", (cause) => cause === "switched" && localStorage.setItem(SITE, "null"));
    return hadOne && !isFound && !profile.trouble;
  } catch {
    return false; // Storage is blocked, which the profile reports.
  }
}

/** @param {() => void} watcher */
export const watchSettings = (watcher) => settingsWatchers.push(watcher);

/** @param {Partial<Settings>} values */
export function changeSettings(values) {
  void profile.commit({ choices: choose(profile.saved.choices, values, Date.now()) });
  syncWithin(1000);
}

/** A new player starts on easy deals, with a guide. These are dated first, so any choice outranks them. */
export function welcomeIfNew() {
  const { saved, info } = profile;
  // A server that has not been heard may hold years of their games.
  if (saved.games.size || (serverKind !== "none" && !info.synced_at)) return;
  void profile.commit({ choices: { grade: [0, "easy"], guided: [0, true], ...saved.choices } });
}

/** @param {Drill[]} drills */
export function keepDrills(drills) {
  void profile.commit({ drills });
  syncWithin(SYNC_AFTER_MS);
}

/** Store what a command answered, and pass on its game. @template T @param {[T, Changes]} outcome */
export function keep([game, changes]) {
  void profile.commit(changes);
  if (changes.games?.some((one) => summaryOf(one).listed && summaryOf(one).status !== "playing")) {
    syncWithin(0);
    // Asked only once there is something to lose, since some browsers ask the player.
    _persisting ??= navigator.storage?.persist?.();
  }
  return game;
}

/** Answers whether the server now has everything. Being offline is no error: it tries again. */
export async function syncNow() {
  if (serverKind === "none" || lacksCookie) return false;
  // One at a time, but for a page that is hidden, which may not live to take its turn.
  while (syncing && !document.hidden) await syncing;
  clearTimeout(timer);
  dueAt = Infinity;
  syncing = attempt();
  return syncing;
}

async function attempt() {
  try {
    await sync.exchange();
    retryMs = FIRST_RETRY_MS;
    return true;
  } catch (error) {
    if (!(error instanceof GolfError)) throw error;
    lacksCookie = error.code === "no_cookie";
    // At random, so that a server that comes back is not met by everyone at once.
    syncWithin(retryMs * (0.5 + Math.random() / 2));
    retryMs = Math.min(retryMs * 2, serverKind === "local" ? FIRST_RETRY_MS : LAST_RETRY_MS);
    return false;
  } finally {
    syncing = null;
  }
}

/** @param {number} milliseconds */
function syncWithin(milliseconds) {
  const due = performance.now() + Math.min(milliseconds, SYNC_AFTER_MS);
  if (due >= dueAt) return;
  clearTimeout(timer);
  dueAt = due;
  timer = setTimeout(syncNow, due - performance.now());
}

profile.on("change", (cause) => {
  if (cause === "own" && profile.unsent.size) syncWithin(SYNC_AFTER_MS);
  const chosen = settingsOf(profile.saved.choices);
  if (fingerprint(chosen) === fingerprint(settings)) return;
  Object.assign(settings, chosen);
  // Afterwards, so that the table has let go of a game whose profile is gone.
  for (const watcher of settingsWatchers) queueMicrotask(watcher);
});

// A write takes a few milliseconds, which a closing page may not have. This storage takes none.
addEventListener("pagehide", () => {
  try {
    if (profile.atRisk()) localStorage.setItem(SITE, JSON.stringify(profile.atRisk()));
  } catch {
    // It is blocked or full too, which the player has been told.
  }
});
addEventListener("online", syncNow);
document.addEventListener("visibilitychange", () => {
  if (document.hidden && dueAt < Infinity) void syncNow();
});
