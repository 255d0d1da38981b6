// The figures and labels around the board.

import { RANKS } from "../facts.js";
/** @import {App} from "../app/app.js" */
/** @import {Game} from "../device/sessions/session.js" */
/** @import {T} from "../ui/language.js" */
import { byId, h, repaint, setAvailable, setText } from "../ui/dom.js";
import {
  courseNameOf,
  gameName,
  gradeName,
  isolated,
  labels,
  rankSign,
  termsName,
} from "../ui/names.js";

/** @param {App} app @param {Game} game */
export function showCounters(app, game) {
  const { t } = app;
  const round = app.saved.rounds.get(game.round ?? "");
  const course = round && courseNameOf(t, round);
  const name = course ? labels(t("terms.hole", { hole: game.hole }), course) : gameName(t, game);
  const texts = {
    "deal-name": game.league ? isolated(game.league.name) : name,
    // The score's own label names the scoring.
    "deal-terms": termsName(t, { ...game, scoring: "golf" }),
    "deal-grade": (!isBlind(app, game) && gradeName(t, game)) || "",
    "tally-name": t(`terms.tally.${game.scoring}`),
    tally: t.number(game.tally),
    "hints-left": game.hints_left ?? 0,
  };
  for (const [id, text] of Object.entries(texts)) setText(byId(id), String(text));
  const isFree = game.hints_left === Infinity;
  byId("hints-left").hidden = isFree;
  byId("hint").ariaLabel = isFree ? null : t("table.hintsLeft", { count: texts["hints-left"] });

  byId("share").hidden = !game.deal && !game.own;
  const canGoBack = Boolean(game.moves) && game.offers.includes("undo");
  setAvailable(byId("undo"), canGoBack || Boolean(game.restarted));
  setAvailable(byId("restart"), canGoBack);
  setAvailable(byId("hint"), game.offers.includes("hint"));
  setAvailable(byId("redo"), Boolean(game.redo));
  for (const mode of ["casual", "round", "daily"])
    byId(mode).ariaCurrent = String(game.kind === mode);
  const today = app.today();
  const todays = app.saved.summaries(({ day }) => day === today);
  const isWaiting = game.daily !== today && !todays.some(({ status }) => status === "won");
  byId("daily").title = isWaiting ? t("daily.play") : "";

  byId("ranks").hidden = !app.settings.count_ranks;
  if (app.settings.count_ranks)
    repaint(
      byId("ranks"),
      RANKS.map((rank) => rankCount(t, rank, game.unseen[rank])),
    );
}

/** Whoever asked for any shuffle does not want to know yet whether it can be won. @param {App} app @param {Game} game */
function isBlind(app, { kind, status, by_number, round }) {
  const from = app.saved.rounds.get(round ?? "") ?? app.settings;
  const isRandom = kind === "round" || (kind === "casual" && !by_number);
  return isRandom && !from.winnable_only && status === "playing";
}

/** @param {T} t @param {string} rank @param {number} count */
function rankCount(t, rank, count) {
  return h(
    "li",
    { class: !count && "gone" },
    h("b", { "aria-hidden": "true" }, rankSign(rank)),
    h("span", { "aria-hidden": "true" }, count),
    h("span", { class: "unseen" }, t("table.rankCount", { rank, left: count })),
  );
}
