// What outlives an erasure that a device hears of late: whatever was begun after it.

/** @import {Copy} from "./family.js" */
/** @import {Game} from "../play/game.js" */
/** @import {SavedGames} from "./saved.js" */
import { sha256 } from "../builtins.js";
import { summaryOf } from "../play/game.js";

/**
 * A game begins with its first action, so one that was only dealt before the erasure is kept.
 * @param {SavedGames} saved
 * @param {Set<string>} recent No other family can be new, whatever a wrong clock dated it.
 * @param {number} erasedAt @param {number} now
 */
export function survivors(saved, recent, erasedAt, now) {
  const isLater = (/** @type {number} */ when) => erasedAt <= when && when <= now;
  /** One that a fast clock dealt is dated ahead, even if it is played here. @param {Game} game */
  const isNew = (game) => erasedAt <= (summaryOf(game).exposed_at ?? game.started_at);
  const copies = [...saved.families(recent).values()].flat();
  return {
    copies: copies.flatMap((copy) =>
      isNew(copy.games[0]) ? [copy] : copy.games.filter(isNew).map(byItself),
    ),
    choices: Object.fromEntries(Object.entries(saved.choices).filter(([, [at]]) => isLater(at))),
    drills: saved.drills.filter(({ answered_at }) => isLater(answered_at)),
  };
}

/** A hole whose round is erased. @param {Game} hole @returns {Copy} */
function byItself({ round_id: _round, hole_number: _number, fork_of: _family, ...game }) {
  return { round: null, games: [{ ...game, id: sha256(game.id).slice(0, 16), kind: "casual" }] };
}
