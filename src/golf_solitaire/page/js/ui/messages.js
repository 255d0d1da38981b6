// What the page says to the player, and what a screen reader hears.
//
// The message line under the cards speaks about the game in play. Notices have a strip of their own,
// at the top of the table or the foot of the top sheet. It takes room, and so never covers anything.

/** @import {T} from "./language.js" */
import { byId, h, iconButton, setText } from "./dom.js";

/**
 * @typedef {{label: string, run: () => void}} Action
 * @typedef {{text: string, action?: Action}} Message
 * @typedef {object} NoticeOptions
 * @property {Action} [action] A button, which also dismisses the notice.
 * @property {boolean} [isLoss] Whether something has been lost already. Only then is the notice red.
 * @property {() => void} [onSeen] Called when the player dismisses the notice or takes its action.
 */

const REPLY_MS = 5000;
/** The message line shows the first of these that is set. */
const LAYERS = /** @type {const} */ (["waiting", "reply", "standing"]);

const topSheet = () => [...document.querySelectorAll("dialog[open]")].at(-1);

export class Messages {
  /** @type {Partial<Record<(typeof LAYERS)[number], Message | null>>} */
  #layers = {};
  /** Only its last notice shows. The others wait behind that one. */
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

  /** Have a screen reader say the message line again. */
  repeat() {
    const line = byId("message-text");
    speak(line, line.textContent?.trimEnd() ?? "");
  }

  /**
   * Reply to what the player just did: on the message line or, if a sheet or a result hides that,
   * in a notice that goes when they move on.
   * @param {string} text @param {{error?: boolean}} [options] an error does not time out
   */
  notify(text, { error = false } = {}) {
    const isRepeated = this.#layers.reply?.text === text;
    this.#withdrawReply();
    if (topSheet() || byId("table").matches(".over")) {
      this.#withdrawReply = this.warn(text);
      return;
    }
    this.set("reply", { text });
    if (isRepeated) this.repeat();
    clearTimeout(this.#timer);
    if (!error) this.#timer = setTimeout(() => this.set("reply", null), REPLY_MS);
  }

  /** Take back the last reply, unless it was made in a sheet, which the game does not affect. */
  clearReply() {
    this.set("reply", null);
    if (!topSheet()) this.#withdrawReply();
  }

  /**
   * Show a notice until the player dismisses it. It replaces any that has the same text.
   * @param {string} text @param {NoticeOptions} [options] @returns {() => void} withdraws it
   */
  warn(text, { action, isLoss, onSeen } = {}) {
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
      { class: isLoss && "loss" },
      h("p", {}, text, " ", action && h("button", { type: "button", onclick: act }, action.label)),
      iconButton(this.#t, "close", "sheet.dismiss", dismiss),
    );
    for (const other of [...this.#strip.children])
      if (other.textContent === notice.textContent) other.remove();
    this.#placeStrip();
    this.#strip.append(notice);
    // The strip takes its room from the foot of a sheet, which may hide the field in use.
    document.activeElement?.closest("dialog form")?.scrollIntoView({ block: "nearest" });
    return () => notice.remove();
  }

  /** Say something to a screen reader alone. @param {string} text */
  announce(text) {
    speak(byId("announcer"), text);
  }

  /** Keep the strip on the top screen. A reply belongs to the screen where it was made. */
  #placeStrip() {
    const sheet = topSheet();
    if (this.#strip.parentNode === (sheet ?? byId("play"))) return;
    this.#withdrawReply();
    if (sheet) sheet.append(this.#strip);
    else byId("play").prepend(this.#strip);
  }
}

/** A live region is silent unless its text changes. @param {Element} region @param {string} text */
function speak(region, text) {
  region.textContent = region.textContent === text ? `${text}\u00a0` : text;
}
