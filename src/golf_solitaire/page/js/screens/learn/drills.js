// Drills: a position, a move, and only then the answer with its reasons.

/** @import {Task} from "../../club/coach/schedule.js" */
/** @import {Rules} from "../../game/rules.js" */
import { positionOf } from "../../club/coach/drills.js";
import { isRight, reasonsFor } from "../../club/coach/reasons.js";
import { answered, daysUntil, madeDrill, waiting } from "../../club/coach/schedule.js";
import { chance } from "../../device/chance.js";
import * as coach from "../../device/coach.js";
import { keepDrills, profile, settings, utcOffset } from "../../device/device.js";
import { Thinker } from "../../device/engine.js";
import { GolfError } from "../../game/errors.js";
import { DRAW, legalMoves } from "../../game/position.js";
import { RANKS, TAKES } from "../../game/rules.js";
import { Board } from "../../table/board.js";
import { Targets } from "../../table/targets.js";
import { button, h, repaint } from "../../ui/dom.js";
import { t } from "../../ui/language.js";
import { sayError, whyNotMove } from "../../ui/refusals.js";
import { labels, rankSign } from "../../ui/words.js";
import { aside } from "../parts.js";
import { openSheet } from "../sheet.js";
import { Answer } from "./answer.js";

/**
 * @typedef {object} Setting
 * @property {() => Task | Promise<Task>} task
 * @property {boolean} isKept Whether the answer counts as progress.
 * @property {() => HTMLElement} wayOn The button under the answer.
 * @property {() => void} [onAnswer]
 */

const DEPTH = 5;

/** One drill after another. @param {Rules} rules for those that are made up */
export function openDrills(rules) {
  const room = new DrillRoom();
  const next = () =>
    room.set({
      task: () =>
        waiting(profile.saved.drills, coach.mistakes(), Date.now(), utcOffset())[0] ??
        madeDrill(rules, chance, room.thinker.engine),
      isKept: true,
      wayOn: () => button("drills.next", next, "primary wide"),
    });
  void next();
}

/**
 * One decision of a reviewed game. `onAnswered` is called once the focus is back in the review.
 * @param {Task} task @param {boolean} isKept @param {() => void} onAnswered
 */
export function openDecision(task, isKept, onAnswered) {
  const room = new DrillRoom();
  const wayOn = () => button("drills.back", () => room.sheet.dialog.close(), "primary wide");
  const onAnswer = () => room.sheet.dialog.addEventListener("close", onAnswered);
  void room.set({ task: () => task, isKept, wayOn, onAnswer });
}

class DrillRoom {
  thinker = new Thinker();
  sheet = openSheet("drills.find", "drill");
  /** Takes the player's move, while one is wanted. @type {((move: string) => void) | null} */
  #take = null;

  constructor() {
    const { dialog } = this.sheet;
    dialog.addEventListener("close", () => this.thinker.stop());
    dialog.addEventListener("keydown", (event) => {
      const { key, code, target, repeat, ctrlKey, metaKey, altKey } = event;
      const isDraw = key === " " && !(target instanceof HTMLButtonElement);
      const move = isDraw ? DRAW : /^(?:Digit|Numpad)([1-9])$/.exec(code)?.[1];
      if (!move || !this.#take || !settings.shortcuts || ctrlKey || metaKey || altKey) return;
      event.preventDefault();
      if (!repeat) this.#take(move);
    });
  }

  /** @param {Setting} setting */
  async set(setting) {
    if (this.thinker.isBusy) this.thinker.stop();
    this.sheet.paint(h("p", { class: "aside loading" }, t("drills.making")));
    try {
      await this.#ask(await setting.task(), setting);
    } catch (error) {
      if (!(error instanceof GolfError)) throw error;
      if (error.code === "stopped") return;
      this.#take = null;
      const retry = button("sheet.retry", () => this.set(setting), "primary");
      this.sheet.paint(
        h("p", { role: "alert", class: "error" }, sayError(error)),
        h("div", { class: "actions" }, retry),
      );
    }
  }

  /** @param {Task} task @param {Setting} setting */
  async #ask(task, { isKept, wayOn, onAnswer }) {
    const position = positionOf(task.position);
    const { columns, waste, stock, rules } = position;
    const lie = { columns, pile: [waste], stock: stock.length, moves: "", depth: DEPTH };
    const playable = legalMoves(position)
      .filter((move) => move !== DRAW)
      .map(Number);
    const view = { columns, waste, stock: stock.length, playable, takes: TAKES[rules] };

    const board = new Board(h("div"));
    const targets = new Targets(board, (move) => this.#take?.(move));
    const status = h("div", { class: "drill-status", role: "status", tabindex: -1 });
    const [details, actions] = [h("div"), h("div", { class: "actions" })];
    this.sheet.paint(
      aside(labels(t(`drills.source.${task.source}`), t(`terms.rules.${rules}`))),
      h("div", { class: "felt" }, board.element, inStock(stock)),
      status,
      details,
      actions,
    );
    targets.show(view, true);
    board.reset(lie, { playable: settings.highlight_playable ? playable : [] });
    repaint(status, h("p", {}, t("drills.prompt")));
    this.sheet.dialog.querySelector(".sheet-body")?.scrollTo(0, 0);

    /** @type {Promise<string | null>} Null for giving up. */
    const choosing = new Promise((choose) => {
      const give = (/** @type {string | null} */ move) => {
        this.#take = null;
        status.focus({ preventScroll: true });
        repaint(status, h("p", {}, t("hint.thinking")));
        repaint(actions);
        targets.show(view, false);
        board.show(lie, { hinted: move ?? undefined });
        choose(move);
      };
      this.#take = (move) => {
        const refusal = whyNotMove(view, move);
        if (refusal) repaint(status, h("p", {}, refusal));
        else give(move);
      };
      repaint(
        actions,
        button("drills.reveal", () => give(null), "wide"),
      );
    });

    // The engine thinks while the player does.
    const odds = await this.thinker.engine.odds(position);
    const answer = new Answer(position, odds);
    const explaining = async () => {
      for (const move of answer.moves)
        answer.explain(move, await reasonsFor(position, move, this.thinker.engine));
    };
    const answering = async () => {
      const move = await choosing;
      const comeback = isKept && record(task.position, move !== null && isRight(odds, move));
      board.show(lie, { hinted: move ?? undefined, better: odds.best });
      repaint(status, answer.verdict(move), comeback && aside(comeback));
      repaint(details, answer.choices(move, task.move));
      repaint(actions, wayOn());
      status.scrollIntoView({ block: "nearest" });
      onAnswer?.();
    };
    await Promise.all([explaining(), answering()]);
  }
}

/** What the caddie knows of the stock, and so the player should. @param {string[]} stock */
function inStock(stock) {
  const ranks = RANKS.flatMap((rank) => stock.filter((card) => card[0] === rank).map(rankSign));
  return ranks.length > 0 && h("p", {}, t("drills.stock", { ranks: ranks.join(" ") }));
}

/** Keep an answer, and say when the drill comes back. @param {string} position @param {boolean} right */
function record(position, right) {
  const drill = answered(profile.saved.drills, position, right, Date.now(), utcOffset());
  keepDrills([drill]);
  const count = daysUntil(drill, Date.now(), utcOffset());
  if (count === Infinity) return t("drills.done");
  return count === 1 ? t("drills.tomorrow") : t("drills.comesBack", { count });
}
