// The challenges that the player has taken up on this device. They go when the profile is erased.

/** @import {Profile} from "./profile/profile.js" */

/**
 * With the player's own hole or round, and enough of the sender's for the table to show.
 * @typedef {{link: string, family: string, nickname: string, tallies: number[]}} Accepted
 */

const KEPT = 50;

/** @param {Profile} profile @param {Accepted} accepted */
export function accept(profile, accepted) {
  const others = profile.info.challenges.filter(({ link }) => link !== accepted.link);
  return profile.note({ challenges: [accepted, ...others].slice(0, KEPT) });
}

/** The latest that a game answers, by itself or with its round. @param {Profile} profile @param {{family?: string}} game */
export const challengeFor = (profile, { family }) =>
  profile.info.challenges.find((one) => one.family === family);
