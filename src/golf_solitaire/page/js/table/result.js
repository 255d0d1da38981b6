// What the table shows when a game has ended or has no more moves. A stuck game can go on, so its
// result lies clear of the cards and the controls, and can be put away.

/** @import {App} from "../app/app.js" */
/** @import {Game} from "../device/sessions/session.js" */
import { levelOf } from "../club/play/daily.js";
import { calendar, roundViews } from "../club/views.js";
import { Events } from "../device/events.js";
import { sayCourseResult } from "../ui/courses.js";
import { button, byId, h, iconButton, repaint } from "../ui/dom.js";
import { sentences } from "../ui/language.js";
import { standing } from "../ui/names.js";
import { choices, noteOn, rivalry, scores, streakNote, titleOf } from "./outcome.js";

// The buttons wake only after this long without a tap, so a flurry of taps cannot press one.
const QUIET_MS = 550;
const LONGEST_FLURRY_MS = 2000;

/** @typedef {{toggled: void}} ResultEvents It was put away, or brought back. */

/** @extends {Events<ResultEvents>} */
export class Result extends Events {
  #panel = byId("result");
  #actions = h("fieldset", { class: "actions" });
  #showing = "";
  #hidden = new AbortController();
  #wakeTimer = 0;
  #patientUntil = 0;
  #app;

  /** @param {App} app */
  constructor(app) {
    super();
    this.#app = app;
    addEventListener("pointerdown", () => {
      if (performance.now() < this.#patientUntil) this.#cutShort(QUIET_MS);
    });
    // Tab is never a stray key, and must find the buttons awake.
    addEventListener("keydown", ({ key }) => this.#cutShort(key === "Tab" ? 0 : QUIET_MS));
  }

  get isDismissed() {
    return this.#showing !== "" && this.#panel.hidden;
  }

  /** @param {Game} game @param {number} delay for a celebration, which any input cuts short */
  show(game, delay) {
    const [app, { t }, panel] = [this.#app, this.#app, this.#panel];
    const key = `${game.id} ${game.status} ${game.is_open} ${game.moves} ${t.locale}`;
    if (key === this.#showing) return this.#update(game);
    this.hide();
    this.#showing = key;
    const title = h(
      "h2",
      { id: "result-title", tabindex: -1, "aria-describedby": "result-facts" },
      titleOf(t, game),
    );
    panel.replaceChildren(
      h("img", { src: "img/icon.svg", alt: "" }),
      title,
      h(
        "div",
        { id: "result-facts" },
        scores(t, game),
        h("p", { id: "result-note" }, noteOn(t, game)),
        game.offers.includes("review") && rivalry(app, game, this.#hidden.signal),
      ),
      this.#actions,
      game.is_open ? iconButton(t, "close", "result.dismiss", () => this.dismiss()) : "",
    );
    repaint(this.#actions, choices(app, game));
    panel.dataset.status = game.status === "stuck" && !game.is_open ? "resigned" : game.status;
    panel.style.animationDelay = `${delay + 150}ms`;
    panel.hidden = false;
    this.#patientUntil = performance.now() + LONGEST_FLURRY_MS;
    this.#holdActions(delay + QUIET_MS);
    if (!app.sheets.all().length) title.focus({ preventScroll: true });
    this.#update(game);
  }

  dismiss() {
    if (this.#panel.hidden || this.#panel.dataset.status !== "stuck") return;
    const hadFocus = this.#panel.contains(document.activeElement);
    this.#panel.hidden = true;
    this.emit("toggled");
    if (hadFocus) byId("message-action").focus();
  }

  recall() {
    this.#panel.hidden = false;
    byId("result-title").focus();
    this.emit("toggled");
  }

  /** Answers whether the keyboard's focus was in it, and so needs a new home. */
  hide() {
    const hadFocus = this.#panel.contains(document.activeElement);
    this.#hidden.abort();
    [this.#panel.hidden, this.#showing, this.#hidden] = [true, "", new AbortController()];
    return hadFocus;
  }

  /** Add what depends on the round or on today's date. @param {Game} game */
  #update(game) {
    const [app, { saved, t }] = [this.#app, this.#app];
    if (game.round) {
      const [round] = roundViews(saved, [saved.scorecard(game.round)], app.now());
      const note = round.scored < Number(game.hole) ? "result.beforeHole" : "result.round";
      const medal = sayCourseResult(t, saved, game.round);
      if (round.scored) this.#note(sentences(t(note, { standing: standing(t, round) }), medal));
      if (round.status === "abandoned")
        repaint(this.#actions, choices(app, { ...game, round: null }));
    } else if (game.daily) {
      const days = calendar(saved, app.now(), app.utcOffset());
      if (game.status === "won") this.#note(streakNote(t, game, days));
      // A stuck game can still be undone and won, which may save its day.
      if (game.daily < days.today && !game.is_open) {
        const play = () => app.go.playDaily(game.rules, app.today(), levelOf(game));
        const today = button(t, "daily.play", play, "wide");
        repaint(this.#actions, choices(app, game), today);
      }
    }
  }

  /** It can change while the result shows, and so is spoken by itself. @param {string} text */
  #note(text) {
    const note = byId("result-note");
    if (note.textContent === text) return;
    note.textContent = text;
    this.#app.messages.announce(text);
  }

  /** Input during the hold brings the result forward. @param {number} hold */
  #cutShort(hold) {
    if (!this.#actions.disabled) return;
    for (const entrance of this.#panel.getAnimations()) entrance.finish();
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
