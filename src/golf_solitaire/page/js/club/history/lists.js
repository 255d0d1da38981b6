// The small things that a player makes besides games and settings, in one list for each kind.
//
// Storage, sync, export, import, erasure and a change of player all go by `KINDS`, so a new kind
// needs only its entry there. The server keeps any kind whose items have an `id` and a time `at`.

/** @import {Copy} from "./family.js" */
import { MAX_DRILLS, MAX_ITEMS } from "../../facts.js";
import { ignoreRefusal } from "../../game/errors.js";
import { compare, fingerprint, sorted } from "../builtins.js";
import { isDrill } from "../coach/drills.js";
import { cardsKey, readChallenge } from "../friends/challenge-link.js";
import { isDraft } from "../own/entry.js";
import { isOwnGame } from "../own/game.js";

/**
 * @typedef {Record<string, any[]>} Lists By kind, each from its oldest item to its latest.
 * @typedef {object} Kind
 * @property {(item: any) => unknown} isValid Checks an item from a file or a server.
 * @property {(item: any) => string} key Items with one key are versions of one thing.
 * @property {(item: any) => number} time When it last changed. The later version wins.
 * @property {(item: any) => string | number} tieBreak Of two versions with one time, the greater wins.
 * @property {number} most Past this many, the oldest are dropped.
 * @property {(item: any, copy: Copy) => boolean} [isAbout] Whether it stays with a game that survives an erasure.
 */

/**
 * A kind whose items have an `id` and a time `at`.
 * @param {Kind["isValid"]} check It may also refuse an item by throwing a `GolfError`.
 * @returns {Kind}
 */
export const dated = (check) => ({
  isValid(item) {
    try {
      return typeof item?.id === "string" && isTime(item.at) && check(item);
    } catch (error) {
      return ignoreRefusal(error);
    }
  },
  key: ({ id }) => id,
  time: ({ at }) => at,
  tieBreak: fingerprint,
  most: MAX_ITEMS,
});

/** @type {Record<string, Kind>} */
export const KINDS = {
  drills: {
    isValid: isDrill,
    key: ({ position }) => position,
    time: ({ answered_at }) => answered_at,
    tieBreak: ({ step }) => -step,
    most: MAX_DRILLS,
  },
  own_games: dated(isOwnGame),
  drafts: dated(isDraft),
  challenges: { ...dated(({ id }) => readChallenge(id)), isAbout: isChallengeOf },
  sent_challenges: {
    ...dated(({ id, game }) => typeof game === "string" && readChallenge(id)),
    isAbout: isChallengeOf,
  },
  nicknames: dated(({ nickname }) => typeof nickname === "string"),
};

/** A kind that a later release has added is kept, unchecked. @param {string} name */
export const kindOf = (name) => (Object.hasOwn(KINDS, name) ? KINDS[name] : dated(() => true));

/**
 * The result does not depend on the order of merging. It is `ours` itself if nothing is newer.
 * @param {Lists} ours @param {Lists} [theirs]
 */
export function mergeLists(ours, theirs = {}) {
  let merged = ours;
  for (const [name, items] of Object.entries(theirs)) {
    const { key, time, tieBreak, most } = kindOf(name);
    const held = Object.hasOwn(ours, name) ? ours[name] : [];
    const latest = new Map(held.map((item) => [key(item), item]));
    for (const item of items) {
      const other = latest.get(key(item));
      const order = other
        ? time(item) - time(other) || compare(tieBreak(item), tieBreak(other))
        : 1;
      if (order > 0) latest.set(key(item), item);
    }
    const list = sorted(latest.values(), (item) => [time(item), key(item)]).slice(-most);
    if (list.some((item, index) => item !== held[index])) merged = { ...merged, [name]: list };
  }
  return merged;
}

/** The items that pass a test. @param {Lists} lists @param {(item: any, kind: Kind) => unknown} test @returns {Lists} */
export const filterLists = (lists, test) =>
  Object.fromEntries(
    Object.entries(lists)
      .map(([name, items]) => [name, items.filter((item) => test(item, kindOf(name)))])
      .filter(([, items]) => items.length),
  );

/** The items of `theirs` that a merge would take. @param {Lists} ours @param {Lists} theirs */
export function newItems(ours, theirs) {
  const held = new Set(Object.values(ours).flat());
  return filterLists(mergeLists(ours, theirs), (item) => !held.has(item));
}

/** @param {{id: string}} challenge @param {Copy} copy */
function isChallengeOf({ id }, { round, games }) {
  const holes = round?.deals.map((deal) => ({ deal })) ?? games;
  return cardsKey(readChallenge(id)) === cardsKey({ ...games[0], holes });
}

/** @param {any} value */
const isTime = (value) => Number.isInteger(value) && value >= 0 && value < 1e14;
