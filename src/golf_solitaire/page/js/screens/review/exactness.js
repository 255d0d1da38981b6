// Says whether a review is exact, and has the server make it so where there is one.

/** @import {App} from "../../app/app.js" */
/** @import {Findings} from "../../club/coach/findings.js" */
/** @import {Game} from "../../club/play/game.js" */
/** @import {ExactReview} from "../../device/exact-review.js" */
import { exactReview } from "../../device/exact-review.js";
import { GolfError } from "../../game/errors.js";
import { button, h, repaint } from "../../ui/dom.js";
import { aside } from "../../ui/parts.js";

const POLL_MS = 400;

/**
 * @param {App} app @param {Game} game @param {Findings} first @param {HTMLDialogElement} dialog
 * @param {(exact: Findings) => void} onExact
 */
export function exactness(app, game, first, dialog, onExact) {
  const { t } = app;
  const job = exactReview(app, game);
  const element = h("div", { class: "exactness" });
  const bar = h("progress", { id: "exact-progress" });
  const label = h("label", { for: bar.id });
  let timer = 0;

  /** @param {boolean} isExact */
  function rest(isExact) {
    const mayAsk = !isExact && job.isOffered && navigator.onLine;
    repaint(
      element,
      aside(t(isExact ? "review.exact" : "review.estimates")),
      mayAsk && button(t, "review.makeExact", start, "small"),
    );
  }

  /** @param {number} done */
  function work(done) {
    bar.value = done;
    label.textContent = t("review.progress", { share: t.percent(done) });
    if (element.contains(bar)) return;
    const cancel = button(t, "sheet.cancel", () => job.cancel().then(show), "small");
    repaint(element, h("div", {}, label, bar, aside(t("review.goesOn"))), cancel);
  }

  async function start() {
    work(0);
    try {
      show(await job.start());
    } catch (error) {
      rest(false);
      throw error;
    }
  }

  /** @param {ExactReview} review */
  function show(review) {
    clearTimeout(timer);
    if (!dialog.open) return;
    if (review.progress !== null) {
      work(review.progress);
      timer = setTimeout(poll, POLL_MS);
      return;
    }
    rest(review.exact);
    const failure = `review.failure.${review.failure_code}`;
    if (review.exact) {
      onExact(review);
      app.messages.notify(t("review.nowExact"));
    } else if (t.has(failure)) app.messages.notify(t(failure));
  }

  /** A server that is away may be restarting, and then has something to say. */
  async function poll() {
    try {
      show(await job.read());
    } catch (error) {
      if (!(error instanceof GolfError)) throw error;
      if (dialog.open) timer = setTimeout(poll, 5 * POLL_MS);
    }
  }

  rest(first.exact);
  if (job.wasAsked && !first.exact && navigator.onLine) void poll();
  return element;
}
