// Drills: a position, a move, and only then the answer with its reasons.

import { oddsOf } from "../../club/coach/analysis.js";
import { positionOf } from "../../club/coach/drills.js";
import { caddieRun, isRight, reasonsOf } from "../../club/coach/reasons.js";
import { playsOf } from "../../club/coach/runs.js";
import { answered, daysUntil, madeDrill, waiting } from "../../club/coach/schedule.js";
/** @import {App} from "../../app/app.js" */
/** @import {Task} from "../../club/coach/schedule.js" */
/** @import {Engine} from "../../device/analyst/analyst.js" */
/** @import {Coach} from "../../device/coach.js" */
/** @import {Rules} from "../../facts.js" */
/** @import {T} from "../../ui/language.js" */
import { WAITING } from "../../device/analyst/analyst.js";
import { RANKS, TAKES } from "../../facts.js";
import { DRAW } from "../../game/position.js";
import { Board } from "../../ui/cards/board.js";
import { Targets } from "../../ui/cards/targets.js";
import { button, h, repaint } from "../../ui/dom.js";
import { labels, rankSign } from "../../ui/names.js";
import { aside } from "../../ui/parts.js";
import { whyNotMove } from "../../ui/refusals.js";
import { Answer } from "./answer.js";

/**
 * @typedef {object} Setting
 * @property {(engine: Engine) => Task | Promise<Task>} task
 * @property {boolean} isKept Whether the answer counts as progress.
 * @property {() => HTMLElement} wayOn The button under the answer.
 * @property {(isRight: boolean) => void} [onAnswer]
 * @property {string} [label]
 */

/** One drill after another. @param {App} app @param {Rules} rules for those that are made up @param {Coach} coach */
export function openDrills(app, rules, coach) {
  const room = new DrillRoom(app);
  const next = () =>
    room.set({
      task: (engine) =>
        waiting(app.saved.drills, coach.mistakes(), app.now(), app.utcOffset())[0] ??
        madeDrill(rules, app.chance, engine),
      isKept: true,
      wayOn: () => button(app.t, "drills.next", next, "primary wide"),
    });
  void next();
}

/**
 * One decision of a reviewed game. `onAnswered` is called once the focus is back in the review.
 * @param {App} app @param {Task} task @param {boolean} isKept @param {() => void} onAnswered
 */
export function openDecision(app, task, isKept, onAnswered) {
  const room = new DrillRoom(app);
  const wayOn = () => button(app.t, "drills.back", () => room.sheet.dialog.close(), "primary wide");
  const onAnswer = () => room.sheet.dialog.addEventListener("close", onAnswered);
  void room.set({ task: () => task, isKept, wayOn, onAnswer });
}

export class DrillRoom {
  /** Takes the player's move, while one is wanted. @type {((move: string) => void) | null} */
  #take = null;
  #ended = new AbortController();
  #app;
  #t;

  /** @param {App} app @param {string} title a key */
  constructor(app, title = "drills.find") {
    this.#app = app;
    this.#t = app.t;
    this.sheet = this.#app.sheets.open(title, "drill");
    const { dialog } = this.sheet;
    dialog.addEventListener("close", () => this.#ended.abort());
    dialog.addEventListener("keydown", (event) => {
      const { key, code, target, repeat, ctrlKey, metaKey, altKey } = event;
      const isDraw = key === " " && !(target instanceof HTMLButtonElement);
      const move = isDraw ? DRAW : /^(?:Digit|Numpad)([1-9])$/.exec(code)?.[1];
      if (!move || !this.#take || !this.#app.settings.shortcuts || ctrlKey || metaKey || altKey)
        return;
      event.preventDefault();
      if (!repeat) this.#take(move);
    });
  }

  /** @param {Setting} setting */
  set(setting) {
    this.#ended.abort();
    [this.#ended, this.#take] = [new AbortController(), null];
    const engine = this.#app.analyst.engine(WAITING, this.#ended.signal);
    const ask = async () => this.#ask(await setting.task(engine), setting, engine);
    return this.#app.sheets.fill(this.sheet, ask, "drills.making");
  }

  /** @param {Task} task @param {Setting} setting @param {Engine} engine */
  async #ask(task, { isKept, wayOn, onAnswer, label }, engine) {
    const position = positionOf(task.position);
    const { columns, waste, stock, rules } = position;
    const lie = { columns, pile: [waste], stock: stock.length, moves: "" };
    const playable = playsOf(position).map(Number);
    const view = { columns, waste, stock: stock.length, playable, takes: TAKES[rules] };

    const board = new Board(this.#app, h("div"));
    const targets = new Targets(this.#t, board, (move) => this.#take?.(move));
    const status = h("div", { class: "drill-status", role: "status", tabindex: -1 });
    const [details, actions] = [h("div"), h("div", { class: "actions" })];
    this.sheet.paint(
      aside(
        labels(label, this.#t(`drills.source.${task.source}`), this.#t(`terms.rules.${rules}`)),
      ),
      h("div", { class: "felt" }, board.element, inStock(this.#t, stock)),
      status,
      details,
      actions,
    );
    targets.show(view, true);
    board.reset(lie, { playable: this.#app.settings.highlight_playable ? playable : [] });
    repaint(status, h("p", {}, this.#t("drills.prompt")));
    this.sheet.dialog.querySelector(".sheet-body")?.scrollTo(0, 0);

    /** @type {Promise<string | null>} Null for giving up. */
    const choosing = new Promise((choose) => {
      const give = (/** @type {string | null} */ move) => {
        this.#take = null;
        status.focus({ preventScroll: true });
        repaint(status, h("p", {}, this.#t("hint.thinking")));
        repaint(actions);
        targets.show(view, false);
        board.show(lie);
        choose(move);
      };
      this.#take = (move) => {
        const refusal = whyNotMove(this.#t, view, move);
        if (refusal) repaint(status, h("p", {}, refusal));
        else give(move);
      };
      repaint(
        actions,
        button(this.#t, "drills.reveal", () => give(null), "wide"),
      );
    });

    // The engine thinks while the player does.
    const odds = await oddsOf(position, engine);
    const answer = new Answer(this.#t, position, odds);
    const explaining = async () => {
      for (const move of answer.moves)
        answer.explain(move, reasonsOf(position, await caddieRun(position, move, engine)));
    };
    const answering = async () => {
      const move = await choosing;
      const right = move !== null && isRight(odds, move);
      const comeback = isKept && record(this.#app, task.position, right);
      board.show(lie, right ? { hinted: move } : { wrong: move ?? undefined, better: odds.best });
      repaint(status, answer.verdict(move), comeback && aside(comeback));
      repaint(details, answer.choices(move, task.move));
      repaint(actions, wayOn());
      status.scrollIntoView({ block: "nearest" });
      onAnswer?.(right);
    };
    await Promise.all([explaining(), answering()]);
  }
}

/** What the caddie knows of the stock, and so the player should. @param {T} t @param {string[]} stock */
function inStock(t, stock) {
  const ranks = RANKS.flatMap((rank) => stock.filter((card) => card[0] === rank).map(rankSign));
  return ranks.length > 0 && h("p", {}, t("drills.stock", { ranks: ranks.join(" ") }));
}

/** Keep an answer, and say when the drill comes back. @param {App} app @param {string} position @param {boolean} right */
function record(app, position, right) {
  const { t } = app;
  const drill = answered(app.saved.drills, position, right, app.now(), app.utcOffset());
  app.keepDrills([drill]);
  const count = daysUntil(drill, app.now(), app.utcOffset());
  if (count === Infinity) return t("drills.done");
  return count === 1 ? t("drills.tomorrow") : t("drills.comesBack", { count });
}
