// Someone's play of a hole, move by move, with what the caddie makes of it.

import { reviewOf } from "../../club/coach/analysis.js";
/** @import {App} from "../../app/app.js" */
/** @import {Line} from "../../club/friends/challenge.js" */
/** @import {Scoring} from "../../facts.js" */
import { startOf } from "../../club/play/game.js";
import { WAITING } from "../../device/analyst/analyst.js";
import { split } from "../../game/position.js";
import { h } from "../../ui/dom.js";
import { golfScore, signed } from "../../ui/names.js";
import { aside, figures } from "../../ui/parts.js";
import { Replay } from "./replay.js";

/** @param {App} app @param {string} name @param {Omit<Line, "deal" | "helped">} line @param {Scoring} [scoring] of the challenge */
export function watch(app, name, line, scoring = "golf") {
  const { t } = app;
  /** @param {import("../../ui/sheets.js").Sheet} sheet */
  async function fill(sheet) {
    const findings = await reviewOf(
      startOf(line),
      split(line.moves),
      app.analyst.engine(WAITING, sheet.closed),
    );
    if (!sheet.dialog.open) return;
    const { score, luck, decision_cost } = findings;
    const replay = new Replay(app, "watch.moves");
    /** @type {[string, string][]} */
    const parts = [
      [t("terms.tally.golf"), golfScore(t, scoring, score)],
      [t("watch.luck"), signed(t, luck)],
      [t("watch.decisions"), signed(t, decision_cost)],
    ];
    sheet.paint(
      h(
        "div",
        { class: "review-summary" },
        h("p", { class: "lead name" }, h("bdi", {}, name)),
        figures(parts),
      ),
      replay.element,
      aside(t("watch.about")),
    );
    sheet.dialog.addEventListener("close", () => replay.stop());
    const game = { moves: line.moves, scoring, status: /** @type {const} */ ("resigned") };
    replay.load({ ...findings, game, start: startOf(line) });
    replay.play();
  }
  return app.sheets.load("watch.title", "review", fill, "watch.waiting");
}
