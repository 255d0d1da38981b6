// The message line, and what a screen reader hears.

/** @import {T} from "./language.js" */
import { byId, setText } from "./dom.js";

/** @typedef {{text: string, error?: boolean, action?: {label: string, run: () => void}}} Message */

const NOTICE_MS = 5000;
const ERROR_MS = 12_000;
/** The first of these that is set is shown: a warning, a wait, a passing notice, the game's own. */
const LAYERS = /** @type {const} */ (["warning", "waiting", "notice", "standing"]);

export class Messages {
  /** @type {Partial<Record<(typeof LAYERS)[number], Message | null>>} */
  #layers = {};
  #timers = { warning: 0, waiting: 0, notice: 0, standing: 0 };
  #t;

  /** @param {T} t */
  constructor(t) {
    this.#t = t;
  }

  /** @param {(typeof LAYERS)[number]} layer @param {Message | null} message @param {number} [milliseconds] */
  set(layer, message, milliseconds) {
    this.#layers[layer] = message;
    clearTimeout(this.#timers[layer]);
    if (milliseconds) this.#timers[layer] = setTimeout(() => this.set(layer, null), milliseconds);

    const shown = LAYERS.find((one) => this.#layers[one]) ?? "standing";
    const top = this.#layers[shown];
    const [text, action] = [byId("message-text"), byId("message-action")];
    if (text.textContent?.trimEnd() !== (top?.text ?? "")) text.textContent = top?.text ?? "";
    byId("message").dataset.layer = shown;
    byId("message").classList.toggle("error", top?.error === true);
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
   * Say something where the player is looking: in the open sheet, or on the table.
   * @param {string} text @param {{error?: boolean}} [options] an error looks like one, and stays longer
   */
  notify(text, { error = false } = {}) {
    const sheet = [...document.querySelectorAll("dialog[open]")].at(-1);
    if (sheet) return showInSheet(sheet, text, error);
    const repeated = this.#layers.notice?.text === text;
    this.set("notice", { text, error }, error ? ERROR_MS : NOTICE_MS);
    if (repeated) this.repeat();
  }

  /**
   * News of the player's data, which the next move must not wipe away.
   * @param {string} text @param {Message["action"]} [remedy] with which it stays until that is taken
   */
  warn(text, remedy) {
    const run = () => {
      this.set("warning", null);
      remedy?.run();
    };
    const action = { label: remedy?.label ?? this.#t("sheet.ok"), run };
    this.set("warning", { text, error: true, action }, remedy ? undefined : ERROR_MS);
  }

  /** Say something to a screen reader alone. @param {string} text */
  announce(text) {
    speak(byId("announcer"), text);
  }
}

/** @param {Element} sheet @param {string} text @param {boolean} error */
function showInSheet(sheet, text, error) {
  const [body, status] = sheet.querySelectorAll(".sheet-body, .sheet-status");
  const foot = body.getBoundingClientRect().bottom;
  status.classList.toggle("error", error);
  speak(status, text);
  // The bar takes its room from the foot of the body, so a field that was there moves up.
  for (const form of body.querySelectorAll("form")) {
    const { top, bottom } = form.getBoundingClientRect();
    const hidden = bottom > body.getBoundingClientRect().bottom;
    if (hidden && top < foot + status.clientHeight) form.scrollIntoView({ block: "nearest" });
  }
}

/** A live region is silent unless its text changes. @param {Element} region @param {string} text */
function speak(region, text) {
  region.textContent = region.textContent === text ? `${text}\u00a0` : text;
}
