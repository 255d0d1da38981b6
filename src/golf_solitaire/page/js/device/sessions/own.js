// The player's own deal, on the table. Its game stays on this device, apart from the saved ones.
// Hints are free, and with the stock face down the caddie gives one at every turn.

/** @import {OwnGame} from "../../club/own/game.js" */
/** @import {Hint} from "../../club/play/hints.js" */
/** @import {Grade} from "../../facts.js" */
/** @import {Device} from "../device.js" */
/** @import {Game, Session} from "./session.js" */
import { fingerprint } from "../../club/builtins.js";
import { advise } from "../../club/coach/advice.js";
import { weighRuns } from "../../club/coach/analysis.js";
import * as commands from "../../club/commands.js";
import { dealIn, queryOf } from "../../club/own/deal.js";
import { act, gamesHelpedBy, holeOf, newGame, rewound, withMovesOf } from "../../club/own/game.js";
import { holeView } from "../../club/views.js";
import { GolfError, ignoreRefusal, require } from "../../game/errors.js";
import { score } from "../../game/position.js";
import { runs } from "../../game/scoring.js";
import { BACKGROUND, SHOWN, WAITING } from "../analyst/analyst.js";

/**
 * @typedef {object} Opening
 * @property {boolean} [asLeft] Even if it is over.
 * @property {number} [from] How many of its moves to keep.
 * @property {string | null} [corrects] The link of a game that it takes the place and the moves of.
 */

const KEPT = 20;

/** @param {Device} device @param {string | null} [query] */
export const keptGame = ({ profile }, query) =>
  profile.info.own_games.find((game) => game.query === query);

/** The game of a deal's link: the one in progress, or else a new one. @param {Device} device @param {string} link @param {Opening} opening */
export async function ownGame(device, link, { asLeft, from, corrects }) {
  const deal = dealIn(link);
  const query = queryOf(deal);
  const [kept, wrong] = [keptGame(device, query), keptGame(device, corrects)];
  if (kept && from !== undefined) return rewound(kept, from);
  if (kept && (asLeft || kept === wrong || (!wrong && !holeOf(kept).closed))) return kept;
  const game = newGame(query, deal.isFaceDown ? null : await device.engine.bestScore(deal.start));
  if (!wrong) return game;
  const own_games = device.profile.info.own_games.filter((one) => one.query !== corrects);
  void device.profile.note({ own_games });
  return withMovesOf(game, wrong);
}

/** @implements {Session} */
export class OwnSession {
  /** @type {Hint | null} */
  #hint = null;
  #isThinking = false;
  /** @type {Grade | null} */
  #grade = null;
  /** Ends the analyst's work on a position that has been left. */
  #moment = new AbortController();
  #isFaceDown;
  #game;
  #device;

  /** @param {Device} device @param {OwnGame} game @param {AbortSignal} until */
  constructor(device, game, until) {
    const { start, isFaceDown } = dealIn(game.query);
    this.#device = device;
    this.#game = game;
    this.#isFaceDown = isFaceDown;
    this.address = game.query;
    this.#keep(game);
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
    const [hole, { query, best, made, last_action }] = [holeOf(this.#game), this.#game];
    const { position, status, begun, closed, moves } = hole;
    return {
      ...holeView(hole, !closed),
      ...{ id: query, kind: "own", rules: position.rules, decks: 1, scoring: "golf" },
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
      this.#keep(act(this.#game, action));
    } catch (reason) {
      if (!(reason instanceof GolfError && reason.code === "which_card")) throw reason;
      return this.#device.emit("whichCard");
    }
    this.#device.show();
  }

  catchUp() {
    return this.#device.profile.catchUp([]);
  }

  /** @param {OwnGame} game */
  #keep(game) {
    const { profile } = this.#device;
    const others = profile.info.own_games.filter(({ query }) => query !== game.query);
    this.#turnTo(game);
    void profile.note({ own_games: [game, ...others].slice(0, KEPT) });
  }

  /** Another tab may have it too. */
  #follow() {
    const game = keptGame(this.#device, this.address);
    if (!game || fingerprint(game) === fingerprint(this.#game)) return;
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
    before.abort(); // last, so that what both moments want goes on
  }

  /** Advice here is advice for a saved game of the same cards, as a review of it would be. */
  #markHelped() {
    const device = this.#device;
    const helped = gamesHelpedBy(device.saved, this.#game);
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
