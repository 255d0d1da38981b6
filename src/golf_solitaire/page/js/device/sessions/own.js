// The player's own deal, on the table. It is stored apart from the saved games, so it never counts.
// Hints are free, and with the stock face down the caddie gives one at every turn.

/** @import {OwnGame} from "../../club/own/game.js" */
/** @import {Hint} from "../../club/play/hints.js" */
/** @import {Grade} from "../../facts.js" */
/** @import {Device} from "../device.js" */
/** @import {Game, Session} from "./session.js" */
import { advise } from "../../club/coach/advice.js";
import { weighRuns } from "../../club/coach/analysis.js";
import * as commands from "../../club/commands.js";
import { dealIn, queryOf } from "../../club/own/deal.js";
import { act, holeOf, newGame, rewound } from "../../club/own/game.js";
import { holeOf as savedHoleOf } from "../../club/play/game.js";
import { holeView } from "../../club/views.js";
import { GolfError, ignoreRefusal, require } from "../../game/errors.js";
import { score } from "../../game/position.js";
import { runs } from "../../game/scoring.js";
import { BACKGROUND, SHOWN, WAITING } from "../analyst/analyst.js";

/**
 * @typedef {object} Opening
 * @property {boolean} [asLeft] Return to the stored game even if it is over.
 * @property {number} [from] Return to the stored game, after this many of its moves.
 */

/** @param {Device} device @param {string} id @returns {OwnGame | undefined} */
export const keptGame = ({ saved }, id) => saved.item("own_games", id);

/** A new game of a deal's link. @param {Device} device @param {string} link */
export async function dealtGame(device, link) {
  const deal = dealIn(link);
  return newGame(queryOf(deal), deal.isFaceDown ? null : await device.engine.bestScore(deal.start));
}

/** The stored game of a deal's link, after storing a new one if none is in progress. @param {Device} device @param {string} link @param {Opening} opening */
export async function ownGame(device, link, { asLeft, from }) {
  const kept = keptGame(device, queryOf(dealIn(link)));
  if (kept && from === undefined && (asLeft || !holeOf(kept).closed)) return kept;
  const game = kept && from !== undefined ? rewound(kept, from) : await dealtGame(device, link);
  device.keepItem("own_games", game);
  return game;
}

/** Advice on a deal also helps these: the open games that have had the same table. @param {Device} device @param {string} link */
export function gamesHelpedBy({ saved }, link) {
  const { start } = dealIn(link);
  /** @param {typeof start} position */
  const looks = (position) =>
    queryOf({ start: { ...position, rules: start.rules }, isFaceDown: true });
  return saved.openGames().filter(({ id }) => {
    const game = saved.game(id);
    return (
      commands.reviewWouldHelp(game) &&
      savedHoleOf(game).positions.map(looks).includes(looks(start))
    );
  });
}

/** @implements {Session} */
export class OwnSession {
  /** @type {Hint | null} */
  #hint = null;
  #isThinking = false;
  /** @type {Grade | null} */
  #grade = null;
  /** Cancels the analyst's work on a position when the game moves on. */
  #moment = new AbortController();
  #isFaceDown;
  #game;
  #device;

  /** @param {Device} device @param {OwnGame} game @param {AbortSignal} until */
  constructor(device, game, until) {
    const { start, isFaceDown } = dealIn(game.id);
    this.#device = device;
    this.#game = keptGame(device, game.id) ?? game;
    this.#isFaceDown = isFaceDown;
    this.address = game.id;
    this.#turnTo(this.#game);
    this.#markHelped();
    device.profile.on("change", () => this.#follow(), until);
    until.addEventListener("abort", () => this.#moment.abort());
    if (isFaceDown) return;
    const graded = (/** @type {Grade} */ grade) => {
      this.#grade = grade;
      device.show();
    };
    device.analyst.engine(SHOWN, until).grade(start).then(graded, ignoreRefusal);
  }

  /** @returns {Game} */
  view() {
    const [hole, { id, best, made, last_action }] = [holeOf(this.#game), this.#game];
    const { position, status, begun, closed, moves } = hole;
    return {
      ...holeView(hole, !closed),
      ...{ id, kind: "own", rules: position.rules, decks: 1, scoring: "golf" },
      ...{ status, begun, is_open: !closed, version: made, last_action },
      ...{ score: score(position), tally: score(position), longest_run: Math.max(...runs(moves)) },
      ...{ grade: this.#grade, best_possible: best, hints_left: Infinity, can_afford_hint: true },
      offers: ["undo", "hint"],
      hint: this.#hint,
      restarted: last_action === "restart" ? this.#game.restarted : 0,
      waits: this.#isThinking ? "hint" : null,
      own: { isFaceDown: this.#isFaceDown },
    };
  }

  hole() {
    return holeOf(this.#game);
  }

  /** @param {string} action a draw from a face-down stock names its rank, as "dK" */
  act(action) {
    if (action === "hint") {
      require(holeOf(this.#game).status === "playing", "nothing_to_hint");
      if (!this.#hint && !this.#isThinking) void this.#think();
      return this.#device.show();
    }
    try {
      this.#device.keepItem("own_games", act(this.#game, action));
    } catch (reason) {
      if (!(reason instanceof GolfError && reason.code === "which_card")) throw reason;
      this.#device.emit("whichCard");
    }
  }

  catchUp() {
    return this.#device.profile.catchUp([]);
  }

  /** Show the stored game, which this tab, another tab or another device may have changed. */
  #follow() {
    const game = keptGame(this.#device, this.address);
    if (!game || game === this.#game) return;
    this.#turnTo(game);
    this.#device.show();
  }

  /** @param {OwnGame} game */
  #turnTo(game) {
    const [before, { positions, moves, status }] = [this.#moment, holeOf(game)];
    [this.#game, this.#moment] = [game, new AbortController()];
    [this.#hint, this.#isThinking] = [null, false];
    if (this.#isFaceDown && status === "playing") void this.#think();
    const engine = this.#device.analyst.engine(BACKGROUND, this.#moment.signal);
    weighRuns(positions[0], moves, engine).catch(ignoreRefusal);
    before.abort(); // This comes last, so that work which both positions need is not cancelled.
  }

  #markHelped() {
    const device = this.#device;
    const helped = gamesHelpedBy(device, this.address);
    for (const { id } of helped) device.keep(commands.review(device.saved, id, true, device.now()));
    if (helped.length) device.emit("notice", "helped");
  }

  async #think() {
    const [device, { signal }, hole] = [this.#device, this.#moment, holeOf(this.#game)];
    const engine = device.analyst.engine(WAITING, signal);
    /** @param {Hint | null} hint */
    const give = (hint) => {
      if (signal.aborted) return;
      [this.#hint, this.#isThinking] = [hint, false];
      device.show();
    };
    this.#isThinking = true;
    try {
      const adviser = this.#isFaceDown ? "caddie" : device.settings.adviser;
      await advise(hole, adviser, undefined, engine, give);
    } catch (reason) {
      if (!(reason instanceof GolfError)) throw reason;
      if (signal.aborted || this.#hint) return;
      give(null);
      device.emit("refused", { action: "hint", reason });
    }
  }
}
