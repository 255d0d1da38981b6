// The page's real sheets and result, drawn in a document in memory, so that a test under Node can
// read them and press their buttons. Only the cards and the layout need a browser.

import assert from "node:assert/strict";
import { parseHTML } from "linkedom";
import { lessonButton } from "../../src/golf_solitaire/page/js/table/lesson.js";
import { choices, lineOf, titleOf } from "../../src/golf_solitaire/page/js/table/outcome.js";
import { h, repaint } from "../../src/golf_solitaire/page/js/ui/dom.js";

const { document, Node, Event, Element, HTMLElement } = parseHTML("<html><body></body></html>");
let copied = "";
const clipboard = { writeText: async (text) => (copied = text) };
Object.assign(globalThis, {
  document,
  Node,
  HTMLElement,
  location: new URL("https://golf.example/"),
});
// Nothing here is laid out or moves.
globalThis.ResizeObserver = class {
  observe() {}
};
Element.prototype.scrollIntoView = () => {};
globalThis.matchMedia = () => ({ matches: true });
globalThis.getComputedStyle = () => ({});
Object.defineProperty(globalThis, "navigator", { value: { clipboard, vendor: "" } });
globalThis.top = globalThis.self = globalThis;

/** Sheets that belong to one app, so that several apps can share the document. */
function sheetsOf({ confirm }) {
  const shown = [];
  const sheets = {
    confirm,
    all: () => [...shown],
    close(dialogs = sheets.all()) {
      for (const dialog of dialogs) dialog.close();
    },
    open(title, _look, ...children) {
      sheets.close(shown.filter(({ dataset }) => dataset.title === title));
      const [dialog, closed] = [
        h("dialog", { "data-title": title }, ...children),
        new AbortController(),
      ];
      dialog.open = true;
      dialog.close = () => {
        if (dialog.open) shown.splice(shown.indexOf(dialog), 1);
        dialog.open = false;
        dialog.dispatchEvent(new Event("close"));
        closed.abort();
      };
      shown.push(dialog);
      return { dialog, closed: closed.signal, paint: (...content) => repaint(dialog, ...content) };
    },
    load: (title, look, fill) => fill(sheets.open(title, look)),
    tell: (title, text) => sheets.open(title, "", h("p", {}, text)),
  };
  return sheets;
}

/** What a player sees of an app: its top sheet, or else the result on its table. */
export class Screen {
  constructor(app) {
    this.app = app;
    app.sheets = sheetsOf(app.sheets);
  }

  get sheet() {
    return this.app.sheets.all().at(-1);
  }

  /** Empty while the game on the table is in play. */
  get result() {
    const { app } = this;
    if (app.game.status === "playing") return h("div");
    const { signal } = new AbortController();
    const facts = [h("h2", {}, titleOf(app, app.game)), lineOf(app, app.game)];
    return h("div", {}, facts, lessonButton(app, app.game, signal), choices(app, app.game));
  }

  /** The texts of the elements that match, without the marks that isolate a nickname. */
  read(selector, within = this.sheet ?? this.result) {
    const found = [...within.querySelectorAll(selector)];
    return found.map(({ textContent }) => textContent.replace(/[\u2068\u2069]/g, ""));
  }

  get text() {
    return this.read("h2, p, th, td, dt, dd, .row-text").join(" ");
  }

  /** The buttons whose label has this key in the catalogue. */
  buttons(key) {
    return [...(this.sheet ?? this.result).querySelectorAll(`[data-name="${key}"]`)];
  }

  async press(key, index = 0) {
    const button = this.buttons(key)[index];
    assert.ok(button, `No button ${key} in: ${this.text}`);
    button.click();
    await this.app.idle();
    return this;
  }

  async open(name, ...args) {
    this.app.sheets.close();
    await this.app.open[name](...args);
    await this.app.idle();
    return this;
  }

  /** Press a button that leads to sending, and answer the link that the player copies there. */
  async send(key, nickname) {
    await this.press(key);
    this.sheet.querySelector("input").value = nickname;
    await this.press("share.link");
    this.app.sheets.close();
    return copied.split("#challenge=")[1];
  }
}
