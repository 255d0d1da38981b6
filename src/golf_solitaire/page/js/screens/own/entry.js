// Entering a deal: the pad fills the table in dealing order, and every tap is stored.

/** @import {App} from "../../app/app.js" */
/** @import {Entry} from "../../club/own/entry.js" */
import { restOfDeck } from "../../club/own/deal.js";
import * as entries from "../../club/own/entry.js";
import { keptGame } from "../../device/sessions/own.js";
import { RULES } from "../../facts.js";
import { GolfError } from "../../game/errors.js";
import { button, h, icon, repaint } from "../../ui/dom.js";
import { picker } from "../../ui/parts.js";
import { sayError } from "../../ui/refusals.js";
import { Pad } from "./pad.js";
import { pileAt, placeName, places } from "./places.js";

/** @param {App} app @param {string} [corrects] the link of a game whose cards to begin with */
export async function openEntry(app, corrects) {
  const kept = app.profile.info.own_entry;
  let entry = kept ?? entries.blankEntry(app.settings.rules);
  if (corrects && corrects !== entry.corrects) {
    if (!(await mayClear(app, entry))) return;
    entry = entries.entryOf(corrects);
  }
  new EntrySheet(app, entry);
}

/** @param {App} app @param {Entry} entry */
const mayClear = async (app, { cards }) => !cards.some(Boolean) || app.sheets.confirm("ask.clear");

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
    const actions = h("div", { class: "actions" }, clear, this.#start);
    const keys = h("p", { class: "aside keys" }, t("entry.keys"));
    const { dialog, closed } = app.sheets.open(
      "own.enter",
      "own-entry",
      h("div", { class: "form" }, this.#felt, this.#options, actions),
      h("div", { class: "dock" }, this.#prompt, this.#pad.element, keys),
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
    closed.addEventListener("abort", () => app.tab.set(`${app.name} entry`, ""));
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
    void this.#app.profile.note({ own_entry: this.#entry });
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
    if (await mayClear(this.#app, this.#entry))
      this.#change(({ rules }) => entries.blankEntry(rules));
  }

  async #play() {
    const [app, { corrects }] = [this.#app, this.#entry];
    const made = keptGame(app, corrects)?.made ?? 0;
    try {
      await app.go.playOwn(entries.finish(this.#entry), { corrects });
    } catch (reason) {
      return this.#refuse(reason);
    }
    void app.profile.note({ own_entry: null });
    const kept = app.game?.version ?? 0;
    if (kept < made) app.messages.notify(app.t("own.movesDropped", { move: kept + 1 }));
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
    this.#app.tab.set(`${this.#app.name} entry`, entry.corrects ?? "new"); // for a reload
    const select = (/** @type {number} */ cursor) => this.#change((one) => ({ ...one, cursor }));
    const hadFocus = this.#felt.contains(document.activeElement);
    repaint(this.#felt, ...places(t, entry, marked, select));
    this.#showOptions();
    this.#pad.show(restOfDeck(entries.ranksIn(entry)));

    const [name, tip] =
      entry.cursor === entries.END
        ? [t("entry.done"), t("entry.tip.done")]
        : [placeName(t, entry.cursor), t(`entry.tip.${pileAt(entry.cursor)}`)];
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
    /** @type {[string, string][]} */
    const names = RULES.map((rules) => [rules, t(`terms.rules.${rules}`)]);
    const choose = (/** @type {any} */ rules) => this.#change((one) => ({ ...one, rules }));
    const rules = picker("entry-rules", t("settings.rules.label"), names, entry.rules, choose);
    repaint(this.#options, toggle("isOrdered"), toggle("isUnderWay"), rules);
  }
}
