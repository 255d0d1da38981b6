// The 13 ranks as keys, each with how many of it are left. A keyboard presses them too.

/** @import {T} from "../../ui/language.js" */
import { countOf } from "../../club/own/deal.js";
import { RANKS } from "../../facts.js";
import { h } from "../../ui/dom.js";
import { latinLetter } from "../../ui/keyboard.js";
import { rankSign } from "../../ui/names.js";

export class Pad {
  #keys;
  #press;
  #t;

  /** @param {T} t @param {(rank: string) => void} press @param {HTMLElement[]} more keys */
  constructor(t, press, ...more) {
    this.#t = t;
    this.#press = press;
    this.#keys = RANKS.map((rank) =>
      h(
        "button",
        { type: "button", "data-name": `rank ${rank}`, onclick: () => press(rank) },
        h("b", { translate: "no" }, rankSign(rank)),
        h("span", { class: "left" }),
      ),
    );
    this.element = h("div", { class: "pad" }, this.#keys, more);
    // The stock is played as a finger leaves it, and that touch's click lands on what opened.
    let wasPressed = false;
    this.element.addEventListener("pointerdown", () => (wasPressed = true));
    const dropEcho = (/** @type {MouseEvent} */ click) =>
      click.detail && !wasPressed && click.stopPropagation();
    this.element.addEventListener("click", dropEcho, true);
  }

  /** A rank with none left can still be pressed, to be told why not. @param {string[]} ranks */
  show(ranks) {
    RANKS.forEach((rank, index) => {
      const [key, left] = [this.#keys[index], countOf(ranks, rank)];
      key.ariaLabel = this.#t("table.rankCount", { rank, left });
      key.classList.toggle("spent", !left);
      key.lastElementChild?.replaceChildren(...Array.from({ length: left }, () => h("i")));
    });
  }

  /** @param {HTMLDialogElement} dialog @param {Record<string, () => void>} [commands] by key */
  listenTo(dialog, commands = {}) {
    dialog.addEventListener("keydown", (event) => {
      const { key, target, repeat, ctrlKey, metaKey, altKey } = event;
      if (ctrlKey || metaKey || altKey || target instanceof HTMLSelectElement) return;
      const rank = rankTyped(event);
      const isButton = target instanceof Element && target.matches("button:not([aria-current])");
      const pressesButton = key === "Enter" && isButton;
      if (!rank && (!commands[key] || pressesButton)) return;
      event.preventDefault();
      event.stopPropagation(); // If it closes the sheet, the table must not take it for a move.
      if (!rank) commands[key]();
      else if (!repeat) this.#press(rank);
    });
  }
}

/** The number row goes by place. 0 is a ten and 1 is nothing, so that "10" can be typed. @param {KeyboardEvent} event */
function rankTyped(event) {
  const sign = /^Digit(\d)$/.exec(event.code)?.[1] ?? latinLetter(event) ?? event.key;
  return RANKS.find((rank) => rank === (sign === "0" ? "T" : sign.toUpperCase()));
}
