// Draws cards. Each card is one element, placed by transform, so every move and every undo
// animates by a CSS transition with no code of its own.

/** @import {App} from "../../app/app.js" */
import { Events } from "../../device/events.js";
import { LAYOUTS } from "../../facts.js";
/** @import {Layout, Point} from "./layout.js" */
import { split } from "../../game/position.js";
import { runs } from "../../game/scoring.js";
import { h, setText } from "../dom.js";
import { face } from "./face.js";
import { CARD_HEIGHT, layOut } from "./layout.js";

/** Where the cards lie. @typedef {{columns: string[][], pile: string[], stock: number, moves: string}} Lie */
/** @typedef {{hinted?: string, better?: string, wrong?: string, playable?: number[], run?: string[]}} Marks */

export const CELEBRATION_MS = 1700;

/** The lengths at which a run is counted, then gilded, then on fire. */
const HEATS = [3, 5, 8];

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** @typedef {{layout: Layout}} BoardEvents */

/** @extends {Events<BoardEvents>} */
export class Board extends Events {
  /** @type {Map<string, HTMLElement>} By where the card was dealt, which never changes. */
  #cards = new Map();
  #layer = h("div", { class: "cards", "aria-hidden": "true" });
  /** How many cards the stock has. */
  count = h("span", { class: "count" });
  #run = h("span", { class: "run" });
  #sparks = h("i", { class: "sparks" });
  /** @type {Lie | null} */
  #lie = null;
  /** @type {Marks} */
  #marks = {};
  /** @type {Animation[]} */
  #flourish = [];
  /** @type {Layout | null} */
  layout = null;
  #app;

  /** @param {App} app @param {HTMLElement} element */
  constructor(app, element) {
    super();
    this.#app = app;
    this.element = element;
    element.classList.add("board");
    element.append(this.#layer);
    new ResizeObserver(() => this.arrange()).observe(element);
  }

  /** Lay out another game's cards. @param {Lie} lie @param {Marks} [marks] */
  reset(lie, marks = {}) {
    this.#cards.clear();
    this.#layer.replaceChildren(this.count, this.#run, this.#sparks);
    [this.#lie, this.#marks] = [lie, marks];
    this.arrange();
  }

  /** @param {Lie} lie @param {Marks} [marks] */
  show(lie, marks = {}) {
    const before = this.#lie ?? lie;
    if (lie.moves !== before.moves) this.skipFlourish();
    [this.#lie, this.#marks] = [lie, marks];
    this.#draw();
    if (lie.pile.length > before.pile.length) this.#cheer(runOf(lie));
  }

  /** Fit the cards to the element's size, at once. */
  arrange() {
    if (!this.#lie) return;
    const { clientWidth, clientHeight, style, classList } = this.element;
    const { columns } = this.#lie;
    const depth = LAYOUTS[columns.length > LAYOUTS[0].columns ? 1 : 0].height;
    const { left_handed } = this.#app.settings;
    this.layout = layOut(clientWidth, clientHeight, columns.length, depth, left_handed);
    const { card, step, tall, large } = this.layout;
    for (const [name, length] of Object.entries({ card, step, tall }))
      style.setProperty(`--${name}`, `${length}px`);
    classList.toggle("large", large);
    classList.toggle("long", tall > card * CARD_HEIGHT);
    classList.toggle("loose", step > card * 1.15);
    classList.add("still");
    this.#draw();
    this.emit("layout", this.layout);
    this.#commitStyles();
    classList.remove("still");
  }

  /** The card that a move would take. @param {string} move */
  cardFor(move) {
    if (!this.#lie) return undefined;
    const draws = split(this.#lie.moves).filter((made) => made === "d").length;
    const height = this.#lie.columns[Number(move) - 1]?.length;
    return this.#cards.get(move === "d" ? `stock ${draws + 1}` : `${move} ${height - 1}`);
  }

  /** Fly the columns out from the stock, row by row. */
  deal() {
    if (!this.layout) return;
    const from = transform(this.layout.stock, this.layout.scale);
    const start = [
      { transform: from, opacity: 0, offset: 0 },
      { opacity: 1, offset: 0.2 },
    ];
    this.#play(this.#inZone("column"), (card, index) => {
      const delay = Number(card.style.getPropertyValue("--layer")) * 65 + index * 2;
      return card.animate(start, { duration: 300, delay, easing: "ease-out", fill: "backwards" });
    });
  }

  /** Throw the waste up into a wheel, which turns and fades. */
  celebrate() {
    if (!this.layout) return;
    const { card: size } = this.layout;
    const { clientWidth: width, clientHeight: height } = this.element;
    const cards = this.#inZone("waste");
    /** @param {number} turn */
    const onWheel = (turn) => {
      const x = (width - size) * (0.5 + 0.47 * Math.sin(turn * 2 * Math.PI));
      const y = (height - size * CARD_HEIGHT) * (0.5 - 0.47 * Math.cos(turn * 2 * Math.PI));
      return `${transform({ x, y }, 1)} translate(50%, 50%) rotate(${turn}turn) translate(-50%, -50%)`;
    };
    this.#play(cards, (card, index) => {
      const wheel = [0, 1, 2, 3, 4].map((part) => ({
        transform: onWheel(index / cards.length - 0.5 + part * 0.04),
        opacity: part < 4 ? 1 : 0,
        offset: 0.28 + part * 0.18,
      }));
      const launch = { opacity: 1, offset: 0, transform: card.style.transform, easing: "ease-out" };
      return card.animate([launch, ...wheel], CELEBRATION_MS);
    });
  }

  skipFlourish() {
    const running = this.#flourish.splice(0).filter(({ playState }) => playState === "running");
    for (const animation of running) animation.finish();
    if (running.length) this.#commitStyles();
  }

  /** Each card of a run lands with more of a bounce, and a long one strikes sparks. @param {number} run */
  #cheer(run) {
    if (run < HEATS[0] || prefersStillness()) return;
    const landing = { delay: 120, duration: 420, easing: "ease-out" };
    this.#flourish.push(this.#run.animate({ scale: [1 + Math.min(run, 10) * 0.05, 1] }, landing));
    if (run < HEATS[1]) return;
    const burst = { scale: [0.5, 0.9 + Math.min(run, 12) * 0.02], opacity: [1, 1, 0] };
    this.#flourish.push(this.#sparks.animate(burst, landing));
  }

  /** @param {HTMLElement[]} cards @param {(card: HTMLElement, index: number) => Animation} move */
  #play(cards, move) {
    this.skipFlourish();
    if (!prefersStillness()) this.#flourish = cards.map(move);
  }

  /** Make the cards' present places the ones that the next transition starts from. */
  #commitStyles() {
    void this.element.offsetWidth;
  }

  /** @param {string} zone */
  #inZone(zone) {
    return [...this.#cards.values()].filter((card) => card.dataset.zone === zone);
  }

  #draw() {
    if (!this.#lie || !this.layout) return;
    const { columns, pile, stock, moves } = this.#lie;
    const { origin, pitch, step, scale, waste, fanStep } = this.layout;
    const size = this.layout.card * scale;
    // The waste fans out as a run grows, and a draw squares it up.
    const run = runOf(this.#lie);
    const fan = Math.min(run, this.layout.fan);

    const { hinted, better, wrong, playable = [] } = this.#marks;
    /** @param {string} move */
    const marksOf = (move) => ({
      playable: playable.includes(Number(move)),
      hinted: hinted === move,
      better: better === move,
      wrong: wrong === move,
    });

    // The cards of a hinted run are numbered in the order of play.
    const left = columns.map((column) => column.length);
    const order = (this.#marks.run ?? []).map((move) => `${move} ${--left[Number(move) - 1]}`);

    columns.forEach((column, index) => {
      column.forEach((card, row) => {
        const at = { x: origin.x + index * pitch, y: origin.y + row * step };
        const looks = row < column.length - 1 ? { covered: true } : marksOf(String(index + 1));
        this.#place(`${index + 1} ${row}`, card, "column", transform(at, 1), row, looks);
      });
    });

    // Going back through the moves tells where each waste card was dealt.
    const made = split(moves);
    const heights = columns.map((column) => column.length);
    const draws = made.filter((move) => move === "d").length;
    let drawn = draws;
    for (let index = pile.length - 1; index >= 0; index--) {
      const move = made[index - 1] ?? "d";
      const key = move === "d" ? `stock ${drawn--}` : `${move} ${heights[Number(move) - 1]++}`;
      const age = pile.length - 1 - index;
      const at = { x: waste.x - Math.min(age, fan) * fanStep, y: waste.y };
      const looks = { earlier: age > 0, buried: age > fan };
      this.#place(key, pile[index], "waste", transform(at, scale), 100 + index, looks);
    }

    for (let under = 0; under < stock; under++) {
      const height = stock - 1 - under;
      const lift = Math.min(height, 16) * 0.003 * size;
      const at = { x: this.layout.stock.x, y: this.layout.stock.y - lift };
      const looks = { buried: height > 0, ...(!under && marksOf("d")) };
      const key = `stock ${draws + 1 + under}`;
      this.#place(key, "", "stock", transform(at, scale), 10 + height, looks);
    }

    for (const [key, { dataset }] of this.#cards) {
      if (order.includes(key)) dataset.order = String(order.indexOf(key) + 1);
      else delete dataset.order;
    }

    /** @param {HTMLElement} badge @param {Point} at @param {string} text @param {number} down */
    const pin = (badge, { x, y }, text, down) => {
      setText(badge, text);
      Object.assign(badge.style, { left: `${x + size / 2}px`, top: `${y + size * down}px` });
    };
    const heat = HEATS.filter((length) => run >= length).length;
    pin(this.count, this.layout.stock, String(stock), stock ? 1.16 : CARD_HEIGHT / 2);
    pin(this.#run, waste, heat ? this.#app.t("table.run", { length: run }) : "", 1.38);
    pin(this.#sparks, waste, "", CARD_HEIGHT / 2);
    this.count.classList.toggle("none", !stock);
    this.#run.dataset.heat = String(heat);
  }

  /**
   * @param {string} key @param {string} card "" if it is not known @param {string} zone
   * @param {string} where @param {number} z @param {Record<string, boolean>} looks
   */
  #place(key, card, zone, where, z, looks) {
    let element = this.#cards.get(key);
    if (!element) {
      element = h("div", {}, h("div", { class: "back" }), h("div", { class: "front" }));
      this.#cards.set(key, element);
      this.#layer.append(element);
    }
    if (card && element.dataset.card !== card) {
      element.dataset.card = card;
      element.lastElementChild?.replaceChildren(face(card));
    }
    // Each is set once: a class that goes and comes back has the whole card styled again.
    const side = card ? "up" : zone === "waste" ? "turning" : "down";
    const chosen = Object.keys(looks).filter((look) => looks[look]);
    element.className = ["card", side, ...chosen].join(" ");
    if (element.dataset.zone !== zone) element.dataset.zone = zone;
    element.style.transform = where;
    element.style.setProperty("--layer", String(z));
  }
}

/** @param {Lie} lie */
const runOf = ({ moves }) => runs(split(moves)).at(-1) ?? 0;

/** @param {Point} at @param {number} scale */
function transform({ x, y }, scale) {
  return `translate(${Math.round(x)}px, ${Math.round(y)}px) scale(${scale.toFixed(3)})`;
}
