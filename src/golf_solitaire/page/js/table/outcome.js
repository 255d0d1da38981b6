// A result is a headline, one line, and the buttons for what to do next.

/** @import {App} from "../app/app.js" */
/** @import {Game} from "../device/sessions/session.js" */
import { DEALS_OF_A_DAY, levelOf } from "../club/play/daily.js";
import { calendar, roundViews } from "../club/views.js";
import { HOLES, PAR_PER_HOLE } from "../facts.js";
import { sayCourseResult } from "../ui/courses.js";
import { button, h } from "../ui/dom.js";
import { sentences } from "../ui/language.js";
import { dailyName, isPerfect, labels, sayStreak, sayTally, standing } from "../ui/names.js";
import { challengeButton } from "../ui/share.js";
import { nextGrade, roundPractised, sayChallenge } from "./verdict.js";

/** In a round, a hole with cards left is measured against par, since it may be a good one. @param {App} app @param {Game} game */
export function titleOf(app, game) {
  const [{ t }, { status, score, round, scoring }] = [app, game];
  // A challenge may be lost although the table is cleared.
  if (status === "won") return t(sayChallenge(app, game) ? "result.cleared" : "result.won");
  if (!round) return t("result.lost", { count: score });
  const over = score - PAR_PER_HOLE;
  const par = t(`par.${["under", "level", "over"][Math.sign(over) + 1]}`, { by: Math.abs(over) });
  return labels(t("deals.left", { count: score }), scoring === "golf" && par);
}

/** The score, where the headline lacks it, and what the game means to the player. @param {App} app @param {Game} game */
export function lineOf(app, game) {
  const { t } = app;
  const isWon = game.status === "won";
  /** @param {string} key @param {number} value */
  const figure = (key, value) => t("result.figure", { name: t(key), value });
  const meaning = sentences(sayChallenge(app, game), sayStakes(app, game));
  if (isPerfect(game))
    return h("p", {}, h("mark", {}, `★ ${figure("result.best", game.tally)}`), " ", meaning);
  const best = game.scoring === "golf" ? game.best_possible : null;
  const extra =
    typeof best === "number"
      ? figure("result.best", best)
      : figure("result.longestRun", game.longest_run);
  const tally = (isWon || game.scoring === "points") && sayTally(t, game);
  return h("p", {}, labels(tally, meaning || (isWon && extra)));
}

/** Where the game leaves its round or its streak. @param {App} app @param {Game} game */
function sayStakes(app, game) {
  const { saved, t } = app;
  if (game.kind === "practice") return t("message.practice");
  if (game.round) {
    const [round] = roundViews(saved, [saved.scorecard(game.round)], app.now());
    const key = round.scored < Number(game.hole) ? "result.beforeHole" : "result.round";
    const medal = sayCourseResult(t, saved, game.round);
    return round.scored ? sentences(t(key, { standing: standing(t, round) }), medal) : "";
  }
  if (!game.daily || game.status !== "won") return "";
  const { streaks } = calendar(saved, app.now(), app.utcOffset());
  const streak = game.counts_for_streak && streaks.find(({ rules }) => rules === game.rules);
  if (!streak) return t("message.otherDay");
  return labels(sayStreak(t, streak), !dealsToCome(app, game).length && t("daily.tomorrow"));
}

/** Today's deals that are still to win, apart from those below a win of today's. @param {App} app @param {Game} game a daily */
function dealsToCome(app, game) {
  const today = app.today();
  const todays = app.saved.summaries(({ day, rules }) => day === today && rules === game.rules);
  const won = todays.filter(({ status }) => status === "won").map(levelOf);
  const later = DEALS_OF_A_DAY.slice(DEALS_OF_A_DAY.indexOf(levelOf(game)));
  return later.filter((level) => !won.includes(level));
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

  const retry = () => tryAgain(app, game);
  const again =
    (!isWon || game.own) && button(t, "result.again", retry, game.daily ? "primary" : "");
  if (game.own) return [button(t, "own.enter", () => open.entry(), "primary"), again];
  if (round && hole && hole < HOLES)
    return [button(t, "result.nextHole", () => go.goToHole(round, hole + 1), "primary"), again];
  if (round) {
    const label = game.is_open ? "result.finishRound" : "round.scorecard";
    const finish = button(t, label, () => open.finishedRound(round), "primary");
    return game.is_open ? [finish, again] : [finish, newDeal(), challenge(round)];
  }
  const left = roundPractised(app, game);
  if (left) return [button(t, "round.back", () => go.continueRound(left), "primary"), again];
  if (game.kind === "practice" && game.deal) return [newDeal("primary"), again];
  if (game.daily) {
    const next = isWon && nextDaily(app, game);
    return [next, newDeal(next || again ? "" : "primary"), again, challenge()];
  }
  const grade = nextGrade(app, game);
  const moveUp = () => {
    app.changeSettings({ grade });
    return go.newDeal();
  };
  const offer = grade && button(t, `result.moveUp.${grade}`, moveUp, "wide");
  return [newDeal("primary"), again, challenge(), offer];
}

/** @param {App} app @param {Game} game a daily that was won */
function nextDaily(app, game) {
  const [{ t, go }, levels] = [app, dealsToCome(app, game)];
  if (!levels.length) return null;
  const play = () => go.playDaily(game.rules, app.today(), levels[0]);
  const next = button(t, "daily.play", play, "primary wide");
  next.textContent = labels(next.textContent, dailyName(t, levels[0]));
  return next;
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
