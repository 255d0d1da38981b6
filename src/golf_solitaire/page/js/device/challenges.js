// The challenge links that the player has sent or opened. Nothing else reads or writes them.

/** @import {Challenge} from "../club/friends/challenge-link.js" */
/** @import {Device} from "./device.js" */
/** @import {Profile} from "./profile/profile.js" */
import { sorted } from "../club/builtins.js";
import { cardsKey, readChallenge, writeChallenge } from "../club/friends/challenge-link.js";
import { cardsKeyOf, duelOf } from "../club/friends/duel.js";

/**
 * @typedef {object} ChallengeRecord
 * @property {string} link The record's key. It holds the terms, the moves and the nicknames.
 * @property {number} at When it was last sent or opened.
 * @property {string} game The id of the hole or round that the player sent, or "" if it is a friend's.
 */

const KEPT = 100;

/** Parsed links, since the table asks for them at every move. @type {WeakMap<Profile, Map<string, Challenge>>} */
const parsedLinks = new WeakMap();

/**
 * The latest records, the latest first. The result does not depend on the order of the lists.
 * @param {ChallengeRecord[][]} lists
 */
export function mergeChallenges(...lists) {
  /** @type {Map<string, ChallengeRecord>} */
  const merged = new Map();
  for (const { link, at, game } of sorted(lists.flat(), ({ game }) => game))
    merged.set(link, { link, at: Math.max(at, merged.get(link)?.at ?? 0), game });
  return sorted(merged.values(), ({ at, link }) => [-at, link]).slice(0, KEPT);
}

/**
 * Migrate what releases 2.0 and 3.0 stored: opened links of an older version, the latest first.
 * @param {(ChallengeRecord | {link: string})[]} stored @returns {ChallengeRecord[]}
 */
export const migrateChallenges = (stored) =>
  stored.map((one, index) =>
    "at" in one
      ? one
      : { link: writeChallenge(readChallenge(one.link)), at: stored.length - index, game: "" },
  );

/** Store a link and answer it. @param {Device} device @param {Challenge} challenge @param {string} [game] that it is sent from */
export function keepChallenge(device, challenge, game = "") {
  const [{ profile }, link] = [device, writeChallenge(challenge)];
  const record = { link, at: device.now(), game };
  void profile.note({ challenges: mergeChallenges(recordsIn(profile), [record]) });
  device.show(); // The result on the table may now have a comparison.
  return link;
}

/** What a link compares for this player. @param {Profile} profile @param {Challenge} challenge */
export function duelFor(profile, challenge) {
  const sent = challengesIn(profile).filter(({ game }) => game);
  return duelOf(profile.saved, sent, challenge);
}

/** The links from friends, the latest first. @param {Profile} profile */
export const receivedBy = (profile) => challengesIn(profile).filter(({ game }) => !game);

/** The latest duel that a hole or a round is in, with its link. @param {Profile} profile @param {string} [id] */
export function challengeFor(profile, id = "") {
  const cards = cardsKeyOf(profile.saved, id);
  for (const { link, challenge } of receivedBy(profile)) {
    const duel = cardsKey(challenge) === cards && duelFor(profile, challenge);
    if (duel && duel.game === id) return { ...duel, link };
  }
  return undefined;
}

/** @param {Profile} profile */
const recordsIn = (profile) => migrateChallenges(profile.info.challenges);

/** @param {Profile} profile */
function challengesIn(profile) {
  const parsed = parsedLinks.get(profile) ?? new Map();
  parsedLinks.set(profile, parsed);
  return recordsIn(profile).map((record) => {
    /** @type {Challenge} */
    const challenge = parsed.get(record.link) ?? readChallenge(record.link);
    parsed.set(record.link, challenge);
    return { ...record, challenge };
  });
}
