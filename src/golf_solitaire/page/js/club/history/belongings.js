// Everything that a player has made, in the form in which it moves between profiles and files.

/** @import {Copy} from "./family.js" */
/** @import {Lists} from "./lists.js" */
/** @import {SavedGames} from "./saved.js" */
/** @import {Game} from "../play/game.js" */
/** @import {Choices} from "../settings.js" */
import { split } from "../../game/position.js";
import { actionOf, timeOf } from "../play/log.js";
import { copiesOf } from "./family.js";
import { filterLists } from "./lists.js";

/** @typedef {{copies: Copy[], choices: Choices, lists: Lists}} Belongings */

/** @param {SavedGames} saved @returns {Belongings} */
export const belongingsIn = (saved) => ({
  copies: copiesOf(saved.rounds.values(), saved.latestFirst().reverse()),
  choices: saved.choices,
  lists: saved.lists,
});

/**
 * What survives an erasure that this device learns of late. A game or round survives whole if it
 * was dealt or played on afterwards, and with it the items that are about it.
 * @param {SavedGames} saved
 * @param {Set<string>} candidates Families that may have changed since, whatever their dates say.
 * @param {number} erasedAt @param {number} now @returns {Belongings}
 */
export function survivors(saved, candidates, erasedAt, now) {
  const isLater = (/** @type {number} */ when) => erasedAt <= when && when <= now;
  // A game that a fast clock dealt is dated in the future, even when it is played here.
  const wentOn = (/** @type {Game} */ game) => erasedAt <= lastMoveAt(game);
  const copies = [...saved.families(candidates).values()]
    .filter((family) => family.some(({ games }) => games.some(wentOn)))
    .flat();
  return {
    copies,
    choices: Object.fromEntries(Object.entries(saved.choices).filter(([, [at]]) => isLater(at))),
    lists: filterLists(
      saved.lists,
      (item, { time, isAbout }) =>
        isLater(time(item)) || copies.some((copy) => isAbout?.(item, copy)),
    ),
  };
}

/** When the cards last moved, or else when they were dealt. @param {Game} game */
function lastMoveAt({ started_at, log }) {
  const movesCards = (/** @type {string} */ entry) =>
    !["hint", "review", "resign"].includes(actionOf(entry));
  return started_at + timeOf(split(log).findLast(movesCards) ?? "");
}
