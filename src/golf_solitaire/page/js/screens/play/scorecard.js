// Rounds and their scorecards.

import { endRound, levelFor } from "../../club/commands.js";
import { goesOn } from "../../club/play/hole.js";
import { HOLES } from "../../club/play/rounds.js";
import { termsOf } from "../../club/settings.js";
import { roundViews } from "../../club/views.js";
import { keep, profile, settings } from "../../device/device.js";
/** @import {Summary} from "../../club/play/game.js" */
/** @import {RoundView as Round} from "../../club/views.js" */
import * as session from "../../device/session.js";
import { continueRound, playRound, resign } from "../../navigation.js";
import { button, h } from "../../ui/dom.js";
import { number, sentences, t } from "../../ui/language.js";
import { dealsName, labels, standing, termsName } from "../../ui/words.js";
import { open } from "../open.js";
import { aside, row, rows, section } from "../parts.js";
import { confirm, openSheet } from "../sheet.js";
import { challengeButton, shareRound } from "./share.js";

const TITLE = "round.title";

/** The round on the table, or the one played last, or an invitation. */
export function openRounds() {
  const { saved } = profile;
  const id = session.current()?.round;
  const others = saved.roundsInProgress().filter(({ round }) => round.id !== id);
  const cards = [...(id ? [saved.scorecard(id)] : []), ...others.slice(0, 10)];
  const [round, ...rest] = roundViews(saved, cards, Date.now());
  openSheet(
    TITLE,
    "",
    round ? scorecard(round) : invitation(),
    rest.length > 0 && section(t("round.others"), rows(rest.map(otherRound))),
  );
}

/** @param {string} id */
export function openScorecard(id) {
  const [round] = roundViews(profile.saved, [profile.saved.scorecard(id)], Date.now());
  openSheet(TITLE, "", scorecard(round));
}

/** @param {string} id */
export function finishRound(id) {
  keep(endRound(profile.saved, id, Date.now()));
  openScorecard(id);
}

function invitation() {
  const goal = settings.scoring === "golf" && t("round.parIs");
  return [
    h("img", { class: "crest", src: "img/icon.svg", alt: "" }),
    h("p", { class: "lead" }, sentences(t("round.invitation"), goal)),
    aside(
      t("round.waits", {
        terms: conditions({ ...settings, grade: levelFor({}, settings) ?? null }),
      }),
    ),
    h(
      "div",
      { class: "actions" },
      button("round.start", () => playRound({}), "primary wide"),
    ),
  ];
}

/** @param {Pick<Round, "rules" | "decks" | "scoring" | "winnable_only" | "grade">} round */
function conditions(round) {
  return labels(termsName(round), dealsName(round));
}

/** @param {Round} round */
function otherRound(round) {
  return row(
    standing(round),
    conditions(round),
    button("deals.resume", () => continueRound(round.id), "small"),
  );
}

/** @param {Round} round */
function scorecard(round) {
  const game = session.current();
  const canResign = game?.round === round.id && game.status === "playing";
  const share = button("share.link", () => shareRound(round));
  const deals = round.holes.map(({ deal }) => deal);
  const again = () =>
    playRound({
      deals,
      ...termsOf(round),
      winnable_only: round.winnable_only,
      grade: round.grade ?? undefined,
    });
  const actions =
    round.status === "playing"
      ? [
          button("round.continue", () => continueRound(round.id), "primary"),
          share,
          canResign && button("round.resign", resign),
          endButton(round, canResign ? "" : "wide"),
        ]
      : [
          button("round.start", () => playRound({}), "primary"),
          round.status === "finished" ? challengeButton(round.id) : share,
          button("round.again", again, "wide"),
        ];
  const best =
    round.best_total !== null && !round.is_best && t("round.yourBest", { total: round.best_total });
  return [
    h("p", { class: "lead" }, verdict(round)),
    aside(t("round.tapScore", { terms: labels(conditions(round), best) })),
    table(round),
    h("div", { class: "actions" }, actions),
  ];
}

/** @param {Round} round */
function verdict(round) {
  if (round.fork_of) return t("round.setAside");
  if (round.status === "abandoned")
    return t("round.abandoned", { hole: round.holes.filter(({ game }) => game).length });
  const first = round.holes[0].game;
  if (first?.is_open) return t("round.first");
  const praise = [round.excellent && t("round.excellent"), round.is_best && t("round.isBest")];
  return sentences(standing(round), ...praise);
}

/** @param {Round} round */
function table(round) {
  const par = round.par && round.par / round.holes.length;
  const bests = round.holes.flatMap(({ game }) => game?.best_possible ?? []);
  const hasBest = round.scoring === "cards" || (round.scoring === "golf" && round.decks === 1);
  /** @param {number} strokes */
  const signed = (strokes) =>
    strokes > 0 ? `+${strokes}` : strokes ? number(strokes) : t("round.level");
  /** @param {"th" | "td"} tag @param {import("../../ui/dom.js").Leaf[]} cells */
  const line = (tag, [hole, itsPar, score, total, toPar, best], look = "") =>
    h(
      "tr",
      { class: look },
      h("th", { scope: tag === "th" ? "col" : "row" }, hole),
      par !== null && h(tag, {}, itsPar),
      h(tag, {}, score),
      h(tag, {}, total),
      par !== null && h(tag, {}, toPar),
      hasBest && h(tag, {}, best),
    );

  let total = 0;
  const holes = round.holes.map(({ number: hole, game }) => {
    if (game?.is_open) return line("td", [hole, par, h("small", {}, t("round.inPlay"))], "current");
    if (!game || goesOn(game.status)) return line("td", [hole, par]);
    total += game.tally;
    const best = game.best_possible !== null && number(game.best_possible);
    return line("td", [
      hole,
      par,
      mark(game, par),
      number(total),
      signed(total - hole * (par ?? 0)),
      best,
    ]);
  });
  const bestTotal = bests.length > 0 && number(bests.reduce((sum, best) => sum + best));
  return h(
    "table",
    { class: "scorecard" },
    h("caption", { class: "unseen" }, t("round.scorecard")),
    h(
      "thead",
      {},
      line("th", [
        t("round.hole"),
        t("round.par"),
        t(`terms.tally.${round.scoring}`),
        t("round.total"),
        t("round.toPar"),
        t("result.best"),
      ]),
    ),
    h("tbody", {}, holes),
    h(
      "tfoot",
      {},
      line("td", [
        t("round.out"),
        round.par,
        number(total),
        "",
        signed(round.to_par ?? 0),
        bestTotal,
      ]),
    ),
  );
}

/** As on a golf card, a circle is under par and a square is over. It opens the hole's review. */
function mark(/** @type {Summary} */ game, /** @type {number | null} */ par) {
  const shape = par === null || game.tally === par ? "" : game.tally < par ? "under" : "over";
  const label = t("round.reviewHole", { score: game.tally, hole: game.hole });
  const attributes = {
    type: "button",
    class: `mark ${shape}`,
    "aria-label": label,
    title: t("result.review"),
  };
  return h("button", { ...attributes, onclick: () => open.review(game) }, number(game.tally));
}

/** On the ninth hole, scoring it as it stands finishes the round. @param {Round} round */
function endButton(round, look = "") {
  const ninth = round.holes[HOLES - 1].game;
  const end = async () => {
    const question = ninth
      ? confirm("ask.endHole", { count: ninth.score })
      : confirm("ask.abandon");
    if (await question) finishRound(round.id);
  };
  return button(ninth ? "result.finishRound" : "round.abandon", end, look);
}
