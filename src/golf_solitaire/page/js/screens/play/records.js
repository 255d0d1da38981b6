// Records and history, kept apart by rules, decks and scoring.

/** @import {Summary} from "../../club/play/game.js" */
/** @import {BestRound, PlayRecord} from "../../club/history/records.js" */
/** @import {Scorecard} from "../../club/play/rounds.js" */
import { grouped, sorted } from "../../club/builtins.js";
import { bestRounds, inProgress, records } from "../../club/history/records.js";
import { LEVELS, termsKey } from "../../club/settings.js";
import { profile, settings } from "../../device/device.js";
import * as session from "../../device/session.js";
import { practise, resume } from "../../navigation.js";
import { button, h } from "../../ui/dom.js";
import { date, number, percent, t } from "../../ui/language.js";
import { dealsName, gameName, gradeName, labels, termsName } from "../../ui/words.js";
import { coaching } from "../learn/coaching.js";
import { open } from "../open.js";
import { aside, figures, picker, row, rows, section } from "../parts.js";
import { histogram } from "../review/charts.js";
import { openSheet } from "../sheet.js";

const [GAMES_A_PAGE, ROUNDS_A_PAGE] = [15, 5];

export function openRecords() {
  const sheet = openSheet("table.records", "tall");
  const games = profile.saved.summaries();
  const cards = profile.saved.scorecards();
  const shown = games.filter((game) => game.listed || game.round);
  const histories = grouped(
    shown.reverse().sort((a, b) => b.played_at - a.played_at),
    termsKey,
  );

  /** @param {string} key @param {string} [grade] every one if empty */
  function paint(key, grade = "") {
    const all = histories.get(key) ?? [];
    const isOfGrade = (/** @type {{grade?: string | null}} */ one) => !grade || one.grade === grade;
    const history = all.filter(isOfGrade);
    const [terms, paused] = [all[0], inProgress(history)];
    const record = records(games, grade).find((one) => termsKey(one) === key);
    const rounds = cards.filter(({ round }) => termsKey(round) === key && isOfGrade(round));
    const bests = bestRounds(rounds);
    const listed = history.filter((game) => game.listed);
    sheet.paint(
      picker(
        "record-terms",
        t("records.game"),
        sorted(histories, ([value]) => value).map(([value, [game]]) => [value, termsName(game)]),
        key,
        paint,
      ),
      // A narrow picker cuts a long name short.
      (terms.decks > 1 || terms.scoring !== "golf") && aside(termsName(terms)),
      gradePicker(all, grade, (chosen) => paint(key, chosen)),
      record && overview(record),
      paused > 0 && aside(t("records.paused", { count: paused })),
      !grade && coaching(terms),
      record && section(t(`records.chart.${record.scoring}`), histogram(record.games_by_tally)),
      bests.length > 0 && section(t("records.bestRound"), rows(bests.map(bestRound))),
      rounds.length > 0 &&
        section(
          t("records.rounds"),
          paged(rounds, roundRow, ROUNDS_A_PAGE, "records.earlierRounds"),
        ),
      listed.length > 0 &&
        section(
          t("records.history"),
          paged(listed, historyRow, GAMES_A_PAGE, "records.earlier"),
          aside(t("records.aboutReplay")),
        ),
    );
  }

  const current = termsKey(session.current() ?? settings);
  const [latest] = histories.keys();
  if (latest) paint(histories.has(current) ? current : latest);
  else
    sheet.paint(
      h("p", { class: "lead" }, t("records.none")),
      aside(t("records.invitation")),
      coaching(settings),
    );
}

/** @param {Summary[]} games @param {string} chosen @param {(grade: string) => void} choose */
function gradePicker(games, chosen, choose) {
  const played = [...LEVELS, "unwinnable"].flatMap((grade) => {
    const name = games.some((game) => game.grade === grade) && gradeName({ ...games[0], grade });
    return name ? [/** @type {[string, string]} */ ([grade, name])] : [];
  });
  const options = /** @type {[string, string][]} */ ([["", t("records.everyGrade")], ...played]);
  return played.length > 0 && picker("record-grade", t("records.grade"), options, chosen, choose);
}

/** @param {PlayRecord} record */
function overview(record) {
  return figures([
    [t("records.played"), number(record.played)],
    [t("records.won", { share: percent(record.won / record.played) }), number(record.won)],
    [t("records.unaided"), number(record.won_unaided)],
    [t("records.mean"), number(record.mean, 1)],
    [t("records.best"), number(record.best)],
    [t("result.longestRun"), record.longest_run],
  ]);
}

/**
 * A list that grows by a page at the press of a button.
 * @template T
 * @param {T[]} items @param {(item: T) => HTMLElement} rowOf @param {number} size @param {string} key
 */
function paged(items, rowOf, size, key) {
  const list = rows();
  const more = button(key, () => grow()[0].querySelector("button")?.focus(), "wide");
  function grow() {
    const added = items.slice(list.children.length, list.children.length + size).map(rowOf);
    list.append(...added);
    more.hidden = list.children.length === items.length;
    return added;
  }
  grow();
  return [list, h("div", { class: "actions" }, more)];
}

/** @param {BestRound} round */
function bestRound(round) {
  return row(
    t("records.total", { total: round.total }),
    dealsName(round),
    button("round.scorecard", () => open.scorecard(round.id), "small"),
  );
}

/** @param {Scorecard} card */
function roundRow({ round, holes, status, total, played_at }) {
  return row(
    status === "playing" ? t("terms.hole", { hole: holes.length }) : t("records.total", { total }),
    labels(
      t(round.fork_of ? "records.setAside" : `records.round.${status}`),
      gradeName(round),
      dayOf(played_at),
    ),
    button("round.scorecard", () => open.scorecard(round.id), "small"),
  );
}

/** @param {Summary} game */
function historyRow(game) {
  const outcome = t(game.fork_of ? "records.setAside" : `records.outcome.${game.status}`);
  const item = row(
    gameName(game),
    labels(
      outcome,
      (!game.is_open || game.grade !== "unwinnable") && gradeName(game),
      dayOf(game.played_at),
    ),
    h(
      "div",
      { class: "row-buttons" },
      game.is_open && button("deals.resume", () => resume(game.id), "small"),
      button("result.review", () => open.review(game), "small"),
      button("records.replay", () => practise(game.id), "small"),
    ),
  );
  item.prepend(h("span", { class: `result-badge ${game.status}` }, number(game.tally)));
  return item;
}

/** @param {number} time */
const dayOf = (time) => date(time, { dateStyle: "medium" });
