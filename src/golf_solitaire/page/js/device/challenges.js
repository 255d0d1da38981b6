// The challenge links that the player has sent or opened. Nothing else reads or writes them.

/** @import {Challenge} from "../club/friends/challenge-link.js" */
/** @import {Device} from "./device.js" */
/** @import {Profile} from "./profile/profile.js" */
import { cardsKey, readChallenge, writeChallenge } from "../club/friends/challenge-link.js";
import { cardsKeyOf, duelOf } from "../club/friends/duel.js";

/**
 * An item of the lists `sent_challenges` and `challenges`.
 * @typedef {object} ChallengeRecord
 * @property {string} id The link, which holds the terms, the moves and the nicknames.
 * @property {string} game If the player sent it, the id of the hole or round that it is of.
 */

/** Parsed links, since the table asks for them at every move. @type {WeakMap<ChallengeRecord, Challenge>} */
const parsedLinks = new WeakMap();

/** Store a link and return it. @param {Device} device @param {Challenge} challenge @param {string} [game] that it is sent from */
export function keepChallenge(device, challenge, game) {
  const id = writeChallenge(challenge);
  if (game) device.keepItem("sent_challenges", { id, game });
  else device.keepItem("challenges", { id });
  device.show(); // The result on the table may now have a comparison.
  return id;
}

/** What a link compares for this player. @param {Profile} profile @param {Challenge} challenge */
export function duelFor(profile, challenge) {
  return duelOf(profile.saved, challengesIn(profile, "sent_challenges"), challenge);
}

/** The links from friends, the latest first. @param {Profile} profile */
export const receivedBy = (profile) =>
  challengesIn(profile, "challenges").filter(
    ({ link }) => !profile.saved.item("sent_challenges", link),
  );

/** The latest duel that a hole or a round is in, with its link. @param {Profile} profile @param {string} [id] */
export function challengeFor(profile, id = "") {
  const cards = cardsKeyOf(profile.saved, id);
  for (const { link, challenge } of receivedBy(profile)) {
    const duel = cardsKey(challenge) === cards && duelFor(profile, challenge);
    if (duel && duel.game === id) return { ...duel, link };
  }
  return undefined;
}

/** The latest first. @param {Profile} profile @param {string} kind */
function challengesIn({ saved }, kind) {
  return (saved.lists[kind] ?? []).toReversed().map((/** @type {ChallengeRecord} */ record) => {
    const challenge = parsedLinks.get(record) ?? readChallenge(record.id);
    parsedLinks.set(record, challenge);
    return { link: record.id, game: record.game, challenge };
  });
}
