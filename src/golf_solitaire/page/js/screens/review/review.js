// The review: what was skill and what was luck, in words and then in figures, and hindsight.

import { reviewOf } from "../../club/coach/analysis.js";
/** @import {App} from "../../app/app.js" */
/** @import {Findings} from "../../club/coach/findings.js" */
/** @import {Game as Stored} from "../../club/play/game.js" */
/** @import {Hole} from "../../club/play/hole.js" */
/** @import {Game} from "../../device/sessions/session.js" */
/** @import {Position} from "../../game/position.js" */
/** @import {T} from "../../ui/language.js" */
/** @import {Sheet} from "../../ui/sheets.js" */
/** @import {Quiz} from "./replay.js" */
import { assessed, keyMoment } from "../../club/coach/blame.js";
import { textOf } from "../../club/coach/drills.js";
import { slipsIn, soFar, verdict } from "../../club/coach/findings.js";
import { MISTAKE } from "../../club/coach/handicap.js";
import * as commands from "../../club/commands.js";
import * as own from "../../club/own/game.js";
import { holeOf, summaryOf } from "../../club/play/game.js";
import { gameView } from "../../club/views.js";
import { WAITING } from "../../device/analyst/analyst.js";
import { keptGame } from "../../device/sessions/own.js";
import { legalMoves, split } from "../../game/position.js";
import { medalQuestion } from "../../ui/courses.js";
import { button, h, repaint } from "../../ui/dom.js";
import { sentences } from "../../ui/language.js";
import { gameName, golfScore, labels, sayMove, strokes, termsName } from "../../ui/names.js";
import { actions, aside, lead, row, rows, section } from "../../ui/parts.js";
import { sayCost, sayPlainly } from "../../ui/plain-words.js";
import { rivalry } from "../../ui/rival.js";
import { exactness } from "./exactness.js";
import { liesAlong, Replay } from "./replay.js";

/**
 * @typedef {Findings & {game: Game, start: Position}} Review
 * @typedef {ReturnType<typeof slipsIn>[number]} Slip
 *
 * @typedef {object} Subject What is reviewed: a saved game, or one of the player's own deal.
 * @property {Hole} hole
 * @property {Pick<Stored, "decks" | "scoring" | "lines">} terms
 * @property {() => Game} look Called as the review shows.
 * @property {boolean} hasHindsight
 * @property {Stored} [stored]
 */

/** @param {App} app @param {string} id */
export async function openReview(app, id) {
  const subject = ownSubject(app, id) ?? (await savedSubject(app, id));
  if (!subject) return;
  await app.sheets.load(
    "review.title",
    "review",
    (sheet) => fill(app, sheet, subject),
    "review.waiting",
  );
}

/** Unless the player declines its help. @param {App} app @param {string} id @returns {Promise<Subject | null>} */
async function savedSubject(app, id) {
  const stored = app.saved.game(id);
  const [game, helps] = [summaryOf(stored), commands.reviewWouldHelp(stored)];
  const noteLook = () => commands.review(app.saved, id, true, app.now());
  const [, changes] = noteLook();
  const question =
    (changes.games && medalQuestion(app.saved, game, helps)) ||
    (helps && !game.helped && "ask.review");
  if (question && !(await app.sheets.confirm(question))) return null;
  const look = () => {
    app.keep(noteLook());
    const view = gameView(app.saved, stored, app.now());
    return { ...view, offers: [], hint: null, waits: null };
  };
  return { hole: holeOf(stored), terms: stored, look, hasHindsight: true, stored };
}

/** @param {App} app @param {string} id @returns {Subject | undefined} */
function ownSubject(app, id) {
  const [{ game }, kept] = [app, keptGame(app, id)];
  if (game?.id !== id || !kept) return;
  return {
    hole: own.holeOf(kept),
    terms: game,
    look: () => game,
    hasHindsight: own.hasHindsight(kept),
  };
}

/** @param {App} app @param {Sheet} sheet @param {Subject} subject */
async function fill(app, sheet, { hole, terms, look, hasHindsight, stored }) {
  const { t } = app;
  const [[start], engine] = [hole.positions, app.analyst.engine(WAITING, sheet.closed)];
  /** @param {Findings} found */
  const assess = (found) => assessed(found, hole, terms, engine);
  const first = await assess(await reviewOf(start, hole.moves, engine));
  // A review that was closed before it showed has helped nobody.
  if (!sheet.dialog.open) return;
  const game = look();
  const inPlay = game.status === "playing";

  let shown = first;
  const tried = new Set();
  /** @type {Quiz} */
  const quiz = {
    isChoice: (index) => legalMoves(hole.positions[index]).length > 1,
    isTried: (index) => tried.has(index) || !quiz.isChoice(index),
    open(index) {
      const { move, cost } = shown.steps[index];
      const position = textOf(hole.positions[index]);
      const isDrill = cost >= MISTAKE && move !== "resign" && !game.own;
      void app.open.decision({ position, move, source: "own" }, isDrill, () => {
        tried.add(index);
        paint(shown);
      });
    },
  };

  const replay = new Replay(app, "replay.yours", quiz);
  const summary = h("div", { class: "review-summary" });
  const lessons = h("div", { class: "review-lessons" });
  const precision = stored
    ? exactness(app, stored, first, sheet.dialog, (exact) => assess(exact).then(paint))
    : aside(t(first.exact ? "review.exact" : "review.estimates"));
  const figures = h("details", { class: "more", ontoggle: () => replay.showFigures(figures.open) });
  const rival = stored && !inPlay && rivalry(app, game, sheet.closed);
  sheet.paint(summary, replay.element, lessons);
  sheet.dialog.addEventListener("close", () => replay.stop());
  replay.showFigures(false);
  /** @param {Findings} findings */
  const keyMomentOf = ({ steps, lost_at }) =>
    keyMoment({ steps, lost_at: hasHindsight ? lost_at : null }, hole);
  paint(first, keyMomentOf(first)?.index);

  /** @param {Findings} whole @param {number} [move] to open at */
  function paint(whole, move) {
    shown = whole;
    const findings = inPlay ? soFar(whole, hole.moves.length) : whole;
    const review = { ...findings, game, start };
    const sum = sayVerdict(t, verdict(findings, inPlay), game.scoring);
    const worst = keyMomentOf(findings);
    const others = slipsIn(review.steps)
      .filter(({ index }) => index !== worst?.index)
      .slice(0, 2);
    /** @param {Slip} slip @param {string} title */
    const choice = (slip, title) => choiceRow(app, review, replay, quiz, slip, title);
    /** @param {Slip} slip */
    const inFigures = ({ exact, index, cost }) =>
      t(`review.moveCost.${exact ? "exact" : "about"}`, { move: index + 1, ...strokes(cost) });
    repaint(
      summary,
      aside(labels(gameName(t, game), termsName(t, game))),
      lead(sayPlainly(t, review.steps)),
      worst && rows(choice(worst, sayKeyMoment(t, worst))),
    );
    repaint(
      figures,
      h("summary", { id: "review-figures" }, t("review.figures")),
      h("p", { class: "sum" }, sum),
      hole.undidADraw && aside(t("review.undidDraw")),
      precision,
      others.length > 0 &&
        section(t("review.costliest"), rows(others.map((slip) => choice(slip, inFigures(slip))))),
    );
    repaint(
      lessons,
      figures,
      hasHindsight ? hindsight(t, review, replay) : aside(t("own.noHindsight")),
      rival,
      stored && !inPlay && button(t, "challenge.send", () => app.open.newChallenge(game.id)),
    );
    replay.load(review, move);
  }
}

/** @param {T} t @param {Slip} slip */
function sayKeyMoment(t, slip) {
  const move = slip.index + 1;
  if (!slip.cost) return t("review.lostAt", { move });
  return sentences(t("review.worst", { move }), sayCost(t, slip));
}

/** Its last sentence names the unit, unless that is the game's own. @param {T} t @param {ReturnType<typeof verdict>} note @param {Game["scoring"]} scoring */
function sayVerdict(t, { code, args }, scoring) {
  const inPlay = code.endsWith("so_far");
  /** @param {string} key @param {number} value @param {Game["scoring"]} [unit] named unless it is golf */
  const say = (key, value, unit = "golf") =>
    t(`verdict.${key}.${args.exact ? "exact" : "about"}`, {
      strokes: golfScore(t, unit, value, 1),
    });
  const scored = t("verdict.scored", { score: golfScore(t, scoring, args.score) });
  const { expected, luck, cost, score } = args;
  return sentences(
    say("expected", expected),
    luck ? say(luck > 0 ? "unlucky" : "lucky", Math.abs(luck)) : t("verdict.evenLuck"),
    cost ? say("cost", cost) : t("verdict.noCost"),
    inPlay ? say("outlook", score, scoring) : scored,
  );
}

/** @param {App} app @param {Review} review @param {Replay} replay @param {Quiz} quiz @param {Slip} slip @param {string} title */
function choiceRow(app, review, replay, quiz, { index, move, best, cost }, title) {
  const { t } = app;
  const { columns } = liesAlong(review.start, split(review.game.moves))[index];
  const { id, own } = review.game;
  const retry = () => (own ? app.go.playOwn(id, { from: index }) : app.go.practise(id, index));
  return row(
    title,
    sentences(
      sayMove(t, "chose", columns, move),
      cost > 0 && quiz.isTried(index) && sayMove(t, "better", columns, best),
    ),
    h(
      "div",
      { class: "row-buttons" },
      button(t, "review.show", () => replay.reveal(index), "small"),
      button(t, "review.retry", retry, "small"),
    ),
  );
}

/** @param {T} t @param {Review} review @param {Replay} replay */
function hindsight(t, review, replay) {
  const { lost_at, best_possible, best_line_score, game } = review;
  const best = t(best_possible === null ? "review.solverBest" : "review.bestPossible", {
    score: golfScore(t, game.scoring, best_line_score),
  });
  let turn = "";
  if (lost_at && lost_at > game.pile.length - 1) turn = t("review.stopped");
  else if (lost_at) turn = t("review.lostAt", { move: lost_at });
  else if (Number(best_possible) > 0) turn = t("review.neverWinnable");
  return section(
    t("review.hindsight"),
    game.own?.isFaceDown !== false && aside(t("review.aboutHindsight")),
    h("p", {}, sentences(turn, best)),
    actions(
      lost_at !== null && button(t, "review.showMove", () => replay.reveal(lost_at - 1)),
      button(t, "review.watch", () => replay.watchBestLine(), lost_at ? "" : "wide"),
    ),
  );
}
