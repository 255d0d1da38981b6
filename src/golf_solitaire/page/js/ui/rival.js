// The caddie's own game of a player's cards. It takes seconds, and so is played only when asked for.

/** @import {App} from "../app/app.js" */
/** @import {Summary} from "../club/play/game.js" */
import { caddieLine } from "../club/coach/analysis.js";
import { startOf } from "../club/play/game.js";
import { SHOWN } from "../device/analyst/analyst.js";
import { along } from "../game/position.js";
import { leadOver, tally } from "../game/scoring.js";
import { button, h } from "./dom.js";

/** @param {App} app @param {Pick<Summary, "id" | "scoring" | "tally">} game @param {AbortSignal} until */
export function rivalry(app, game, until) {
  const { t } = app;
  const offer = button(t, "rival.ask", ask, "small");
  const line = h("p", { class: "rival", role: "status", tabindex: -1 }, offer);
  async function ask() {
    line.focus();
    line.textContent = t("rival.playing");
    try {
      const start = startOf(app.saved.game(game.id));
      const moves = await caddieLine(start, app.analyst.engine(SHOWN, until));
      const theirs = tally(game.scoring, along(start, moves)[moves.length], moves);
      const lead = leadOver(game.tally, theirs, game.scoring);
      const outcome = ["behind", "tied", "ahead"][Math.sign(lead) + 1];
      line.textContent = [
        t(`rival.${outcome}`, { count: Math.abs(lead) }),
        t(`rival.scored.${game.scoring}`, { count: theirs }),
      ].join("\n");
    } catch (error) {
      line.replaceChildren(offer);
      throw error;
    }
  }
  return line;
}
