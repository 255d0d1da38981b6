// Steps through a reviewed game, or the solver's best line, on a board of its own.

/** @import {App} from "../../app/app.js" */
/** @import {Findings, Step} from "../../club/coach/findings.js" */
/** @import {GameView} from "../../club/views.js" */
/** @import {Position} from "../../game/position.js" */
/** @import {Lie} from "../../ui/cards/board.js" */
import { along, split } from "../../game/position.js";
import { Board, prefersStillness } from "../../ui/cards/board.js";
import { lineChart } from "../../ui/charts.js";
import { button, h, iconButton, repaint } from "../../ui/dom.js";
import { sentences } from "../../ui/language.js";
import { golfScore, sayMove, strokes } from "../../ui/names.js";
import { sayCost, sayLuck } from "../../ui/plain-words.js";

/** @typedef {Findings & {game: Pick<GameView, "moves" | "status"> & Partial<Pick<GameView, "scoring">>, start: Position}} Review */

/**
 * Keeps a step's better move back until the player has looked for it, where there is a choice.
 * @typedef {Record<"isChoice" | "isTried", (index: number) => boolean> & {open: (index: number) => void}} Quiz
 */

const WATCH_STEP_MS = 650;

/** The cards before each of `moves`, and after the last. @param {Position} start @param {string[]} moves @returns {Lie[]} */
export function liesAlong(start, moves) {
  const made = moves.filter((move) => move !== "resign");
  const lies = along(start, made).map(({ columns, stock }, count, positions) => ({
    columns,
    pile: positions.slice(0, count + 1).map(({ waste }) => waste),
    stock: stock.length,
    moves: made.slice(0, count).join(" "),
  }));
  return made.length < moves.length ? [...lies, lies[made.length]] : lies;
}

export class Replay {
  #title = h("div", { class: "replay-title" });
  #chart = h("div");
  #slider = h("input", { type: "range", min: 0 });
  #board;
  #caption = h("p", { class: "caption", "aria-live": "polite" });
  /** @type {Review | null} */
  #review = null;
  /** @type {string[]} */
  #moves = [];
  /** @type {Step[]} Empty along the best line, which has no odds. */
  #steps = [];
  /** @type {Lie[]} */
  #lies = [];
  #moveCursor = (/** @type {number} */ _index) => {};
  #index = 0;
  #hasFigures = true;
  #timer = 0;
  #offer = h("div");
  #whose;
  #quiz;
  #app;
  #t;

  /** @param {App} app @param {string} whose the key of its title, where there is no chart @param {Quiz} [quiz] */
  constructor(app, whose, quiz) {
    this.#app = app;
    this.#t = app.t;
    this.#whose = whose;
    this.#quiz = quiz;
    this.#board = new Board(this.#app, h("div"));
    this.#slider.ariaLabel = this.#t("replay.slider");
    /** @param {string} name @param {string} key @param {() => number} target */
    const jump = (name, key, target) => iconButton(this.#t, name, key, () => this.#seek(target()));
    this.#slider.oninput = () => this.#seek(this.#slider.valueAsNumber);
    this.element = h(
      "div",
      { class: "replay" },
      this.#title,
      h("div", { class: "scrubber" }, this.#chart, this.#slider),
      h("div", { class: "felt" }, this.#board.element),
      h(
        "div",
        { class: "stepper" },
        jump("back", "replay.previous", () => this.#index - 1),
        this.#caption,
        jump("forward", "replay.next", () => this.#index + 1),
      ),
    );
  }

  /** @param {Review} review @param {number} [index] of the move to show */
  load(review, index = this.#index) {
    this.#review = review;
    this.#showGame(index);
  }

  /** Whether captions have decimals, or ordinary words. @param {boolean} hasFigures */
  showFigures(hasFigures) {
    this.#hasFigures = hasFigures;
    if (this.#review) this.#show(this.#index);
  }

  /** Bring one of the player's moves into view. @param {number} index */
  reveal(index) {
    this.#showGame(index);
    this.#scrollIntoView();
  }

  watchBestLine() {
    if (!this.#review) return;
    const back = button(this.#t, "replay.back", () => this.#showGame(0), "small");
    repaint(this.#title, h("h3", {}, this.#t("replay.bestLine")), back);
    this.#follow(this.#review, this.#review.best_line, [], 0);
    this.#scrollIntoView();
    this.play();
  }

  play() {
    if (prefersStillness()) return;
    this.#timer = setInterval(() => {
      if (this.#index < this.#moves.length) this.#show(this.#index + 1);
      else this.stop();
    }, WATCH_STEP_MS);
  }

  stop() {
    clearInterval(this.#timer);
  }

  /** @param {number} index */
  #showGame(index) {
    if (!this.#review) return;
    const { steps, game } = this.#review;
    repaint(
      this.#title,
      h("h3", {}, this.#t(steps.length ? "replay.chart" : this.#whose)),
      this.#offer,
    );
    const moves = steps.length ? steps.map(({ move }) => move) : split(game.moves);
    this.#follow(this.#review, moves, steps, index);
  }

  /** @param {Review} review @param {string[]} moves @param {Step[]} steps @param {number} index */
  #follow(review, moves, steps, index) {
    [this.#moves, this.#steps, this.#lies] = [moves, steps, liesAlong(review.start, moves)];
    const costly = steps.flatMap(({ cost }, index) => (cost > 0 ? [index] : []));
    const values = [...steps.map(({ before }) => before), review.outlook ?? review.score];
    const chart = steps.length ? lineChart(this.#t, values, costly) : null;
    this.#moveCursor = chart?.moveCursor ?? (() => {});
    repaint(this.#chart, chart?.element);
    this.#slider.max = String(moves.length);
    this.#board.reset(this.#lies[Math.min(index, moves.length)]);
    this.#seek(index);
  }

  /** @param {number} index */
  #seek(index) {
    this.stop();
    this.#show(Math.max(0, Math.min(index, this.#moves.length)));
  }

  /** @param {number} index */
  #show(index) {
    this.#index = index;
    const step = this.#steps[index];
    const isCostly = step?.cost > 0;
    const better = isCostly && this.#quiz?.isTried(index) ? step.best : undefined;
    const offer = button(this.#t, "drills.find", () => this.#quiz?.open(index), "small primary");
    repaint(this.#offer, isCostly && this.#quiz?.isChoice(index) && offer);
    this.#board.show(this.#lies[index], { hinted: this.#moves[index], better });
    this.#slider.value = String(index);
    this.#moveCursor(index);
    const [headline, ...details] = this.#describe(index, better);
    this.#slider.ariaValueText = headline;
    repaint(this.#caption, h("b", {}, headline), " ", h("span", {}, sentences(...details)));
  }

  /** @param {number} index @param {string} [better] @returns {string[]} */
  #describe(index, better) {
    const { columns, stock } = this.#lies[index];
    const [move, step] = [this.#moves[index], this.#steps[index]];
    const isInPlay =
      this.#review?.game.status === "playing" && this.#moves !== this.#review.best_line;
    if (!move && isInPlay) return [this.#t("replay.here")];
    const scoring = this.#review?.game.scoring ?? "golf";
    const final = golfScore(this.#t, scoring, columns.flat().length || -stock);
    if (!move) return [this.#t("replay.final", { score: final })];
    const drawn = move === "d" && this.#lies[index + 1].pile.at(-1);
    const made = drawn
      ? this.#t("replay.draw", { card: drawn })
      : sayMove(this.#t, "make", columns, move);
    const headline = `${index + 1}. ${made}`;
    if (!step) return [headline];
    if (!this.#hasFigures)
      return [
        headline,
        step.cost > 0 ? sayCost(this.#t, step) : "",
        better ? sayMove(this.#t, "better", columns, better) : "",
        drawn ? sayLuck(this.#t, step.luck) : "",
      ];
    const precision = step.exact ? "exact" : "about";
    const verdict =
      step.cost > 0
        ? [
            this.#t(`replay.cost.${precision}`, strokes(step.cost)),
            step.paidOff ? this.#t("plain.paidOff") : "",
            better ? sayMove(this.#t, "better", columns, better) : "",
          ]
        : [
            this.#t(`replay.expected.${precision}`, {
              score: golfScore(this.#t, scoring, step.before, 1),
            }),
          ];
    const luck = Math.abs(step.luck);
    const fortune =
      luck < 0.05 ? "replay.average" : `replay.${step.luck < 0 ? "lucky" : "unlucky"}.${precision}`;
    return [headline, ...verdict, drawn ? this.#t(fortune, strokes(luck)) : ""];
  }

  #scrollIntoView() {
    this.element.scrollIntoView({
      block: "nearest",
      behavior: prefersStillness() ? "auto" : "smooth",
    });
    this.#slider.focus({ preventScroll: true });
  }
}
