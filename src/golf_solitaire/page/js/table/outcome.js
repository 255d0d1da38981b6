// What a result says, and what it offers to do next.

/** @import {App} from "../app/app.js" */
/** @import {Calendar} from "../club/views.js" */
/** @import {Game} from "../device/sessions/session.js" */
/** @import {T} from "../ui/language.js" */
import { caddieLine } from "../club/coach/analysis.js";
import { levelOf } from "../club/play/daily.js";
import { startOf } from "../club/play/game.js";
import { SHOWN } from "../device/analyst/analyst.js";
import { HOLES } from "../facts.js";
import { along } from "../game/position.js";
import { tally } from "../game/scoring.js";
import { button, h } from "../ui/dom.js";
import { sentences } from "../ui/language.js";
import { figures } from "../ui/parts.js";
import { challengeButton } from "../ui/share.js";
import { nextGrade, sayCaddie, sayChallenge, sayPar } from "./verdict.js";

/** @param {T} t @param {Game} game */
export function titleOf(t, game) {
  const ending = game.hole ? "result.holeOver" : "result.gameOver";
  const outcome = t({ won: "result.won", stuck: "result.stuck" }[String(game.status)] ?? ending);
  const par = sayPar(t, game);
  if (!par) return [outcome];
  const [first, second] = game.status === "won" ? [outcome, par] : [par, outcome];
  return [first, " ", h("small", {}, second)];
}

/** Against a challenger or, since its game takes seconds to play, the caddie if asked. @param {App} app @param {Game} game @param {AbortSignal} until */
export function rivalry(app, game, until) {
  const { t } = app;
  const duel = sayChallenge(app, game);
  const line = h("p", { id: "result-caddie", role: "status", tabindex: -1 }, duel);
  const start = startOf(app.saved.game(game.id));
  const offer = button(t, "rival.ask", ask, "small");
  async function ask() {
    line.focus();
    line.textContent = t("rival.playing");
    try {
      const moves = await caddieLine(start, app.analyst.engine(SHOWN, until));
      const theirs = tally(game.scoring, along(start, moves)[moves.length], moves);
      line.textContent = sayCaddie(t, game, theirs).join("\n");
    } catch (error) {
      line.replaceChildren(offer);
      throw error;
    }
  }
  if (!duel) line.append(offer);
  return line;
}

/** @param {T} t @param {Game} game */
export function scores(t, { scoring, tally, best_possible, longest_run }) {
  /** @type {[string, number | null | undefined][]} */
  const all = [
    [t(`terms.tally.${scoring}`), tally],
    [t("result.best"), best_possible],
    [t("result.longestRun"), longest_run],
  ];
  return figures(
    all.flatMap(([name, value]) => (typeof value !== "number" ? [] : [[name, t.number(value)]])),
  );
}

/** @param {T} t @param {Game} game */
export function noteOn(t, game) {
  if (game.is_open) return "";
  if (game.own) return t("own.noRecord");
  if (game.kind === "practice") return t("result.practice");
  if (game.status !== "won") return t("result.stayed", { count: game.score });
  if (game.tally === game.best_possible) return t("result.perfect");
  return t(game.stock ? "result.spare" : "result.noneSpare", { count: game.stock });
}

/** @param {T} t @param {Game} game @param {Calendar} calendar */
export function streakNote(t, game, calendar) {
  const streak = calendar.streaks.find(({ rules }) => rules === game.rules);
  if (!game.counts_for_streak && String(game.daily) >= calendar.today) return t("daily.early");
  if (!game.counts_for_streak || !streak) return t("result.late");
  return sentences(
    t("result.streak", { count: streak.current }),
    t("result.bestStreak", { count: streak.best }),
  );
}

/** @param {App} app @param {Game} game */
export function choices(app, game) {
  const { t } = app;
  const { round, hole, daily, status, league } = game;
  if (league) {
    const table = button(t, "league.table", () => app.open.league(league.id), "primary");
    return [button(t, "table.newDeal", () => app.go.newDeal()), table];
  }
  const review = button(t, "result.review", () => app.open.review(game.id));
  if (game.own) {
    const again = button(t, "result.again", () => app.go.playOwn(game.id, { from: 0 }));
    const enter = button(t, "own.enter", () => app.open.entry(), "primary wide");
    return [review, !game.is_open && again, enter];
  }
  /** Going on makes a stuck hole final. @param {() => unknown} goOn */
  const ending = (goOn) => async () => {
    if (!game.is_open || (await app.sheets.confirm("ask.endHole", { count: game.score })))
      await goOn();
  };
  let onward = button(t, "table.newDeal", () => app.go.newDeal(), "primary");
  if (round && hole && hole < HOLES) {
    onward = button(
      t,
      "result.nextHole",
      ending(() => app.go.goToHole(round, hole + 1)),
      "primary",
    );
  } else if (round) {
    const label = game.is_open ? "result.finishRound" : "round.scorecard";
    onward = button(
      t,
      label,
      ending(() => app.open.finishedRound(round)),
      "primary",
    );
    if (!game.is_open)
      return [
        review,
        onward,
        button(t, "table.newDeal", () => app.go.newDeal()),
        challengeButton(app, round),
      ];
  }
  if (round || (game.kind === "practice" && game.deal)) return [review, onward];
  if (daily && !game.is_open && status !== "won") {
    const again = button(t, "result.again", () =>
      app.go.playDaily(game.rules, daily, levelOf(game)),
    );
    return [review, onward, again, challengeButton(app, game.id)];
  }
  const grade = nextGrade(app, game);
  const moveUp = () => {
    app.changeSettings({ grade });
    return app.go.newDeal();
  };
  const offer = grade && button(t, `result.moveUp.${grade}`, moveUp, "wide");
  return [review, onward, challengeButton(app, game.id, "wide"), offer];
}
