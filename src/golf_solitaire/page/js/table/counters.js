// The figures and labels around the board.

/** @import {Game} from "../device/session.js" */
import { profile, settings } from "../device/device.js";
import { RANKS } from "../game/rules.js";
import { byId, h, repaint, setAvailable } from "../ui/dom.js";
import { number, t } from "../ui/language.js";
import { gameName, gradeName, isolated, rankSign, termsName } from "../ui/words.js";

/** @param {Game} game @param {boolean} restarted which Undo can take back */
export function showCounters(game, restarted) {
  const texts = {
    "deal-name": game.sealed ? isolated(game.sealed.league.name) : gameName(game),
    // The score's own label names the scoring.
    "deal-terms": termsName({ ...game, scoring: "golf" }),
    "deal-grade": (!isBlind(game) && gradeName(game)) || "",
    "tally-name": t(`terms.tally.${game.scoring}`),
    tally: number(game.tally),
    "stock-left": game.stock,
    run: game.run,
    "longest-run": game.longest_run,
    "hints-left": game.hints_left,
  };
  for (const [id, text] of Object.entries(texts)) byId(id).textContent = String(text);
  byId("hint").ariaLabel = t("table.hintsLeft", { count: game.hints_left });

  byId("share").hidden = !game.deal;
  const canGoBack = Boolean(game.moves) && !game.sealed;
  setAvailable(byId("undo"), canGoBack || restarted);
  setAvailable(byId("restart"), canGoBack);
  setAvailable(byId("hint"), !game.sealed);
  setAvailable(byId("redo"), Boolean(game.redo));
  for (const mode of ["casual", "round", "daily"])
    byId(mode).ariaCurrent = String(game.kind === mode);

  byId("ranks").hidden = !settings.count_ranks;
  if (settings.count_ranks)
    repaint(
      byId("ranks"),
      RANKS.map((rank) => rankCount(rank, game.unseen[rank])),
    );
}

/** Whoever asked for any shuffle does not want to know yet whether it can be won. @param {Game} game */
function isBlind({ kind, status, by_number, round }) {
  const from = profile.saved.rounds.get(round ?? "") ?? settings;
  const isRandom = kind === "round" || (kind === "casual" && !by_number);
  return isRandom && !from.winnable_only && status === "playing";
}

/** @param {string} rank @param {number} count */
function rankCount(rank, count) {
  return h(
    "li",
    { class: !count && "gone" },
    h("b", { "aria-hidden": "true" }, rankSign(rank)),
    h("span", { "aria-hidden": "true" }, count),
    h("span", { class: "unseen" }, t("table.rankCount", { rank, left: count })),
  );
}
