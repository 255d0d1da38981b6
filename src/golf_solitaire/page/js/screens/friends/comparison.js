// Two results of the same cards, side by side.

/** @import {App} from "../../app/app.js" */
/** @import {Split} from "../../club/coach/findings.js" */
/** @import {Sheet} from "../../ui/sheets.js" */
/** @import {Received} from "./challenge.js" */
import { sum } from "../../club/builtins.js";
import { splitOf } from "../../club/coach/analysis.js";
import { gamesOf, isAided, linesOf, tallyOf, totalOf } from "../../club/friends/challenge.js";
import { startOf } from "../../club/play/game.js";
import { SHOWN } from "../../device/analyst/analyst.js";
import { split } from "../../game/position.js";
import { button, h } from "../../ui/dom.js";
import { sentences } from "../../ui/language.js";
import { challengeName, friendName, labels, sayWinner, signed, termsName } from "../../ui/names.js";
import { aside } from "../../ui/parts.js";

/** @param {App} app @param {Sheet} sheet @param {Received} received @param {string[]} answers the player's holes or rounds */
export async function compare(app, sheet, { challenge, theirs }, [answer, later]) {
  const { t } = app;
  const ours = linesOf(app.saved, answer);
  const [{ scoring }] = gamesOf(app.saved, answer);
  const [sides, name] = [[ours, theirs], friendName(t, challenge.nickname)];
  const names = [t("challenge.you"), name];
  const totals = sides.map((lines) => totalOf(lines, scoring));

  /** @param {import("../../ui/dom.js").Leaf} title @param {import("../../ui/dom.js").Leaf[]} cells */
  const line = (title, cells) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, title),
      cells.map((cell) => h("td", {}, cell)),
    );
  /** @param {number} side @param {number} hole */
  const mark = (side, hole) => {
    const score = tallyOf(sides[side][hole], scoring);
    const label = t(`challenge.watchHole.${side ? "theirs" : "yours"}`, { score, hole: hole + 1 });
    const onclick = () => app.open.watch(names[side], sides[side][hole]);
    const attributes = { type: "button", class: "mark", "aria-label": label, onclick };
    return h("div", {}, h("button", attributes, t.number(score)), splits[side][hole]);
  };
  const isRound = ours.length > 1;
  const splits = sides.map((lines) => lines.map(() => h("small", { class: "split" })));
  const [luck, decisions] = [0, 1].map(() => sides.map(() => h("span", {}, "…")));
  const header = [isRound ? t("round.hole") : t("challenge.player"), ...names];
  sheet.paint(
    h("p", { class: "lead name" }, sayWinner(t, totals[0], totals[1], scoring, challenge.nickname)),
    aside(labels(challengeName(t, challenge), termsName(t, { ...challenge, scoring }))),
    h(
      "table",
      { class: "scorecard duel" },
      h("caption", { class: "unseen" }, t("round.scorecard")),
      h(
        "thead",
        {},
        h(
          "tr",
          {},
          header.map((text) => h("th", { scope: "col" }, text)),
        ),
      ),
      isRound &&
        h(
          "tbody",
          {},
          ours.map((_, n) => line(n + 1, [mark(0, n), mark(1, n)])),
        ),
      h(
        "tfoot",
        {},
        line(
          t(`terms.tally.${scoring}`),
          totals.map((total) => t.number(total)),
        ),
        challenge.decks === 1 && [
          line(t("watch.luck"), luck),
          line(t("watch.decisions"), decisions),
        ],
        line(
          t("challenge.unaided"),
          sides.map((lines) => t(isAided(lines) ? "challenge.no" : "challenge.yes")),
        ),
      ),
    ),
    aside(
      sentences(
        later && t("challenge.firstCounts"),
        isAided(ours) && t("challenge.youHadHelp"),
        isRound && t("challenge.tapScore"),
        t(challenge.decks === 1 ? "watch.about" : "review.twoDecks"),
      ),
    ),
    h(
      "div",
      { class: "actions pinned" },
      !isRound && button(t, "challenge.watch", () => app.open.watch(name, theirs[0]), "wide"),
      button(t, "challenge.another", () => app.open.newChallenge(answer)),
      button(t, "challenge.reply", () => app.open.newChallenge(answer, true), "primary"),
    ),
  );

  if (challenge.decks > 1) return;
  const engine = app.analyst.engine(SHOWN, sheet.closed);
  /** @type {Split[][]} */
  const found = [[], []];
  for (const [hole, side] of ours.flatMap((_, n) => [
    [n, 0],
    [n, 1],
  ])) {
    const played = sides[side][hole];
    const parts = await splitOf(startOf(played), split(played.moves), engine);
    found[side].push(parts);
    splits[side][hole].textContent = t("challenge.split", {
      luck: signed(t, parts.luck ?? 0),
      decisions: signed(t, parts.decision_cost ?? 0),
    });
    // A sum of some of the holes would read as the round's.
    if (found[side].length < ours.length) continue;
    luck[side].textContent = signed(
      t,
      sum(found[side], (one) => one.luck ?? 0),
    );
    decisions[side].textContent = signed(
      t,
      sum(found[side], (one) => one.decision_cost ?? 0),
    );
  }
}
