// Modal sheets. The browser's dialog holds the focus, closes on Escape and gives the focus back.
// The browser's Back closes the top one: each open sheet has an entry in the tab's history.

/** @import {Child} from "./dom.js" */
/** @import {Args, T} from "./language.js" */
import { GolfError } from "../game/errors.js";
import { button, h, iconButton, repaint } from "./dom.js";
import { sayError } from "./refusals.js";

/** @typedef {ReturnType<Sheets["open"]>} Sheet */

/** @returns {number} */
const historyEntries = () => history.state?.sheets ?? 0;

export class Sheets {
  #opened = 0;
  /** Whether the page is itself going back, over the entries of sheets that were closed otherwise. */
  #isRewinding = false;
  #t;

  /** @param {T} t */
  constructor(t) {
    this.#t = t;
    addEventListener("popstate", () => {
      if (!this.#isRewinding) this.close(this.all().slice(historyEntries()));
      this.#isRewinding = false;
      this.#matchHistory();
    });
    this.#matchHistory(); // A reload closes the sheets, and leaves their entries.
  }

  all() {
    return /** @type {HTMLDialogElement[]} */ ([...document.querySelectorAll("dialog[open]")]);
  }

  close(dialogs = this.all()) {
    for (const dialog of dialogs.toReversed()) dialog.close();
  }

  /**
   * Open a sheet, in place of any with the same title.
   * @param {string} title its key in the catalogue @param {string} look @param {Child[]} children
   */
  open(title, look, ...children) {
    this.close(this.all().filter((other) => other.dataset.title === title));
    const [t, id, closed] = [this.#t, `sheet-${++this.#opened}`, new AbortController()];
    const body = h(
      "div",
      { class: "sheet-body", tabindex: 0, role: "group", "aria-labelledby": id },
      ...children,
    );
    const heading = h("h2", { id, tabindex: -1, "data-t": title }, t(title));
    const close = () => dialog.close();
    /** @type {HTMLDialogElement} */
    const dialog = h(
      "dialog",
      { class: `sheet ${look}`, "aria-labelledby": id, "data-title": title },
      h("div", { class: "sheet-head" }, heading, iconButton(t, "close", "sheet.close", close)),
      body,
    );
    dialog.addEventListener("close", () => {
      dialog.remove();
      this.#matchHistory();
      closed.abort();
    });
    // Only a press that began on the backdrop closes, so that a slip from inside does not.
    let pressedBackdrop = false;
    dialog.onpointerdown = ({ target }) => {
      pressedBackdrop = target === dialog;
    };
    dialog.onclick = ({ target }) => {
      if (pressedBackdrop && target === dialog) close();
    };
    document.body.append(dialog);
    dialog.showModal();
    heading.focus(); // A frame on another site may not use `autofocus`.
    this.#matchHistory();
    return {
      dialog,
      /** Ends whatever works or listens for the sheet. */
      closed: closed.signal,
      /** @param {Child[]} content */
      paint: (...content) => repaint(body, ...content),
    };
  }

  /**
   * Open a sheet at once, and have `fill` paint it.
   * @param {string} title @param {string} look @param {(sheet: Sheet) => Promise<void>} fill
   * @param {string} [waiting] a key
   */
  load(title, look, fill, waiting) {
    return this.fill(this.open(title, look), fill, waiting);
  }

  /** If `fill` fails, offer to try again. @param {Sheet} sheet @param {(sheet: Sheet) => Promise<void>} fill */
  async fill(sheet, fill, waiting = "sheet.loading") {
    const t = this.#t;
    sheet.paint(h("label", { class: "aside loading" }, t(waiting), h("progress")));
    try {
      await fill(sheet);
    } catch (error) {
      if (!(error instanceof GolfError)) throw error;
      if (error.code === "stopped") return;
      const retry = button(t, "sheet.retry", () => this.fill(sheet, fill, waiting), "primary");
      sheet.paint(
        h("p", { role: "alert", class: "error" }, sayError(t, error)),
        h("div", { class: "actions" }, retry),
      );
    }
  }

  /**
   * @param {string} question a group in the catalogue, with a title, a text, a yes and perhaps a no
   * @param {Args} [args] for the text @returns {Promise<boolean>}
   */
  confirm(question, args) {
    const t = this.#t;
    const cancel = button(t, t.has(`${question}.no`) ? `${question}.no` : "sheet.cancel", () =>
      dialog.close(),
    );
    const agree = button(t, `${question}.yes`, () => dialog.close("yes"), "primary");
    const dialog = this.#ask(`${question}.title`, t(`${question}.text`, args), cancel, agree);
    return new Promise((answer) => {
      dialog.addEventListener("close", () => answer(dialog.returnValue === "yes"));
    });
  }

  /** @param {string} title its key in the catalogue @param {string} text */
  tell(title, text) {
    const ok = button(this.#t, "sheet.ok", () => dialog.close(), "primary");
    const dialog = this.#ask(title, text, ok);
  }

  /** The first button, which is the harmless one, has the focus. @param {string} title @param {string} text @param {HTMLElement[]} buttons */
  #ask(title, text, ...buttons) {
    const question = h("p", { id: `question-${this.#opened}` }, text);
    const actions = h("div", { class: "actions" }, buttons);
    const { dialog } = this.open(title, "question", question, actions);
    dialog.setAttribute("aria-describedby", question.id);
    buttons[0].focus();
    return dialog;
  }

  #matchHistory() {
    if (this.#isRewinding) return;
    const sheets = this.all().length;
    while (historyEntries() < sheets)
      history.pushState({ ...history.state, sheets: historyEntries() + 1 }, "");
    this.#isRewinding = historyEntries() > sheets;
    if (this.#isRewinding) history.go(sheets - historyEntries());
  }
}
