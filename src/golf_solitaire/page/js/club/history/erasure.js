// A device may learn long afterwards that its player was erased. It keeps whatever was begun since.

/** @import {Copy} from "./family.js" */
/** @import {Game} from "../play/game.js" */
/** @import {SavedGames} from "./saved.js" */
import { sha256 } from "../builtins.js";
import { summaryOf } from "../play/game.js";

/**
 * The games, settings and drills that date from after the erasure. A game begins with its first
 * action, so one that was dealt before the erasure and played after it is kept.
 * @param {SavedGames} saved
 * @param {Set<string>} recent The only families that can be new. A wrong clock may date others late.
 * @param {number} erasedAt @param {number} now
 */
export function survivors(saved, recent, erasedAt, now) {
  const isLater = (/** @type {number} */ when) => erasedAt <= when && when <= now;
  /**
   * There is no upper bound, since a device with a fast clock may have dealt the game.
   * @param {Game} game
   */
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

/**
 * Turns a hole whose round was erased into a game of its own.
 * @param {Game} hole @returns {Copy}
 */
function byItself({ round_id: _round, hole_number: _number, fork_of: _family, ...game }) {
  return { round: null, games: [{ ...game, id: sha256(game.id).slice(0, 16), kind: "casual" }] };
}
