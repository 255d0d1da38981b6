// The message line under the cards speaks about the game in play. Notices have a strip of their own,
// at the top of the table or the foot of the top sheet. It takes room, and so never covers anything.

/** @import {T} from "./language.js" */
import { byId, h, iconButton, setText } from "./dom.js";

/**
 * @typedef {{text: string, action?: {label: string, run: () => void}}} Message
 * @typedef {object} NoticeOptions
 * @property {Message["action"]} [action] A button, which also dismisses the notice.
 * @property {boolean} [isLoss] Something has been lost already, so the notice is red.
 * @property {boolean} [isBrief] The notice goes when the game on the table does.
 * @property {() => void} [onSeen] Called when the player dismisses the notice or takes its action.
 */

const REPLY_MS = 8000;
/** The first of these that is set is shown. */
const LAYERS = /** @type {const} */ (["waiting", "reply", "standing"]);

const topSheet = () => [...document.querySelectorAll("dialog[open]")].at(-1);

export class Messages {
  /** @type {Record<string, Message | null>} */
  #layers = {};
  /** Only its last notice shows. */
  #strip = h("div", { id: "notices", role: "status" });
  #withdrawReply = () => {};
  #timer = 0;
  #t;

  /** @param {T} t */
  constructor(t) {
    this.#t = t;
    new MutationObserver(() => this.#placeStrip()).observe(document.body, { childList: true });
    this.#placeStrip();
  }

  /** @param {(typeof LAYERS)[number]} layer @param {Message | null} message */
  set(layer, message) {
    this.#layers[layer] = message;
    const shown = LAYERS.find((one) => this.#layers[one]) ?? "standing";
    const top = this.#layers[shown];
    const [text, action] = [byId("message-text"), byId("message-action")];
    if (text.textContent?.trimEnd() !== (top?.text ?? "")) text.textContent = top?.text ?? "";
    byId("message").dataset.layer = shown;
    action.hidden = !top?.action;
    setText(action, top?.action?.label ?? "");
    action.onclick = top?.action?.run ?? null;
  }

  /** Have a screen reader repeat the message line. */
  repeat() {
    const line = byId("message-text");
    speak(line, line.textContent?.trimEnd() ?? "");
  }

  /** Reply to the player: on the message line, or in a notice if that is hidden. @param {string} text */
  notify(text) {
    const isRepeated = this.#layers.reply?.text === text;
    this.#withdrawReply();
    if (topSheet() || byId("table").matches(".over")) {
      this.#withdrawReply = this.warn(text);
      return;
    }
    this.set("reply", { text });
    if (isRepeated) this.repeat();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.set("reply", null), REPLY_MS);
  }

  /** The game has moved on, which ends the table's last reply. @param {boolean} [isAnotherGame] */
  moveOn(isAnotherGame) {
    this.set("reply", null);
    if (!topSheet()) this.#withdrawReply();
    if (isAnotherGame) for (const notice of this.#strip.querySelectorAll(".brief")) notice.remove();
  }

  /**
   * Show a notice until the player dismisses it. It replaces any that has the same text.
   * @param {string} text @param {NoticeOptions} [options] @returns {() => void} withdraws it
   */
  warn(text, { action, isLoss, isBrief, onSeen } = {}) {
    const dismiss = () => {
      notice.remove();
      onSeen?.();
    };
    const act = () => {
      dismiss();
      action?.run();
    };
    const notice = h(
      "div",
      { class: isLoss ? "loss" : isBrief && "brief" },
      h("p", {}, text, " ", action && h("button", { type: "button", onclick: act }, action.label)),
      iconButton(this.#t, "close", "sheet.dismiss", dismiss),
    );
    [...this.#strip.children].find((other) => other.textContent === notice.textContent)?.remove();
    this.#placeStrip();
    this.#strip.append(notice);
    // A field that was where the strip now is moves up.
    const { top, bottom } = notice.getBoundingClientRect();
    for (const form of document.forms) {
      const box = form.getBoundingClientRect();
      if (box.bottom > top && box.top < bottom) form.scrollIntoView({ block: "nearest" });
    }
    return () => notice.remove();
  }

  /** Say something to a screen reader alone. @param {string} text */
  announce(text) {
    speak(byId("announcer"), text);
  }

  /** Keep the strip on the top screen. A reply belongs to the screen where it was made. */
  #placeStrip() {
    const screen = topSheet() ?? byId("play");
    if (this.#strip.parentNode === screen) return;
    this.#withdrawReply();
    screen[topSheet() ? "append" : "prepend"](this.#strip);
  }
}

/** A live region is silent unless its text changes. @param {Element} region @param {string} text */
function speak(region, text) {
  region.textContent = region.textContent === text ? `${text}\u00a0` : text;
}
