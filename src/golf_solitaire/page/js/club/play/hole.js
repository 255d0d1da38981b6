// One hole as it stands: what a log of actions makes of a deal.

import { HINTS_PER_GAME } from "../../facts.js";
/** @import {Position} from "../../game/position.js" */
import { GolfError, require } from "../../game/errors.js";
import { DRAW, isMove, isOver, isWon, keyOf, play } from "../../game/position.js";

/** @typedef {"playing" | "won" | "stuck" | "resigned"} Status */

/**
 * How a hole first ended, which no later undo changes. `action` is the index of the one that ended it.
 * @typedef {{status: Status, moves: string, helped: boolean, action: number}} FirstResult
 */

/** Whether the hole has no result yet. @param {Status} status */
export const goesOn = (status) => status === "playing";

/** Live play, loading and importing all go through `apply`, so they cannot disagree. */
export class Hole {
  /** @type {string[]} */
  moves = [];
  /** @type {string[]} The last is redone first. */
  undone = [];
  /** @type {Set<string>} */
  hinted = new Set();
  begun = false;
  resigned = false;
  reviewed = false;
  usedUndo = false;
  undidADraw = false;
  /** @type {FirstResult | null} */
  first = null;
  #applied = 0;

  /** @param {Position} start @param {string[]} actions */
  constructor(start, actions) {
    this.positions = [start];
    for (const action of actions) this.apply(action);
  }

  get position() {
    return this.positions[this.positions.length - 1];
  }

  /** Resigning a stuck hole only closes it: it ended when the moves ran out. @returns {Status} */
  get status() {
    if (isOver(this.position)) return isWon(this.position) ? "won" : "stuck";
    return this.resigned ? "resigned" : "playing";
  }

  /** Whether its result is final. A stuck hole can be undone until the player leaves it. */
  get closed() {
    return this.resigned || isWon(this.position);
  }

  get hintsLeft() {
    return HINTS_PER_GAME - this.hinted.size;
  }

  /** Asking again in the same position is free. */
  get canAffordHint() {
    return this.hintsLeft > 0 || this.hinted.has(keyOf(this.position));
  }

  get helped() {
    return this.hinted.size > 0 || this.usedUndo || this.reviewed;
  }

  /** Take a move or a named action; "undo:3" takes back three moves at once. */
  apply(/** @type {string} */ action) {
    if (this.closed) {
      // A review comes too late to help this game, but is still a look at its cards.
      require(action === "review", "game_over", { status: this.status });
    } else if (isMove(action)) this.#play(action);
    else if (action === "restart") this.#undo(this.moves.length);
    else if (action === "hint") this.#takeHint();
    else if (action === "resign") this.resigned = true;
    else if (action === "review") this.reviewed = true;
    else {
      const [, name, count = 1] = /^(undo|redo)(?::(\d{1,3}))?$/.exec(action) ?? [];
      if (!name) throw new GolfError("not_an_action", { action });
      if (name === "undo") this.#undo(Number(count));
      else this.#redo(Number(count));
    }
    const mayBeOver = this.closed || !this.position.stock.length;
    if (!this.first && mayBeOver && !goesOn(this.status)) {
      const { status, helped } = this;
      this.first = { status, moves: this.moves.join(" "), helped, action: this.#applied };
    }
    this.#applied += 1;
  }

  /** @param {string} move */
  #play(move) {
    this.positions.push(play(this.position, move));
    this.moves.push(move);
    this.begun = true;
    if (this.undone.length && this.undone.pop() !== move) this.undone = [];
  }

  /** @param {number} count */
  #undo(count) {
    const most = this.moves.length;
    require(most, "nothing_to_undo");
    require(count >= 1 && count <= most, "cannot_undo", { count, most });
    const takenBack = this.moves.splice(-count);
    this.positions.splice(-count);
    this.undone.push(...takenBack.reverse());
    this.usedUndo = true;
    this.undidADraw ||= takenBack.includes(DRAW);
  }

  /** @param {number} count */
  #redo(count) {
    const most = this.undone.length;
    require(most, "nothing_to_redo");
    require(count >= 1 && count <= most, "cannot_redo", { count, most });
    for (const move of this.undone.slice(-count).reverse()) this.#play(move);
  }

  #takeHint() {
    require(this.canAffordHint, "no_hints_left", { most: HINTS_PER_GAME });
    require(!isOver(this.position), "nothing_to_hint");
    this.hinted.add(keyOf(this.position));
  }
}
