// What a result says, and what it offers to do next.

/** @import {App} from "../app/app.js" */
/** @import {Calendar} from "../club/views.js" */
/** @import {Game} from "../device/sessions/session.js" */
/** @import {T} from "../ui/language.js" */
import { levelOf } from "../club/play/daily.js";
import { HOLES } from "../facts.js";
import { button, h } from "../ui/dom.js";
import { labels, sayStreak } from "../ui/names.js";
import { figures } from "../ui/parts.js";
import { rivalry } from "../ui/rival.js";
import { challengeButton } from "../ui/share.js";
import { nextGrade, sayChallenge, sayPar } from "./verdict.js";

/** Whether the table was cleared comes first. A challenge may be lost all the same. @param {App} app @param {Game} game */
export function titleOf(app, game) {
  if (game.status !== "won") return app.t("result.lost", { count: game.score });
  return app.t(sayChallenge(app, game) ? "result.cleared" : "result.won");
}

/** A win has room for figures, and a loss has a line. @param {App} app @param {Game} game @param {AbortSignal} until */
export function factsOf(app, game, until) {
  const { t } = app;
  const { scoring, tally, best_possible, longest_run } = game;
  const isWon = game.status === "won";
  /** @type {[string, number | null | undefined][]} */
  const all = [
    [t(`terms.tally.${scoring}`), isWon || scoring === "points" ? tally : null],
    [t("result.best"), isWon ? best_possible : null],
    [t("result.longestRun"), longest_run || null],
  ];
  /** @type {[string, string][]} */
  const known = all.flatMap(([name, value]) =>
    typeof value === "number" ? [[name, t.number(value)]] : [],
  );
  const line = isWon ? [] : known.map(([name, value]) => t("result.figure", { name, value }));
  const duel = sayChallenge(app, game);
  return [
    h("p", { id: "result-par" }, labels(sayPar(t, game), ...line)),
    isWon && figures(known),
    h("p", { id: "result-note" }, noteOn(t, game)),
    duel ? h("p", {}, duel) : isWon && game.offers.includes("review") && rivalry(app, game, until),
  ];
}

/** @param {T} t @param {Game} game */
function noteOn(t, game) {
  if (game.is_open) return "";
  if (game.own) return t("own.noRecord");
  if (game.kind === "practice") return t("result.practice");
  if (game.status !== "won") return "";
  return t(game.stock ? "result.spare" : "result.noneSpare", { count: game.stock });
}

/** @param {T} t @param {Game} game @param {Calendar} calendar */
export function streakNote(t, game, calendar) {
  const streak = calendar.streaks.find(({ rules }) => rules === game.rules);
  return game.counts_for_streak && streak ? sayStreak(t, streak) : t("message.otherDay");
}

/** In the order of the table's own buttons. @param {App} app @param {Game} game */
export function choices(app, game) {
  const { t, go, open } = app;
  const { id, hole, league } = game;
  const round = app.saved.rounds.get(game.round ?? "")?.abandoned ? null : game.round;
  const isWon = game.status === "won";
  const newDeal = (look = "") => button(t, "table.newDeal", () => go.newDeal(), look);
  const challenge = (of = id) => challengeButton(app, of, isWon ? "" : "corner");
  if (league)
    return [newDeal(), button(t, "league.table", () => open.league(league.id), "primary")];

  const again = (!isWon || game.own) && button(t, "result.again", () => tryAgain(app, game));
  if (game.own) return [button(t, "own.enter", () => open.entry(), "primary"), again];
  if (round && hole && hole < HOLES)
    return [button(t, "result.nextHole", () => go.goToHole(round, hole + 1), "primary"), again];
  if (round) {
    const label = game.is_open ? "result.finishRound" : "round.scorecard";
    const finish = button(t, label, () => open.finishedRound(round), "primary");
    return game.is_open ? [finish, again] : [finish, newDeal(), challenge(round)];
  }
  if (game.kind === "practice" && game.deal) return [newDeal("primary"), again];
  const grade = nextGrade(app, game);
  const moveUp = () => {
    app.changeSettings({ grade });
    return go.newDeal();
  };
  const offer = grade && button(t, `result.moveUp.${grade}`, moveUp, "wide");
  return [newDeal("primary"), again, challenge(), offer];
}

/**
 * Trying again makes a new game, so the lost one keeps its result. A daily deal's counts, and any
 * other is practice. The player's own deal has no result to keep.
 * @param {App} app @param {Game} game
 */
function tryAgain({ go }, game) {
  const { id, daily, rules, is_open } = game;
  if (game.own) return is_open ? go.act("restart") : go.playOwn(id, { from: 0 });
  if (!daily) return go.practise(id);
  return go.playDaily(rules, daily, levelOf(game), { resume: !is_open, replaces: [id] });
}
