// Rounds and their scorecards.

/** @import {App} from "../../app/app.js" */
/** @import {Course} from "../../club/play/courses.js" */
/** @import {Summary} from "../../club/play/game.js" */
/** @import {RoundView as Round} from "../../club/views.js" */
/** @import {T} from "../../ui/language.js" */
import { endRound } from "../../club/commands.js";
import { courseOf, courseProgress, resultOn } from "../../club/play/courses.js";
import { termsOf } from "../../club/settings.js";
import { roundViews } from "../../club/views.js";
import { HOLES } from "../../facts.js";
import { medalDisc, sayMedal, targetsName } from "../../ui/courses.js";
import { button, h } from "../../ui/dom.js";
import { sentences } from "../../ui/language.js";
import { courseName, dealsName, labels, standing, termsName } from "../../ui/names.js";
import { actions, aside, dataTable, lead, row, rows, section, tableRow } from "../../ui/parts.js";
import { challengeButton, shareRound } from "../../ui/share.js";
import { dealPickers, store } from "../settings/dealing.js";

const TITLE = "round.title";

/** The round on the table, or the one played last, or an invitation. @param {App} app */
export function openRounds(app) {
  const { saved } = app.profile;
  const id = app.game?.round;
  const others = saved.roundsInProgress().filter(({ round }) => round.id !== id);
  const cards = [...(id ? [saved.scorecard(id)] : []), ...others.slice(0, 10)];
  const [round, ...rest] = roundViews(saved, cards, app.now());
  if (!round) return invite(app);
  app.sheets.open(
    TITLE,
    "",
    scorecard(app, round),
    rest.length > 0 &&
      section(app.t("round.others"), rows(rest.map((round) => otherRound(app, round)))),
  );
}

/** @param {App} app @param {string} id */
export function openScorecard(app, id) {
  const [round] = roundViews(app.saved, [app.saved.scorecard(id)], app.now());
  app.sheets.open(TITLE, "", scorecard(app, round));
}

/** @param {App} app @param {string} id */
export async function finishRound(app, id) {
  app.keep(endRound(app.saved, id, app.now()));
  // A hole with no move has no result to show.
  if (app.game?.round === id && app.game.is_open) await app.go.playCasual();
  openScorecard(app, id);
}

/** @param {App} app */
function invite(app) {
  const { t } = app;
  const sheet = app.sheets.open(TITLE, "");
  const goal = app.settings.scoring === "golf" && t("round.parIs");
  const paint = () =>
    sheet.paint(
      h("img", { class: "crest", src: "img/icon.svg", alt: "" }),
      lead(t("round.invitation")),
      goal && aside(goal),
      dealPickers(app, store),
      actions(
        button(t, "round.start", () => app.go.playRound({}), "primary"),
        button(t, "courses.title", () => app.open.courses()),
      ),
    );
  paint();
  app.on("settings", paint, sheet.closed);
}

/** @param {T} t @param {Pick<Round, "rules" | "decks" | "scoring" | "winnable_only" | "grade">} round */
function conditions(t, round) {
  return labels(termsName(t, round), dealsName(t, round));
}

/** @param {App} app @param {Round} round */
function otherRound(app, round) {
  const { t } = app;
  const course = courseOf(app.saved.scorecard(round.id).round);
  return row(
    standing(t, round),
    labels(course && courseName(t, course), conditions(t, round)),
    button(t, "deals.resume", () => app.go.continueRound(round.id), "small"),
  );
}

/** @param {App} app @param {Round} round */
function scorecard(app, round) {
  const { t } = app;
  const game = app.game;
  const canResign = game?.round === round.id && game.status === "playing";
  const share = button(t, "share.link", () => shareRound(app, round));
  const deals = round.holes.map(({ deal }) => deal);
  const course = courseOf({ ...round, deals });
  const again = () =>
    app.go.playRound({
      deals,
      ...termsOf(round),
      winnable_only: round.winnable_only,
      grade: round.grade ?? undefined,
    });
  const buttons =
    round.status === "playing"
      ? [
          button(t, "round.continue", () => app.go.continueRound(round.id), "primary"),
          share,
          canResign && button(t, "round.resign", () => app.go.resign()),
          endButton(app, round, canResign ? "" : "wide"),
        ]
      : [
          course && button(t, "courses.title", () => app.open.courses(round.rules), "primary"),
          button(t, "round.new", () => invite(app), course ? "" : "primary"),
          round.status === "finished" ? challengeButton(app, round.id) : share,
          button(t, "round.again", again, course ? "" : "wide"),
        ];
  // A course has a best card of its own.
  const own = course ? { ...round, is_best: false, best_total: null } : round;
  const best =
    own.best_total !== null && !own.is_best && t("round.yourBest", { total: own.best_total });
  return [
    course && courseHeading(app, course, round),
    lead(verdict(t, own)),
    aside(t("round.tapScore", { terms: labels(conditions(t, round), best) })),
    table(app, round),
    actions(buttons),
  ];
}

/** @param {App} app @param {Course} course @param {Round} round */
function courseHeading({ t, saved }, course, round) {
  const result = resultOn(saved, course, saved.scorecard(round.id));
  const { best } = courseProgress(saved, course.rules).courses[course.number - 1];
  const isHelped = result.how === "helped";
  const note = sentences(
    result.counts && sayMedal(t, result),
    round.status === "playing" && t(isHelped ? "courses.capped" : "courses.mayCap"),
    result.counts && isHelped && round.total <= course.targets[1] && t("courses.capped"),
    best?.id === round.id && t("courses.isBest"),
  );
  const toBeat = best && best.id !== round.id && t("round.yourBest", { total: best.total });
  const heading = row(courseName(t, course), labels(targetsName(t, course), toBeat));
  heading.prepend(medalDisc(course, result));
  return h("div", { class: "course-heading" }, rows(heading), Boolean(note) && h("p", {}, note));
}

/** @param {T} t @param {Round} round */
function verdict(t, round) {
  if (round.fork_of) return t("records.setAside");
  if (round.status === "abandoned")
    return t("round.abandoned", { hole: round.holes.filter(({ game }) => game).length });
  const first = round.holes[0].game;
  if (first?.is_open) return t("round.first");
  const praise = [round.excellent && t("round.excellent"), round.is_best && t("round.isBest")];
  return sentences(standing(t, round), ...praise);
}

/** @param {App} app @param {Round} round */
function table(app, round) {
  const { t } = app;
  const par = round.par && round.par / round.holes.length;
  const bests = round.holes.flatMap(({ game }) => game?.best_possible ?? []);
  const hasBest = round.scoring === "cards" || (round.scoring === "golf" && round.decks === 1);
  /** @param {number} strokes */
  const signed = (strokes) => (strokes > 0 ? `+${strokes}` : t.number(strokes));
  /** The cells of the columns that this round has. @param {import("../../ui/dom.js").Leaf[]} cells */
  const shown = ([hole, itsPar, score, total, toPar, best]) => [
    ...(par === null ? [hole, score, total] : [hole, itsPar, score, total, toPar]),
    ...(hasBest ? [best] : []),
  ];

  let total = 0;
  const holes = round.holes.map(({ number: hole, game }) => {
    if (hole > round.scored && game?.is_open && round.status === "playing")
      return tableRow(shown([hole, par, h("small", {}, t("round.inPlay"))]), "current");
    if (hole > round.scored || !game) return tableRow(shown([hole, par]));
    total += game.tally;
    const best = game.best_possible !== null && t.number(game.best_possible);
    const toPar = signed(total - hole * (par ?? 0));
    return tableRow(shown([hole, par, mark(app, game, par), t.number(total), toPar, best]));
  });
  const bestTotal = bests.length > 0 && t.number(bests.reduce((sum, best) => sum + best));
  const foot = [`1–${HOLES}`, round.par, t.number(total), "", signed(round.to_par ?? 0), bestTotal];
  return dataTable(
    "scorecard",
    t("round.scorecard"),
    shown([
      t("round.hole"),
      t("round.par"),
      t(`terms.tally.${round.scoring}`),
      t("round.total"),
      t("round.toPar"),
      t("result.best"),
    ]),
    h("tbody", {}, holes),
    h("tfoot", {}, tableRow(shown(foot))),
  );
}

/** As on a golf card, a circle is under par and a square is over. It opens the hole's review. */
function mark(
  /** @type {App} */ app,
  /** @type {Summary} */ game,
  /** @type {number | null} */ par,
) {
  const { t } = app;
  const shape = par === null || game.tally === par ? "" : game.tally < par ? "under" : "over";
  const label = t("round.reviewHole", { score: game.tally, hole: game.hole });
  const attributes = {
    type: "button",
    class: `mark ${shape}`,
    "aria-label": label,
    title: t("result.review"),
  };
  return h(
    "button",
    { ...attributes, onclick: () => app.open.review(game.id) },
    t.number(game.tally),
  );
}

/** On the ninth hole, scoring it as it stands finishes the round. @param {App} app @param {Round} round */
function endButton(app, round, look = "") {
  const ninth = round.holes[HOLES - 1].game;
  const end = async () => {
    const question = ninth
      ? app.sheets.confirm("ask.endHole", { count: ninth.score })
      : app.sheets.confirm("ask.abandon");
    if (await question) await finishRound(app, round.id);
  };
  return button(app.t, ninth ? "result.finishRound" : "round.abandon", end, look);
}
