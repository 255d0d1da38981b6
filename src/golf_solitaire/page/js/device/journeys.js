// The ways in which all of a player's belongings move at once: in from a file or another profile,
// over to another player, and out for good.

/** @import {Belongings} from "../club/history/belongings.js" */
/** @import {Device} from "./device.js" */
import { sum } from "../club/builtins.js";
import { belongingsIn } from "../club/history/belongings.js";
import { mergeLists, newItems } from "../club/history/lists.js";
import { merge } from "../club/history/merge.js";
import { summaryOf } from "../club/play/game.js";
import { GolfError, ignoreRefusal, require } from "../game/errors.js";

/** @typedef {Omit<Belongings, "choices">} Found Settings are not merged in with the rest. */

/** Merge in what was found. Returns the fate of each game that the history shows. @param {Device} device @param {Found} found */
export async function takeIn({ profile, saved, sync }, { copies, lists }) {
  const hasOtherNews = Object.keys(newItems(saved.lists, lists)).length > 0;
  const fates = await profile.add({ copies, lists });
  void sync.now();
  const listed = fates.filter(([game]) => summaryOf(game).listed);
  return { fates: listed.map(([, fate]) => fate), hasOtherNews };
}

/**
 * Whether a file's settings can be taken without asking. That is so until the player has finished
 * a game or chosen a setting. The welcome and the end of the guide are not choices.
 * @param {Device} device
 */
export const hasNoSettings = ({ saved }) =>
  !saved.summaries().some(({ counts }) => counts) &&
  Object.entries(saved.choices).every(([name, [when]]) => !when || name === "guided");

/** What this device's other profiles hold, and how many of their games this one lacks. Null if it lacks nothing. @param {Device} device */
export async function leftBehind(device) {
  const others = (await device.profile.others()).map(({ saved }) => belongingsIn(saved));
  const copies = others.flatMap((other) => other.copies);
  const all = others.reduce((merged, other) => mergeLists(merged, other.lists), {});
  const [[fates], lists] = [merge(device.saved, copies), newItems(device.saved.lists, all)];
  const count = sum(fates, ([game, fate]) => fate !== "unchanged" && summaryOf(game).listed);
  return count || Object.keys(lists).length ? { copies, lists, count } : null;
}

/**
 * Become the player whose recovery code this is. Returns whether their games have arrived, or null
 * if the player declines.
 * @param {Device} device @param {string} code @param {() => Promise<boolean>} mayPutAside
 */
export async function recover(device, code, mayPutAside) {
  const { profile, server, sync, saved } = device;
  const { is_you, player } = await server.request("POST", "recover/check", { code });
  // A device that only lost its cookie goes back to its own player, and keeps its profile.
  const isOwn = is_you || profile.info.former_players.includes(player);
  // One that an erasure parted from the others was told to join them, and brings its games along.
  const isRejoining = profile.info.was_forgotten && !profile.info.former_players.length;
  const hasMadeAnything = saved.hasPlayed() || Object.keys(saved.lists).length > 0;
  if (!isOwn && !isRejoining && hasMadeAnything && !(await mayPutAside())) return null;
  await sync.now();
  await server.request("POST", "recover", { code });
  const hasArrived = await sync.now();
  if (isRejoining && device.saved !== saved) await takeIn(device, belongingsIn(saved));
  return hasArrived;
}

/** Erase everything here and on the server. `info.was_erased` then asks for the notice. @param {Device} device */
export async function erase({ profile, server, sync }) {
  const isSynced = await sync.now();
  const { contents, info } = profile;
  // The server goes first, or it would only bring everything back.
  require(isSynced || !sync.isPossible, "erase_needs_server");
  try {
    if (isSynced) await server.request("DELETE", "player");
  } catch (error) {
    ignoreRefusal(error);
    // The request may have arrived although its answer did not. If so, a sync erases this device.
    const isKnown = await sync.now();
    if (profile.contents === contents)
      throw new GolfError(isKnown ? "erase_needs_server" : "erase_unconfirmed");
  }
  await profile.erase({ was_erased: "here", was_forgotten: info.has_recovery_code });
}
