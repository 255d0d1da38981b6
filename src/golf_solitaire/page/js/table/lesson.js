// The one thing to take from a hole that is over, on the button that opens its review.
//
// It costs no claim to be unaided: it rests on no sight of the stock, and the only way on from a
// stuck hole is an undo, which is help already.

/** @import {App} from "../app/app.js" */
/** @import {Hole} from "../club/play/hole.js" */
/** @import {Game} from "../device/sessions/session.js" */
import { splitOf } from "../club/coach/analysis.js";
import { slipsIn } from "../club/coach/findings.js";
import { SHOWN } from "../device/analyst/analyst.js";
import { ignoreRefusal } from "../game/errors.js";
import { h, icon } from "../ui/dom.js";

/** @param {App} app @param {Game} game @param {AbortSignal} until */
export function lessonButton(app, game, until) {
  const [{ t }, hole] = [app, app.session?.hole?.()];
  if (!hole) return false;
  const line = h("span");
  const say = (/** @type {string} */ text) => line.replaceChildren(text);
  if (game.status === "won" && game.tally === game.best_possible) say(t("result.perfect"));
  else if (game.decks === 1 && game.moves) {
    say(t("hint.thinking"));
    lessonOf(app, hole, until)
      .then(say)
      .catch((reason) => {
        say("");
        ignoreRefusal(reason);
      });
  }
  const onclick = () => app.open.review(game.id);
  const attributes = { type: "button", class: "lesson", "data-name": "result.review", onclick };
  return h("button", attributes, h("b", {}, t("result.review"), icon("forward")), " ", line);
}

/** @param {App} app @param {Hole} hole @param {AbortSignal} until */
export async function lessonOf({ analyst, t }, { positions, moves }, until) {
  const { steps } = await splitOf(positions[0], moves, analyst.engine(SHOWN, until));
  const [worst] = slipsIn(steps);
  const count = Math.round(worst?.cost ?? 0);
  if (!count) return t("result.noSlip");
  return t(worst.move === "resign" ? "plain.stopping" : "result.slip", { count });
}
