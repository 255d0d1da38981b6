// What the table shows when a game has ended or has no more moves. It lies clear of the cards.

/** @import {App} from "../app/app.js" */
/** @import {Game} from "../device/sessions/session.js" */
import { byId, h, repaint } from "../ui/dom.js";
import { isPerfect } from "../ui/names.js";
import { lessonButton } from "./lesson.js";
import { choices, lineOf, titleOf } from "./outcome.js";

// The buttons wake only after this long without a tap, so a flurry of taps cannot press one.
const QUIET_MS = 550;
const LONGEST_FLURRY_MS = 2000;

// After a win, the last putt drops and the flag goes up.
const GREEN = `<svg class="green" viewBox="0 0 360 124" preserveAspectRatio="xMidYMax slice" aria-hidden="true">
  <circle cx="290" cy="36" r="17" fill="#f6d77d"/>
  <path d="M0 66q50-30 120-8t130-4 110 6v64H0z" fill="#7fb98a"/>
  <path d="M0 84q90-24 190-10t170-6v56H0z" fill="#3f9160"/>
  <ellipse cx="170" cy="102" rx="140" ry="17" fill="#62b277"/>
  <ellipse cx="180" cy="100" rx="13" ry="4" fill="#123a2b"/>
  <path d="M180 100V22" stroke="#fffdf7" stroke-width="3" stroke-linecap="round"/>
  <path class="flag" d="M181.5 22l38 13-38 13z" fill="#c8283a"/>
  <circle class="ball" cx="177" cy="97" r="4.5" fill="#fff"/></svg>`;

export class Result {
  #panel = byId("result");
  #actions = h("fieldset");
  #showing = "";
  #hidden = new AbortController();
  #wakeTimer = 0;
  #patientUntil = 0;
  #app;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    addEventListener("pointerdown", () => {
      if (performance.now() < this.#patientUntil) this.#cutShort(QUIET_MS);
    });
    // Tab is never a stray key, and must find the buttons awake.
    addEventListener("keydown", ({ key }) => this.#cutShort(key === "Tab" ? 0 : QUIET_MS));
  }

  /** Its heading, while it shows. */
  get title() {
    return this.#showing ? byId("result-title") : null;
  }

  /** @param {Game} game @param {number} delay for a celebration, which any input cuts short */
  show(game, delay) {
    const [app, { t }, panel] = [this.#app, this.#app, this.#panel];
    const { id, status, is_open, moves } = game;
    // The result is drawn again only if it has changed, as it may with its round or with the date.
    const line = Object.assign(lineOf(app, game), { id: "result-facts" });
    const isLeft = app.saved.rounds.get(game.round ?? "")?.abandoned;
    const key = [
      id,
      status,
      is_open,
      moves,
      t.locale,
      line.textContent,
      app.today(),
      isLeft,
    ].join();
    if (key === this.#showing) return;
    this.hide();
    this.#showing = key;
    const title = h(
      "h2",
      { id: "result-title", tabindex: -1, "aria-describedby": "result-facts" },
      titleOf(app, game),
    );
    panel.replaceChildren(h("div", { class: "result-head" }, title, line), this.#actions);
    if (game.status === "won") panel.insertAdjacentHTML("afterbegin", GREEN);
    repaint(this.#actions, lessonButton(app, game, this.#hidden.signal), choices(app, game));
    panel.classList.toggle("perfect", isPerfect(game));
    // The table's own Undo joins the panel, and so stays under the thumb and never sleeps.
    if (game.is_open && game.offers.includes("undo")) {
      byId("undo").className = "button";
      panel.append(byId("undo"));
    }
    panel.dataset.status = game.status === "stuck" && !game.is_open ? "resigned" : game.status;
    panel.style.animationDelay = `${delay + 150}ms`;
    panel.style.setProperty("--entrance", panel.style.animationDelay);
    [panel.hidden, byId("controls").hidden] = [false, true];
    this.#patientUntil = performance.now() + LONGEST_FLURRY_MS;
    this.#holdActions(delay + QUIET_MS);
    if (!app.sheets.all().length) title.focus({ preventScroll: true });
  }

  hide() {
    if (!this.#showing) return;
    this.#hidden.abort();
    [this.#panel.hidden, this.#showing, this.#hidden] = [true, "", new AbortController()];
    const [undo, controls] = [byId("undo"), byId("controls")];
    const hadFocus = document.activeElement === undo;
    [undo.className, controls.hidden] = ["", false];
    controls.append(undo);
    if (hadFocus) undo.focus({ preventScroll: true });
  }

  /** Input during the hold brings the result forward. @param {number} hold */
  #cutShort(hold) {
    if (!this.#actions.disabled) return;
    for (const entrance of this.#panel.getAnimations({ subtree: true })) entrance.finish();
    this.#holdActions(hold);
  }

  /** @param {number} milliseconds */
  #holdActions(milliseconds) {
    this.#actions.disabled = milliseconds > 0;
    clearTimeout(this.#wakeTimer);
    this.#wakeTimer = setTimeout(() => {
      this.#actions.disabled = false;
    }, milliseconds);
  }
}
