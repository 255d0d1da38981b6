// Entering a deal: the pad fills the table in dealing order, and every tap is stored.

/** @import {App} from "../../app/app.js" */
/** @import {Entry} from "../../club/own/entry.js" */
import { restOfDeck } from "../../club/own/deal.js";
import * as entries from "../../club/own/entry.js";
import { movesMeant, ranksDrawn, withMovesOf } from "../../club/own/game.js";
import { dealtGame, keptGame } from "../../device/sessions/own.js";
import { GolfError } from "../../game/errors.js";
import { button, h, icon, repaint } from "../../ui/dom.js";
import { rulesPicker } from "../../ui/parts.js";
import { sayError } from "../../ui/refusals.js";
import { Pad } from "./pad.js";
import { pileAt, placeName, places } from "./places.js";

/** @param {App} app @param {string} [id] the link of a game to correct */
export function openEntry(app, id = entries.NEW) {
  const game = keptGame(app, id);
  const fresh = game
    ? entries.entryOf(id, ranksDrawn(game))
    : entries.blankEntry(app.settings.rules);
  /** @type {Entry | undefined} */
  const draft = app.saved.item("drafts", fresh.id);
  new EntrySheet(app, draft?.cards.some(Boolean) && draft.draws === fresh.draws ? draft : fresh);
}

/** @param {Entry} entry @returns {Entry} */
const cleared = ({ id, rules, draws }) => ({ ...entries.blankEntry(rules), id, draws });

/**
 * Store the corrected game in place of the wrong one, after asking if that drops any move.
 * Returns whether it did.
 * @param {App} app @param {Entry} entry @param {string} link
 */
async function correct(app, entry, link) {
  const [dealt, wrong] = [await dealtGame(app, link), keptGame(app, entry.id)];
  if (!wrong) return true;
  const game = withMovesOf(dealt, wrong, entries.stockIn(entry));
  if (link === wrong.id && `${movesMeant(game)}` === `${movesMeant(wrong)}`) return true;
  const count = movesMeant(wrong).length - game.made;
  if (count && !(await app.sheets.confirm("ask.dropMoves", { count }))) return false;
  app.keepItem("own_games", { ...wrong, last_action: "resign" });
  app.keepItem("own_games", game);
  return true;
}

class EntrySheet {
  #felt = h("div", { class: "felt" });
  #options = h("div", { class: "options" });
  #prompt = h("p", { class: "prompt", role: "status" });
  #start;
  #pad;
  #entry;
  #app;

  /** @param {App} app @param {Entry} entry */
  constructor(app, entry) {
    const { t } = app;
    this.#app = app;
    this.#entry = entry;
    const skip = () => this.#change(entries.skip);
    const erase = () => this.#change(entries.erase);
    const eraser = { type: "button", "data-name": "entry.erase", "aria-label": t("entry.erase") };
    this.#pad = new Pad(
      t,
      (rank) => this.#change((entry) => entries.put(entry, rank)),
      h(
        "button",
        { type: "button", "data-name": "entry.noCard", onclick: skip },
        t("entry.noCard"),
      ),
      h("button", { ...eraser, onclick: erase }, icon("erase")),
    );
    this.#start = button(t, "entry.play", () => this.#play(), "primary");
    const clear = button(t, "entry.clear", () => this.#clear());
    const keys = h("p", { class: "aside keys" }, t("entry.keys"));
    const { dialog, closed } = app.sheets.open(
      "own.enter",
      "own-entry",
      h("div", { class: "form" }, this.#felt, this.#options, clear),
      h(
        "div",
        { class: "dock" },
        h("div", { class: "prompt-row" }, this.#prompt, this.#start),
        this.#pad.element,
        keys,
      ),
    );
    this.#pad.listenTo(dialog, {
      "-": skip,
      Backspace: erase,
      Delete: erase,
      Enter: () => this.#play(),
      ArrowLeft: () => this.#step(-1),
      ArrowRight: () => this.#step(1),
      ArrowUp: () => this.#step(-entries.WIDTH),
      ArrowDown: () => this.#step(entries.WIDTH),
    });
    // A reload returns to this sheet. Closing it keeps a new deal's cards, and drops a correction.
    app.tab.set(`${app.name} entry`, entry.id);
    closed.addEventListener("abort", () => {
      app.tab.set(`${app.name} entry`, "");
      if (entry.id !== entries.NEW && app.saved.item("drafts", entry.id))
        app.keepItem("drafts", cleared(entry));
    });
    this.#show();
  }

  /** @param {(entry: Entry) => Entry} change */
  #change(change) {
    const before = this.#entry;
    try {
      this.#entry = change(before);
    } catch (reason) {
      return this.#refuse(reason);
    }
    this.#app.keepItem("drafts", this.#entry);
    this.#show();
    if (this.#entry.cursor === entries.END && before.cursor !== entries.END) this.#start.focus();
  }

  /** To the nearest place in use that is at least so far on. @param {number} by */
  #step(by) {
    const { all } = entries.placesOf(this.#entry);
    const goal = this.#entry.cursor + by;
    const cursor = by < 0 ? all.findLast((at) => at <= goal) : all.find((at) => at >= goal);
    if (cursor !== undefined) this.#change((entry) => ({ ...entry, cursor }));
  }

  async #clear() {
    if (this.#entry.cards.some(Boolean) && !(await this.#app.sheets.confirm("ask.clear"))) return;
    this.#change(cleared);
  }

  async #play() {
    const [app, entry] = [this.#app, this.#entry];
    try {
      const link = entries.finish(entry);
      if (entry.id !== entries.NEW && !(await correct(app, entry, link))) return;
      if (!(await app.go.playOwn(link, { asLeft: entry.id !== entries.NEW }))) return;
    } catch (reason) {
      return this.#refuse(reason);
    }
    if (entry.id === entries.NEW) app.keepItem("drafts", cleared(entry));
  }

  /** @param {unknown} reason */
  #refuse(reason) {
    if (!(reason instanceof GolfError)) throw reason;
    const [{ t }, { code, facts }] = [this.#app, reason];
    if (code === "cards_missing") this.#entry = { ...this.#entry, cursor: facts.places[0] };
    /** @type {number[]} */
    const marked = code === "fifth_card" ? facts.places : [];
    this.#show(marked);
    const where = marked.map((place) => placeName(t, place)).join("; ");
    repaint(this.#prompt, sayError(t, reason), " ", h("span", { class: "unseen" }, where));
    this.#prompt.classList.add("refused");
  }

  /** @param {number[]} [marked] */
  #show(marked = []) {
    const [{ t }, entry] = [this.#app, this.#entry];
    const select = (/** @type {number} */ cursor) => this.#change((one) => ({ ...one, cursor }));
    const hadFocus = this.#felt.contains(document.activeElement);
    repaint(this.#felt, ...places(t, entry, marked, select));
    this.#showOptions();
    this.#pad.show(restOfDeck(entries.ranksIn(entry)));

    // A game under way has a spare place after the last that it needs.
    const { needed } = entries.placesOf(entry);
    const [name, tip] = needed.includes(entry.cursor)
      ? [placeName(t, entry.cursor), t(`entry.tip.${pileAt(entry.cursor)}`)]
      : entry.cursor === entries.END
        ? [t("entry.done"), t("entry.tip.done")]
        : [t("entry.enough"), t("entry.tip.enough")];
    repaint(this.#prompt, h("b", {}, name), " ", h("small", {}, tip));
    this.#prompt.classList.remove("refused");

    const current = this.#felt.querySelector("[aria-current]");
    if (hadFocus && current instanceof HTMLElement) current.focus({ preventScroll: true });
    (this.#felt.querySelector(".marked") ?? current)?.scrollIntoView({ block: "nearest" });
  }

  #showOptions() {
    const [{ t }, entry] = [this.#app, this.#entry];
    /** @param {"isOrdered" | "isUnderWay"} name */
    const toggle = (name) => {
      const onchange = () => this.#change((one) => entries.choose(one, { [name]: !one[name] }));
      const box = { type: "checkbox", role: "switch", id: name, checked: entry[name], onchange };
      const label = h("span", {}, t(`entry.options.${name}`));
      return h("label", { class: "toggle" }, label, h("input", box));
    };
    const rules = rulesPicker(t, "entry-rules", entry.rules, (rules) =>
      this.#change((one) => ({ ...one, rules })),
    );
    repaint(this.#options, toggle("isOrdered"), toggle("isUnderWay"), rules);
  }
}
