// A league's hole, whose stock only the server knows.
//
// A card that fits is played at once and sent in the background. A draw, and a move that ends the
// hole, wait for the server. Each action carries the game's version, so a retry never draws twice.

/** @import {Game as Stored} from "../../club/play/game.js" */
/** @import {Device} from "../device.js" */
/** @import {Game, Session} from "./session.js" */
import { act, summaryOf, versionOf } from "../../club/play/game.js";
import { actionsOf } from "../../club/play/log.js";
import { gameView } from "../../club/views.js";
import { DECK } from "../../facts.js";
import { GolfError, require } from "../../game/errors.js";
import { DRAW, isMove, split } from "../../game/position.js";
import { inSight } from "./session.js";

/**
 * @typedef {Pick<Game, "id" | "rules" | "status" | "columns" | "pile" | "moves">} Answer
 * @typedef {{id: string, name: string}} League
 * @typedef {{league: League, known: Stored, unsent: string[]}} Hole `known` is the server's last answer.
 */

const [SLOW_MS, RETRY_MS] = [1000, 3000];

/** The hole that the server has answered with. @param {Device} device @param {League} league @param {Answer} answer @returns {Hole} */
export const sealedHole = (device, { id, name }, answer) =>
  unsentOf(device, `${id}/${answer.id}`) ?? {
    league: { id, name },
    known: standIn(answer),
    unsent: [],
  };

/** The hole that a tab had before it was reloaded. @param {Device} device @param {string} address */
export async function sealedHoleAt(device, address) {
  const waiting = unsentOf(device, address);
  if (waiting) return waiting;
  const [league, game] = address.split("/");
  const about = await device.server.request("GET", `leagues/${league}`);
  return sealedHole(device, about, await device.server.request("GET", `games/${game}`));
}

/** Send the moves that an earlier visit left unsent, in holes that are not on the table. @param {Device} device */
export function sendLeftMoves(device) {
  for (const [address, hole] of Object.entries(device.profile.info.unsent_holes))
    if (address !== device.session?.address) new SealedSession(device, hole, AbortSignal.abort());
}

/** @param {Device} device @param {string} address @returns {Hole | undefined} */
const unsentOf = (device, address) => device.profile.info.unsent_holes[address];

/** @implements {Session} */
export class SealedSession {
  #isSending = false;
  /** @type {"slow" | "paused" | null} */
  #trouble = null;
  #timer = 0;
  #hole;
  #device;
  #until;

  /** @param {Device} device @param {Hole} hole @param {AbortSignal} until */
  constructor(device, hole, until) {
    this.#device = device;
    this.#hole = hole;
    this.#until = until;
    this.address = `${hole.league.id}/${hole.known.id}`;
    void this.#send();
  }

  /** @returns {Game} */
  view() {
    const { game, waits } = this.#ahead();
    const view = gameView(this.#device.saved, game, this.#device.now());
    return {
      ...inSight(view),
      is_open: view.status === "playing",
      offers: [],
      hint: null,
      waits: this.#trouble ?? (waits ? "draw" : null),
      league: this.#hole.league,
    };
  }

  /** @param {string} action */
  act(action) {
    require(isMove(action) || action === "resign", "one_try");
    const { game, waits } = this.#ahead();
    // A tap that was meant for the cards before a draw must not be played on those after it.
    if (waits || this.#trouble === "paused") return;
    act(game, action, 0);
    this.#change({ unsent: [...this.#hole.unsent, action] });
    void this.#send();
  }

  /** Retry unsent moves, or fetch moves made on another device. */
  async catchUp() {
    const before = this.#hole;
    if (before.unsent.length) return this.#send();
    try {
      const answer = await this.#device.server.request("GET", `games/${before.known.id}`);
      if (this.#hole === before) this.#change({ known: standIn(answer) });
    } catch (error) {
      this.#fail(error);
    }
  }

  /** Update the hole, and store its unsent moves so that they survive a reload. @param {Partial<Hole>} changes */
  #change(changes) {
    const { profile } = this.#device;
    this.#hole = { ...this.#hole, ...changes };
    const { [this.address]: before, ...holes } = profile.info.unsent_holes;
    if (this.#hole.unsent.length) holes[this.address] = this.#hole;
    if (before || this.#hole.unsent.length) void profile.note({ unsent_holes: holes });
    this.#show();
  }

  #show() {
    if (!this.#until.aborted) this.#device.show();
  }

  /** The game after the unsent actions that need no server, and whether a later one does need it. */
  #ahead() {
    let game = this.#hole.known;
    for (const action of this.#hole.unsent) {
      const next = act(game, action, 0);
      if (action === DRAW || summaryOf(next).status !== "playing") return { game, waits: true };
      game = next;
    }
    return { game, waits: false };
  }

  #send() {
    return this.#device.sending.track(this.#sendAll());
  }

  async #sendAll() {
    if (this.#isSending) return;
    this.#isSending = true;
    clearTimeout(this.#timer);
    try {
      while (this.#hole.unsent.length) await this.#sendNext();
    } catch (error) {
      this.#fail(error);
    } finally {
      this.#isSending = false;
    }
  }

  /** Give up on a hole that no longer exists. Otherwise retry, even if it has left the table. @param {unknown} error */
  #fail(error) {
    if (!(error instanceof GolfError)) throw error;
    if (error.code === "no_game" || error.code === "no_league") {
      this.#change({ unsent: [] });
      if (this.#until.aborted) return;
      this.#device.unseat();
      this.#device.emit("notice", "no_league");
    } else if (this.#hole.unsent.length) {
      this.#trouble = "paused";
      this.#timer = setTimeout(() => this.#send(), RETRY_MS);
      this.#show();
    }
  }

  async #sendNext() {
    const [{ request }, { known, unsent }] = [this.#device.server, this.#hole];
    const [path, action] = [`games/${known.id}`, unsent[0]];
    const slow = setTimeout(() => {
      this.#trouble ??= "slow";
      this.#show();
    }, SLOW_MS);
    const answer = await request("POST", `${path}/actions`, { action, version: versionOf(known) })
      .catch((error) => {
        if (!["stale", "day_closed", "game_over"].includes(error.code)) throw error;
        return request("GET", path);
      })
      .finally(() => clearTimeout(slow));

    // After a reload, the server may have had several of them already.
    const [now, meant] = [standIn(answer), [...actionsOf(known.log), ...this.#hole.unsent]];
    const taken = actionsOf(now.log);
    const agrees = taken.length > versionOf(known) && taken.every((one, at) => one === meant[at]);
    this.#trouble = null;
    this.#change({ known: now, unsent: agrees ? meant.slice(taken.length) : [] });
    if (!agrees && !this.#until.aborted)
      this.#device.emit("notice", answer.status === "resigned" ? "hole_ended" : "hole_elsewhere");
  }
}

/** Rebuild a game from the server's view of the hole. Its unseen cards are in an arbitrary order. @param {Answer} answer @returns {Stored} */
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
