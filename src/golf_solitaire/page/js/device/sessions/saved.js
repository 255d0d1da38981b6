// One of the device's saved games, on the table, with the hint that is showing.

import { advise } from "../../club/coach/advice.js";
/** @import {Game as Stored} from "../../club/play/game.js" */
/** @import {Device} from "../device.js" */
/** @import {Game, Session} from "./session.js" */
import { adviceOn, reviewOf, weighRuns } from "../../club/coach/analysis.js";
import * as commands from "../../club/commands.js";
import { familyOf, holeOf, startOf, versionOf } from "../../club/play/game.js";
import { onlyMove } from "../../club/play/hints.js";
import { Hole } from "../../club/play/hole.js";
import { actionsOf } from "../../club/play/log.js";
import { gameView } from "../../club/views.js";
import { GolfError, ignoreRefusal } from "../../game/errors.js";
import { isMove } from "../../game/position.js";
import { BACKGROUND, SHOWN, WAITING } from "../analyst/analyst.js";
import { gradeGames } from "../grading.js";

/** @implements {Session} */
export class SavedSession {
  /** @type {Game["hint"]} */
  #hint = null;
  #isThinking = false;
  /** The position and the adviser that the analyst is working for, and a way to cancel that work. */
  #moment = { key: "", ended: new AbortController() };
  #stored;
  #device;

  /** @param {Device} device @param {Stored} game @param {AbortSignal} until */
  constructor(device, game, until) {
    this.#device = device;
    this.#stored = device.saved.games.get(game.id) ?? game;
    this.address = game.id;
    device.profile.on("change", () => this.#follow(), until);
    device.on("settings", () => this.#refresh(), until);
    until.addEventListener("abort", () => this.#moment.ended.abort());
    gradeGames(device.profile, [game], device.analyst.engine(SHOWN, until)).catch(ignoreRefusal);
    this.#enterMoment();
  }

  /** @returns {Game} */
  view() {
    return {
      ...gameView(this.#device.saved, this.#stored, this.#device.now()),
      offers: ["undo", "hint", "review"],
      hint: this.#hint,
      restarted: movesRestarted(this.#stored),
      waits: this.#isThinking ? "hint" : null,
    };
  }

  hole() {
    return holeOf(this.#stored);
  }

  /** @param {string} action */
  act(action) {
    if (action !== "hint") return void this.#device.keep(this.#outcomeOf(action));
    const forced = onlyMove(holeOf(this.#stored));
    if (forced) this.#hint = forced;
    else if (!this.#hint && !this.#isThinking) {
      this.#outcomeOf("hint"); // This throws if no hint is allowed, and stores nothing.
      void this.#think();
    }
    this.#device.show();
  }

  /** Read the game from storage, since a sleeping tab may have missed another tab's moves. */
  catchUp() {
    return this.#device.profile.catchUp([familyOf(this.#stored)]);
  }

  /** @param {string} action */
  #outcomeOf(action) {
    const [device, game] = [this.#device, this.#stored];
    return commands.act(device.saved, game.id, action, versionOf(game), device.now());
  }

  #follow() {
    const [before, game] = [this.#stored, this.#device.saved.games.get(this.address)];
    if (game === before) return;
    if (game) {
      this.#stored = game;
      this.#refresh();
    } else this.#device.unseat();
    if (!game || !movesIn(game).startsWith(movesIn(before))) this.#device.emit("notice", "parted");
  }

  #refresh() {
    this.#enterMoment();
    this.#device.show();
  }

  /** Start computing the hint and the review that the player may ask for next, without showing them. */
  #enterMoment() {
    const { analyst, settings } = this.#device;
    const [start, hole] = [startOf(this.#stored), holeOf(this.#stored)];
    const key = `${hole.moves} ${hole.status} ${settings.adviser}`;
    if (key === this.#moment.key) return;
    const before = this.#moment;
    this.#moment = { key, ended: new AbortController() };
    [this.#hint, this.#isThinking] = [null, false];

    const engine = (/** @type {number} */ urgency) =>
      analyst.engine(urgency, this.#moment.ended.signal);
    const isPlaying = hole.status === "playing";
    if (isPlaying) weighRuns(start, hole.moves, engine(BACKGROUND)).catch(ignoreRefusal);
    else if (hole.begun) reviewOf(start, hole.moves, engine(SHOWN)).catch(ignoreRefusal);
    if (isPlaying && settings.adviser === "caddie" && hole.canAffordHint && !onlyMove(hole))
      adviceOn(hole.position, "score", engine(SHOWN)).catch(ignoreRefusal);
    // A hint that is already in the log is shown again after a reload.
    if (this.#isHintPaid()) void this.#think();
    before.ended.abort(); // This comes last, so that work which both positions need is not cancelled.
  }

  #isHintPaid() {
    return actionsOf(this.#stored.log).at(-1) === "hint";
  }

  async #think() {
    const [device, { signal }] = [this.#device, this.#moment.ended];
    const [engine, hole] = [device.analyst.engine(WAITING, signal), this.hole()];
    this.#isThinking = true;
    try {
      await advise(hole, device.settings.adviser, this.#stored.lines, engine, (hint, lines) =>
        this.#give(hint, lines),
      );
    } catch (reason) {
      if (!(reason instanceof GolfError)) throw reason;
      if (signal.aborted || this.#hint) return;
      this.#isThinking = false;
      device.show();
      device.emit("refused", { action: "hint", reason });
    }
  }

  /** Show a hint and only now log it, so that one which never arrives costs nothing. @param {Game["hint"]} hint */
  #give(hint, lines = this.#stored.lines) {
    const [paid] = this.#isHintPaid() ? [this.#stored] : this.#outcomeOf("hint");
    const game = lines === paid.lines ? paid : { ...paid, lines };
    [this.#hint, this.#isThinking] = [hint, false];
    if (game === this.#stored) this.#device.show();
    else this.#device.keep(commands.played(game));
  }
}

/** @param {Stored} game */
const movesIn = (game) => actionsOf(game.log).filter(isMove).join("");

/** How many moves the last action took back, if it was a restart. Redo may hold more than those. @param {Stored} game */
function movesRestarted(game) {
  const actions = actionsOf(game.log);
  const last = actions.findLastIndex((action) => action !== "hint" && action !== "review");
  if (actions[last] !== "restart") return 0;
  return new Hole(startOf(game), actions.slice(0, last)).moves.length;
}
