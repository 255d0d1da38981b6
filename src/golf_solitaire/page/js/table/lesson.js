// The one thing to take from a hole that is over, on the button that opens its review.
//
// Showing it is no help: the only way on from a stuck hole is an undo, which is help already.

/** @import {App} from "../app/app.js" */
/** @import {Hole} from "../club/play/hole.js" */
/** @import {Game} from "../device/sessions/session.js" */
import { splitOf } from "../club/coach/analysis.js";
import { assessed } from "../club/coach/blame.js";
import { bestPossible } from "../club/play/game.js";
import { SHOWN } from "../device/analyst/analyst.js";
import { ignoreRefusal } from "../game/errors.js";
import { h, icon } from "../ui/dom.js";
import { sayChoices } from "../ui/plain-words.js";

/** @param {App} app @param {Game} game @param {AbortSignal} until */
export function lessonButton(app, game, until) {
  const [{ t }, hole] = [app, app.session?.hole?.()];
  if (!hole) return false;
  const line = h("span");
  const say = (/** @type {string} */ text) => line.replaceChildren(text);
  // The view of a stuck hole has no best score, since the hole is still open.
  const stored = app.saved.games.get(game.id);
  if (game.tally === (stored ? bestPossible(stored) : game.best_possible)) say(t("result.perfect"));
  else if (game.moves) {
    say(t("hint.thinking"));
    lessonOf(app, game, hole, until)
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

/** @param {App} app @param {Game} game @param {Hole} hole @param {AbortSignal} until */
async function lessonOf({ analyst, saved, t }, game, hole, until) {
  const engine = analyst.engine(SHOWN, until);
  const found = await splitOf(hole.positions[0], hole.moves, engine);
  const { steps } = await assessed(found, hole, saved.games.get(game.id) ?? game, engine);
  return sayChoices(t, steps);
}
