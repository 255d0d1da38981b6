// A league's hole, whose stock only the server knows.
//
// A card that fits is played at once and sent behind. A draw, and a move that ends the hole, wait
// for the server. Each action names its version, so sending it again burns no card.

/** @import {Game as Stored} from "../club/play/game.js" */
/** @import {Game} from "./session.js" */
import { act, summaryOf, versionOf } from "../club/play/game.js";
import { actionsOf } from "../club/play/log.js";
import { gameView } from "../club/views.js";
import { GolfError, require } from "../game/errors.js";
import { DRAW, isMove, split } from "../game/position.js";
import { DECK } from "../game/rules.js";
import { profile } from "./device.js";
import { request } from "./server.js";
import * as session from "./session.js";

/**
 * @typedef {Pick<Game, "id" | "rules" | "status" | "columns" | "pile" | "moves">} Answer
 * @typedef {{id: string, name: string}} League
 */

const [SLOW_MS, RETRY_MS] = [1000, 3000];

export class SealedHole {
  /** As the server last said. */
  #known;
  /** @type {string[]} Taken here, and not yet known to the server. */
  #unsent = [];
  #isSending = false;
  #isSlow = false;
  #isPaused = false;
  #timer = 0;
  #league;

  /** @param {League} league @param {Answer} answer */
  constructor({ id, name }, answer) {
    this.#league = { id, name };
    this.#known = standIn(answer);
    this.address = `${id}/${answer.id}`;
  }

  /** The hole that a tab had before it was reloaded. @param {string} address */
  static async at(address) {
    const [league, game] = address.split("/");
    const reading = [request("GET", `leagues/${league}`), request("GET", `games/${game}`)];
    const [about, answer] = await Promise.all(reading);
    return new SealedHole(about, answer);
  }

  /** @returns {Game} */
  view() {
    const { game, waits } = this.#ahead();
    const view = gameView(profile.saved, game, Date.now());
    return {
      ...view,
      ...{ best_possible: null, hints_left: 0, can_afford_hint: false, hint: null },
      is_open: view.status === "playing",
      thinking: waits && !this.#isPaused,
      sealed: { league: this.#league, isSlow: this.#isSlow, isPaused: this.#isPaused },
    };
  }

  /** @param {string} action */
  act(action) {
    const { game, waits } = this.#ahead();
    // A tap that was meant for the cards before a draw must not be played on those after it.
    if (waits || this.#isPaused) return;
    require(isMove(action) || action === "resign", "one_try");
    act(game, action, 0);
    this.#unsent.push(action);
    void this.#send();
    session.show();
  }

  /** Go on after a pause, or hear of moves made on another device. */
  async catchUp() {
    if (this.#unsent.length) return this.#send();
    const before = this.#known;
    const answer = await request("GET", `games/${before.id}`).catch(() => null);
    if (!answer || this.#unsent.length || this.#known !== before) return;
    this.#known = standIn(answer);
    session.show();
  }

  /** The game with those unsent actions whose outcome is certain, and whether another waits. */
  #ahead() {
    let game = this.#known;
    for (const action of this.#unsent) {
      const next = act(game, action, 0);
      if (action === DRAW || summaryOf(next).status !== "playing") return { game, waits: true };
      game = next;
    }
    return { game, waits: false };
  }

  async #send() {
    if (this.#isSending) return;
    this.#isSending = true;
    clearTimeout(this.#timer);
    try {
      while (this.#unsent.length) await this.#sendNext();
    } catch (error) {
      if (!(error instanceof GolfError)) throw error;
      if (!session.isSeated(this)) return;
      if (error.code === "no_game") return session.unseat(new GolfError("no_league"));
      this.#isPaused = true;
      this.#timer = setTimeout(() => this.#send(), RETRY_MS);
      session.show();
    } finally {
      this.#isSending = false;
    }
  }

  async #sendNext() {
    const path = `games/${this.#known.id}`;
    const [action, version] = [this.#unsent[0], versionOf(this.#known)];
    const expected = [...actionsOf(this.#known.log), action].join();
    const slow = setTimeout(() => {
      this.#isSlow = true;
      session.show();
    }, SLOW_MS);
    const answer = await request("POST", `${path}/actions`, { action, version })
      .catch((error) => {
        if (!["stale", "day_closed", "game_over"].includes(error.code)) throw error;
        return request("GET", path);
      })
      .finally(() => clearTimeout(slow));
    this.#known = standIn(answer);
    this.#isSlow = this.#isPaused = false;
    const wasTaken = actionsOf(this.#known.log).join() === expected;
    this.#unsent = wasTaken ? this.#unsent.slice(1) : [];
    session.show();
    if (!wasTaken && session.isSeated(this)) session.events.overtaken(answer.status === "resigned");
  }
}

/** A game that looks just like the hole, with the cards still unseen in an order of no meaning. @param {Answer} answer @returns {Stored} */
function standIn({ id, rules, status, columns, pile, moves }) {
  const [dealt, made] = [columns.map((column) => [...column]), split(moves)];
  for (const [index, move] of [...made.entries()].reverse())
    if (move !== DRAW) dealt[Number(move) - 1].push(pile[index + 1]);
  const rows = dealt[0].flatMap((_, row) => dealt.map((column) => column[row]));
  const drawn = pile.filter((_, index) => !index || made[index - 1] === DRAW);
  const actions = status === "resigned" ? [...made, "resign"] : made;
  return {
    ...{ id, kind: "league", deal: null, rules, decks: 1, scoring: "golf", started_at: 0, best: 0 },
    cards: [...new Set([...rows, ...drawn, ...DECK])].join(" "),
    log: actions.map((action) => `${action}@0`).join(" "),
  };
}
