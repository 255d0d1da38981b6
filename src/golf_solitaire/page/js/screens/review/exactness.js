// Says whether a review is exact, and has the server make it so where there is one.

/** @import {Findings} from "../../club/coach/findings.js" */
/** @import {Game} from "../../club/play/game.js" */
/** @import {ExactReview} from "../../device/reviews.js" */
import { exactReview } from "../../device/reviews.js";
import { GolfError } from "../../game/errors.js";
import { button, h, repaint } from "../../ui/dom.js";
import { has, percent, t } from "../../ui/language.js";
import { notify } from "../../ui/messages.js";
import { aside } from "../parts.js";

const POLL_MS = 400;

/**
 * @param {Game} game @param {Findings} first @param {HTMLDialogElement} dialog
 * @param {(exact: Findings) => void} onExact
 */
export function exactness(game, first, dialog, onExact) {
  const job = exactReview(game);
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
      mayAsk && button("review.makeExact", start, "small"),
    );
  }

  /** @param {number} done */
  function work(done) {
    bar.value = done;
    label.textContent = t("review.progress", { share: percent(done) });
    if (element.contains(bar)) return;
    const cancel = button("review.cancel", () => job.cancel().then(show), "small");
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
      notify(t("review.nowExact"));
    } else if (has(failure)) notify(t(failure), { error: true });
  }

  /** A server that is away may be restarting, and then has something to say. */
  async function poll() {
    try {
      show(await job.read());
    } catch (error) {
      if (!(error instanceof GolfError)) throw error;
      if (error.code === "no_review") rest(false);
      else if (dialog.open) timer = setTimeout(poll, 5 * POLL_MS);
    }
  }

  rest(first.exact);
  if (job.wasAsked && !first.exact && navigator.onLine) void poll();
  return element;
}
