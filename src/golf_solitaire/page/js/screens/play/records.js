// Records and history, kept apart by rules, decks and scoring.

/** @import {App} from "../../app/app.js" */
/** @import {BestRound, PlayRecord} from "../../club/history/records.js" */
/** @import {Summary} from "../../club/play/game.js" */
/** @import {Scorecard} from "../../club/play/rounds.js" */
/** @import {T} from "../../ui/language.js" */
import { grouped, sorted } from "../../club/builtins.js";
import { bestRounds, records } from "../../club/history/records.js";
import { goesOn } from "../../club/play/hole.js";
import { termsKey } from "../../club/settings.js";
import { BACKGROUND } from "../../device/analyst/analyst.js";
import { GRADED_GAMES, gradeGames } from "../../device/grading.js";
import { LEVELS } from "../../facts.js";
import { ignoreRefusal } from "../../game/errors.js";
import { histogram } from "../../ui/charts.js";
import { button, h } from "../../ui/dom.js";
import {
  courseNameOf,
  dealsName,
  gameName,
  gradeName,
  isPerfect,
  labels,
  termsName,
} from "../../ui/names.js";
import { actions, figures, lead, picker, row, rows, section } from "../../ui/parts.js";
import { challengesSection } from "../friends/challenge.js";

const [GAMES_A_PAGE, ROUNDS_A_PAGE] = [15, 5];

/** @param {App} app */
export function openRecords(app) {
  const { t } = app;
  const sheet = app.sheets.open("table.records", "tall");
  // A grade tells whether a deal can be won, and so would its absence beside others that have one.
  const games = app.saved
    .summaries()
    .map((game) => (goesOn(game.status) ? { ...game, grade: null } : game));
  // A round that was abandoned before any move was never played.
  const cards = app.saved
    .scorecards()
    .filter(({ status, holes }) => status !== "abandoned" || holes.some(({ begun }) => begun));
  const roundIds = new Set(cards.map(({ round }) => round.id));
  const shown = games.filter((game) => game.listed || roundIds.has(game.round ?? ""));
  const histories = grouped(
    shown.reverse().sort((a, b) => b.played_at - a.played_at),
    termsKey,
  );

  /** @param {string} key @param {string} [grade] every one if empty */
  function paint(key, grade = "") {
    const all = histories.get(key) ?? [];
    const isOfGrade = (/** @type {{grade?: string | null}} */ one) => !grade || one.grade === grade;
    const history = all.filter(isOfGrade);
    const record = records(games, grade).find((one) => termsKey(one) === key);
    const rounds = cards.filter(({ round }) => termsKey(round) === key && isOfGrade(round));
    const bests = bestRounds(rounds);
    const listed = history.filter((game) => game.listed);
    sheet.paint(
      picker(
        "record-terms",
        t("records.game"),
        sorted(histories, ([value]) => value).map(([value, [game]]) => [value, termsName(t, game)]),
        key,
        paint,
      ),
      gradePicker(t, all, grade, (chosen) => paint(key, chosen)),
      record && overview(t, record, history),
      record && section(t(`records.chart.${record.scoring}`), histogram(t, record.games_by_tally)),
      bests.length > 0 &&
        section(t("records.bestRound"), rows(bests.map((round) => bestRound(app, round)))),
      rounds.length > 0 &&
        section(
          t("records.rounds"),
          paged(t, rounds, (one) => roundRow(app, one), ROUNDS_A_PAGE, "records.earlierRounds"),
        ),
      challengesSection(app),
      listed.length > 0 &&
        section(
          t("records.history"),
          paged(t, listed, (game) => historyRow(app, game), GAMES_A_PAGE, "records.earlier"),
        ),
    );
  }

  const ungraded = app.saved.latestFirst().slice(0, GRADED_GAMES);
  gradeGames(app.profile, ungraded, app.analyst.engine(BACKGROUND, sheet.closed)).catch(
    ignoreRefusal,
  );

  const current = termsKey(app.game ?? app.settings);
  const [latest] = histories.keys();
  if (latest) paint(histories.has(current) ? current : latest);
  else sheet.paint(lead(t("records.none")), challengesSection(app));
}

/** @param {T} t @param {Summary[]} games @param {string} chosen @param {(grade: string) => void} choose */
function gradePicker(t, games, chosen, choose) {
  const played = [...LEVELS, "unwinnable"].flatMap((grade) => {
    const name =
      games.some((game) => game.grade === grade) && gradeName(t, { decks: games[0].decks, grade });
    return name ? [/** @type {[string, string]} */ ([grade, name])] : [];
  });
  const options = /** @type {[string, string][]} */ ([["", t("records.everyGrade")], ...played]);
  return (
    played.length > 0 && picker("record-grade", t("settings.grade.label"), options, chosen, choose)
  );
}

/** @param {T} t @param {PlayRecord} record @param {Summary[]} history the latest first */
function overview(t, record, history) {
  let [inARow, most] = [0, 0];
  for (const { status } of history.filter(({ counts }) => counts).reverse()) {
    inARow = status === "won" ? inARow + 1 : 0;
    most = Math.max(most, inARow);
  }
  return figures([
    [t("records.played"), t.number(record.played)],
    [t("records.won", { share: t.percent(record.won / record.played) }), t.number(record.won)],
    [t("records.unaided"), t.number(record.won_unaided)],
    [t("records.mean"), t.number(record.mean, 1)],
    [t("records.best"), t.number(record.best)],
    [t("result.longestRun"), record.longest_run],
    [t("records.inARow"), t.number(inARow)],
    [t("records.mostInARow"), t.number(most)],
  ]);
}

/**
 * A list that grows by a page at the press of a button.
 * @template Item
 * @param {T} t @param {Item[]} items @param {(item: Item) => HTMLElement} rowOf @param {number} size @param {string} key
 */
function paged(t, items, rowOf, size, key) {
  const list = rows();
  const more = button(t, key, () => grow()[0].querySelector("button")?.focus(), "wide");
  function grow() {
    const added = items.slice(list.children.length, list.children.length + size).map(rowOf);
    list.append(...added);
    more.hidden = list.children.length === items.length;
    return added;
  }
  grow();
  return [list, actions(more)];
}

/** @param {App} app @param {BestRound} round */
function bestRound(app, round) {
  const { t } = app;
  return row(
    t("records.total", { total: round.total }),
    dealsName(t, round),
    button(t, "round.scorecard", () => app.open.scorecard(round.id), "small"),
  );
}

/** @param {App} app @param {Scorecard} card */
function roundRow(app, { round, holes, status, total, played_at }) {
  const { t } = app;
  return row(
    status === "playing" ? t("terms.hole", { hole: holes.length }) : t("records.total", { total }),
    labels(
      t(round.fork_of ? "records.setAside" : `records.round.${status}`),
      courseNameOf(t, round) ?? gradeName(t, round),
      dayOf(t, played_at),
    ),
    button(t, "round.scorecard", () => app.open.scorecard(round.id), "small"),
  );
}

/** @param {App} app @param {Summary} game */
function historyRow(app, game) {
  const { t } = app;
  const outcome = t(game.fork_of ? "records.setAside" : `records.outcome.${game.status}`);
  const item = row(
    gameName(t, game),
    labels(
      isPerfect(game) ? t("result.best") : outcome,
      gradeName(t, game),
      dayOf(t, game.played_at),
    ),
    h(
      "div",
      { class: "row-buttons" },
      game.is_open && button(t, "deals.resume", () => app.go.resume(game.id), "small"),
      button(t, "result.review", () => app.open.review(game.id), "small"),
      button(t, "records.replay", () => app.go.practise(game.id), "small"),
    ),
  );
  const look = `result-badge ${isPerfect(game) ? "won perfect" : game.status}`;
  item.prepend(h("span", { class: look }, t.number(game.tally)));
  return item;
}

/** @param {T} t @param {number} time */
const dayOf = (t, time) => t.date(time, { dateStyle: "medium" });
