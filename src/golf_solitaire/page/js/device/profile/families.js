// A family as it is stored and sent: every copy of one game or round.

/** @import {Copy} from "../../club/history/family.js" */
/** @import {SavedGames} from "../../club/history/saved.js" */
/** @import {Game} from "../../club/play/game.js" */
/** @import {Round} from "../../club/play/rounds.js" */
import { sorted } from "../../club/builtins.js";
import { gameEntry } from "../../club/history/entries.js";
import { copiesOf } from "../../club/history/family.js";

/** @typedef {{id: string, rounds: Round[], games: Game[]}} Family */

/** @param {SavedGames} saved @param {Iterable<string>} ids @returns {Family[]} */
export const familiesIn = (saved, ids) =>
  Array.from(saved.families(new Set(ids)), ([id, copies]) => ({
    id,
    rounds: copies.flatMap(({ round }) => round ?? []),
    games: copies.flatMap(({ games }) => games),
  }));

/** @param {Family[]} families @returns {Copy[]} */
export const copiesIn = (families) =>
  families.flatMap(({ rounds, games }) => copiesOf(rounds, games));

/** @param {Family} family */
export const asSent = ({ id, rounds, games }) => ({
  id,
  rounds: sorted(rounds, (round) => round.id),
  games: sorted(games, (game) => game.id).map(gameEntry),
});
