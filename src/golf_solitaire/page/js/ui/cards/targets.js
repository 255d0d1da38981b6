// The real buttons that lie over the cards: the stock, and each column's last card, whose
// button takes taps on the whole column.

/** @import {T} from "../language.js" */
/** @import {Cards} from "../refusals.js" */
/** @import {Board} from "./board.js" */
import { h } from "../dom.js";
import { sentences } from "../language.js";
import { wanted } from "../refusals.js";
import { CARD_HEIGHT } from "./layout.js";

const DRAG_PX = 8;
const SLIP_PX = 32;
const CLICK_ECHO_MS = 700;

/** A column as it is read out: the card in play first. @param {T} t @param {Cards} game @param {number} column */
export function describeColumn(t, game, column) {
  const [card, ...under] = game.columns[column - 1].toReversed();
  if (!card) return t("spoken.emptyColumn", { column });
  const key = game.playable.includes(column) ? "spoken.playableColumn" : "spoken.column";
  return sentences(
    t(key, { column, card }),
    under.length > 0 && t("spoken.under", { cards: under }),
  );
}

export class Targets {
  /** @type {HTMLElement[]} */
  #columns = [];
  #waste = h("div", { class: "waste-spot", role: "img" });
  #layer = h("div", { class: "targets" });
  #releasedAt = -Infinity;
  /** @type {Cards | null} */
  #game = null;
  #board;
  #play;
  #t;

  /**
   * @param {T} t @param {Board} board
   * @param {(move: string, isCovered?: boolean) => void} play told if a covered card was meant
   */
  constructor(t, board, play) {
    this.#t = t;
    this.#board = board;
    this.#play = play;
    this.stock = this.#target("d", "stock");
    board.element.append(this.#layer);
    board.on("layout", () => this.#arrange());
    this.#layer.addEventListener("keydown", (event) => this.#step(event));
  }

  /** @param {Cards} game @param {boolean} active */
  show(game, active) {
    if (game.columns.length !== this.#columns.length) {
      this.#columns = game.columns.map((_, index) =>
        this.#target(
          String(index + 1),
          "column",
          h("span", { class: "spot", "data-key": index + 1 }),
        ),
      );
      this.#layer.replaceChildren(...this.#columns, this.#waste, this.stock);
    }
    this.#game = game;
    this.#arrange();
    this.#columns.forEach((column, index) => {
      column.ariaLabel = describeColumn(this.#t, game, index + 1);
      column.classList.toggle("empty", !game.columns[index].length);
    });
    this.#waste.ariaLabel = this.#t("spoken.waste", { card: game.waste });
    this.stock.ariaLabel = game.stock
      ? this.#t("spoken.stock", { count: game.stock })
      : this.#t("spoken.emptyStock");
    this.stock.classList.toggle("empty", !game.stock);
    this.#layer.inert = !active;
  }

  #arrange() {
    if (!this.#board.layout) return;
    const { card, tall, origin, pitch, step, reach, scale, waste, stock } = this.#board.layout;
    /** @param {HTMLElement} element @param {number[]} box */
    const put = (element, ...box) => {
      const [left, top, width, height] = box.map((length) => `${Math.round(length)}px`);
      Object.assign(element.style, { left, top, width, height });
    };
    this.#columns.forEach((column, index) => {
      const above = step * Math.max(0, Number(this.#game?.columns[index].length) - 1);
      put(column, origin.x + index * pitch, origin.y + above, card, tall);
      const around = [-above, (card - pitch) / 2, above + tall - reach];
      column.style.setProperty("--reach", around.map((length) => `${length}px`).join(" "));
    });
    put(this.#waste, waste.x, waste.y, card * scale, card * scale * CARD_HEIGHT);
    put(this.stock, stock.x, stock.y, card * scale, card * scale * CARD_HEIGHT);
  }

  /** @param {string} move @param {string} look @param {HTMLElement} [content] */
  #target(move, look, content) {
    const onclick = (/** @type {MouseEvent} */ event) => {
      // A pointer's release has already played. This click is a key's or a screen reader's.
      if (!event.detail || event.timeStamp - this.#releasedAt > CLICK_ECHO_MS) this.#play(move);
    };
    const onpointerdown = (/** @type {PointerEvent} */ down) => this.#follow(move, down);
    return h("button", { type: "button", class: look, onclick, onpointerdown }, content);
  }

  /**
   * A press plays on release, if it never slipped far or has carried its card to the waste.
   * The browser cancels one that becomes part of a pinch.
   * @param {string} move @param {PointerEvent} down
   */
  #follow(move, down) {
    if (down.button) return;
    const card = this.#board.cardFor(move);
    const target = /** @type {HTMLElement} */ (down.currentTarget);
    let farthest = 0;
    target.setPointerCapture(down.pointerId);
    target.onpointermove = ({ x, y }) => {
      farthest = Math.max(farthest, Math.hypot(x - down.x, y - down.y));
      if (!card || farthest < DRAG_PX) return;
      card.toggleAttribute("data-held", true);
      card.style.translate = `${x - down.x}px ${y - down.y}px`;
    };
    target.onpointerup = (up) => {
      this.#releasedAt = up.timeStamp;
      if (Math.hypot(up.x - down.x, up.y - down.y) >= SLIP_PX) {
        if (this.#nearWaste(up) || (card && this.#nearWaste(centreOf(card)))) this.#play(move);
      } else if (farthest < SLIP_PX) this.#play(move, this.#meansCovered(move, down));
    };
    target.onlostpointercapture = () => {
      target.onpointermove = target.onpointerup = null;
      card?.removeAttribute("data-held");
      card?.style.removeProperty("translate");
    };
  }

  /**
   * Whether a tap is on a covered card, and not more likely meant for the column's last card, as
   * it is when that one fits and this one does not.
   * @param {string} move @param {PointerEvent} tap
   */
  #meansCovered(move, { y }) {
    const [game, { layout, element }] = [this.#game, this.#board];
    if (!game || !layout || move === "d") return false;
    const row = (y - element.getBoundingClientRect().top - layout.origin.y) / layout.step;
    const card = game.columns[Number(move) - 1].slice(0, -1)[Math.max(0, Math.floor(row))];
    if (!card) return false;
    return !game.playable.includes(Number(move)) || wanted(game).includes(card[0]);
  }

  /** @param {{x: number, y: number}} point */
  #nearWaste({ x, y }) {
    const { left, right, top, bottom, width } = this.#waste.getBoundingClientRect();
    return (
      x > left - width * 1.5 && x < right + width / 2 && y > top - width / 2 && y < bottom + width
    );
  }

  /** Left and right arrows walk along the columns and the stock. @param {KeyboardEvent} event */
  #step(event) {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!step || event.altKey || event.metaKey) return;
    const all = [...this.#columns, this.stock];
    const index = all.indexOf(/** @type {HTMLElement} */ (event.target));
    all.at((index + step) % all.length)?.focus();
  }
}

/** @param {HTMLElement} element */
function centreOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}
