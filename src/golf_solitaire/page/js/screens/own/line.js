// The solver's line through the player's own deal, to follow a move at a time.

/** @import {App} from "../../app/app.js" */
import { findingsFrom } from "../../club/coach/findings.js";
import { dealIn } from "../../club/own/deal.js";
import { WAITING } from "../../device/analyst/analyst.js";
import { h } from "../../ui/dom.js";
import { labels, sayBest, termsName } from "../../ui/names.js";
import { aside, lead } from "../../ui/parts.js";
import { Replay } from "../review/replay.js";

/** @param {App} app @param {string} query of a deal whose stock is in order */
export function openLine(app, query) {
  const [{ t }, { start }] = [app, dealIn(query)];
  return app.sheets.load("own.line", "review", async (sheet) => {
    const found = await app.analyst.engine(WAITING, sheet.closed).hindsight(start, []);
    const { best_line: moves, best_line_score: score } = found;
    const replay = new Replay(app, "watch.moves");
    const terms = termsName(t, { rules: start.rules, decks: 1, scoring: "golf" });
    const summary = [aside(labels(t("own.name"), terms)), lead(sayBest(t, score))];
    sheet.paint(h("div", { class: "review-summary" }, summary), replay.element);
    const game = { moves: moves.join(" "), status: /** @type {const} */ ("resigned") };
    replay.load({ ...findingsFrom([], moves, score), ...found, game, start });
  });
}
