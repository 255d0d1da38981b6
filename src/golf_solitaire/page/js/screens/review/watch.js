// Someone's play of a hole, move by move, with what the caddie makes of it.

/** @import {Line} from "../../club/friends/challenge.js" */
import { startOf } from "../../club/play/game.js";
import { findingsOfLine } from "../../device/reviews.js";
import { split } from "../../game/position.js";
import { h } from "../../ui/dom.js";
import { number, t } from "../../ui/language.js";
import { signed } from "../../ui/words.js";
import { aside, figures } from "../parts.js";
import { loadSheet } from "../sheet.js";
import { Replay } from "./replay.js";

/** @param {string} name @param {Omit<Line, "deal" | "helped">} line */
export function watch(name, line) {
  /** @param {import("../sheet.js").Sheet} sheet */
  async function fill(sheet) {
    const findings = await findingsOfLine(line, split(line.moves));
    if (!sheet.dialog.open) return;
    const { score, luck, decision_cost } = findings;
    const replay = new Replay("watch.moves");
    /** @type {[string, string][]} */
    const parts = [[t("terms.tally.golf"), number(score)]];
    if (luck !== null && decision_cost !== null)
      parts.push([t("watch.luck"), signed(luck)], [t("watch.decisions"), signed(decision_cost)]);
    sheet.paint(
      h(
        "div",
        { class: "review-summary" },
        h("p", { class: "lead name" }, h("bdi", {}, name)),
        figures(parts),
      ),
      replay.element,
      aside(t(luck === null ? "review.twoDecks" : "watch.about")),
    );
    sheet.dialog.addEventListener("close", () => replay.stop());
    const game = { moves: line.moves, status: /** @type {const} */ ("resigned") };
    replay.load({ ...findings, game, start: startOf(line) });
    replay.play();
  }
  return loadSheet("watch.title", "review", fill, t("watch.waiting"));
}
