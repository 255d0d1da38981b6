// The challenges that the player has opened on this device. They go when the profile is erased.

/** @import {Profile} from "./profile/profile.js" */
import { answersTo, gamesOf, stateOf } from "../club/friends/challenge.js";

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
export function challengeFor({ info, saved }, { family = "" }) {
  const challenge = info.challenges.find((one) => one.family === family);
  const state = challenge && stateOf(saved, family);
  const counts =
    state === "finished" ? answersTo(saved, gamesOf(saved, family))[0] === family : state;
  return counts ? challenge : undefined;
}
