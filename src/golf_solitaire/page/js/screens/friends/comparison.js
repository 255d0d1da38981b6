// Two results of the same cards, side by side.

/** @import {App} from "../../app/app.js" */
/** @import {Split} from "../../club/coach/findings.js" */
/** @import {Sheet} from "../../ui/sheets.js" */
/** @import {Line} from "../../club/friends/challenge.js" */
/** @import {Play} from "../../club/friends/challenge-link.js" */
/** @import {Duel} from "../../club/friends/duel.js" */
import { sum } from "../../club/builtins.js";
import { splitOf } from "../../club/coach/analysis.js";
import { isAided, talliesOf, totalOf } from "../../club/friends/challenge.js";
import { writeChallenge } from "../../club/friends/challenge-link.js";
import { triesOf } from "../../club/friends/duel.js";
import { startOf } from "../../club/play/game.js";
import { SHOWN } from "../../device/analyst/analyst.js";
import { split } from "../../game/position.js";
import { button, h } from "../../ui/dom.js";
import { sentences } from "../../ui/language.js";
import { challengeName, duelNames, labels, sayWinner, signed, termsName } from "../../ui/names.js";
import { aside, dataTable, tableRow } from "../../ui/parts.js";

/** @param {App} app @param {Sheet} sheet @param {Duel & {ours: Play}} duel @param {Line[]} dealt the holes of either play */
export async function compare(app, sheet, duel, dealt) {
  const [{ t, open }, { role, ours, theirs, game, isSent }] = [app, duel];
  const plays = [ours, theirs];
  const sides = plays.map(({ holes }) => holes.map((hole, n) => ({ ...dealt[n], ...hole })));
  const names = duelNames(t, duel);
  const tallies = plays.map(talliesOf);

  /** @param {number} side @param {number} hole */
  const mark = (side, hole) => {
    const score = tallies[side][hole];
    const label = labels(t.number(score), names[side], t("terms.hole", { hole: hole + 1 }));
    const onclick = () => open.watch(names[side], sides[side][hole], theirs.scoring);
    const attributes = { type: "button", class: "mark", "aria-label": label, onclick };
    return h("div", {}, h("button", attributes, t.number(score)), splits[side][hole]);
  };
  const isRound = dealt.length > 1;
  const splits = sides.map((lines) => lines.map(() => h("small", { class: "split" })));
  const [luck, decisions] = [0, 1].map(() => sides.map(() => h("span", {}, "…")));
  const header = [isRound ? t("round.hole") : t("challenge.player"), ...names];
  /** @param {string} key @param {string} look @param {Play} [replyTo] */
  const send = (key, look, replyTo) => {
    const challenge = { ...ours, holes: sides[0], replyTo };
    return button(t, key, () => open.newChallenge(game ?? "", challenge), look);
  };
  const joinIn = () => open.challenge(writeChallenge(ours));
  sheet.paint(
    h("p", { class: "lead name" }, sayWinner(t, duel)),
    aside(labels(challengeName(t, theirs), termsName(t, theirs))),
    dataTable(
      "scorecard duel",
      t("round.scorecard"),
      header,
      isRound &&
        h(
          "tbody",
          {},
          dealt.map((_, n) => tableRow([n + 1, mark(0, n), mark(1, n)])),
        ),
      h(
        "tfoot",
        {},
        tableRow([
          t(`terms.tally.${theirs.scoring}`),
          ...plays.map((play) => t.number(totalOf(play))),
        ]),
        tableRow([t("watch.luck"), ...luck]),
        tableRow([t("watch.decisions"), ...decisions]),
        tableRow([
          t("challenge.unaided"),
          ...plays.map((play) => t(isAided(play) ? "challenge.no" : "challenge.yes")),
        ]),
      ),
    ),
    aside(
      sentences(
        role === "invited" && isSent && t("challenge.sentCounts"),
        !isSent && triesOf(app.saved, theirs).length > 1 && t("challenge.firstCounts"),
        role !== "onlooker" && isAided(ours) && t("challenge.youHadHelp"),
        isRound && t("challenge.tapScore"),
        t("watch.about"),
      ),
    ),
    h(
      "div",
      { class: "actions pinned" },
      !isRound &&
        button(
          t,
          "challenge.watch",
          () => open.watch(names[1], sides[1][0], theirs.scoring),
          "wide",
        ),
      role === "invited" && [
        send("challenge.another", ""),
        send("challenge.reply", "primary", theirs),
      ],
      role === "challenger" && send("challenge.another", "primary wide"),
      role === "onlooker" && button(t, "challenge.play", joinIn, "primary wide"),
    ),
  );

  const engine = app.analyst.engine(SHOWN, sheet.closed);
  /** @type {Split[][]} */
  const found = [[], []];
  for (const [hole, side] of dealt.flatMap((_, n) => [
    [n, 0],
    [n, 1],
  ])) {
    const played = sides[side][hole];
    const parts = await splitOf(startOf(played), split(played.moves), engine);
    found[side].push(parts);
    splits[side][hole].textContent = t("challenge.split", {
      luck: signed(t, parts.luck),
      decisions: signed(t, parts.decision_cost),
    });
    // A sum of some of the holes would read as the round's.
    if (found[side].length < dealt.length) continue;
    luck[side].textContent = signed(
      t,
      sum(found[side], (one) => one.luck),
    );
    decisions[side].textContent = signed(
      t,
      sum(found[side], (one) => one.decision_cost),
    );
  }
}
