// One league: today's hole, the week's table, and the days that have closed.

/** @import {App} from "../../app/app.js" */
/** @import {DayView, LeagueSummary, LeagueView as League, PastWeek, PlayView, Row as Standing} from "../../facts.js" */
/** @import {T} from "../../ui/language.js" */
/** @import {Sheet} from "../../ui/sheets.js" */
import { localDay } from "../../club/play/daily.js";
import { GolfError } from "../../game/errors.js";
import { button, h, iconButton, setAvailable } from "../../ui/dom.js";
import { sentences } from "../../ui/language.js";
import { dayName, isolated, labels, signed } from "../../ui/names.js";
import { actions, aside, dataTable, lead, oneAtATime, row, rows, section } from "../../ui/parts.js";
import { sayError } from "../../ui/refusals.js";
import { invitation, openMembers } from "./league-members.js";

const [REFRESH_MS, AWAITING_REVIEW_MS] = [30_000, 3000];

/** Ask once the moves on their way have arrived, so that the answer counts them. @param {App} app @param {string} path */
export async function readLeagues({ sending, server }, path) {
  await Promise.allSettled(sending);
  return server.request("GET", path);
}

/** @param {App} app @param {string} id */
export function openLeague(app, id) {
  return app.sheets.load("league.title", "tall", async (sheet) => {
    let [week, painted, timer] = ["", "", 0];
    async function load() {
      clearTimeout(timer);
      if (!sheet.dialog.open) return;
      const asked = week;
      timer = setTimeout(refresh, REFRESH_MS);
      /** @type {League} */
      const league = await readLeagues(app, `leagues/${id}${week && `?week=${week}`}`);
      if (asked !== week) return;
      const news = JSON.stringify(league);
      if (news !== painted) sheet.paint(...page(app, league, turnTo, refresh));
      painted = news;
      const scores = league.standings.flatMap((standing) => standing.scores);
      if (!scores.some((score) => score?.finished && score.decisions === null)) return;
      clearTimeout(timer);
      timer = setTimeout(refresh, AWAITING_REVIEW_MS);
    }
    /** A table that cannot be refreshed stays as it was, unless it is no longer the player's. */
    const refresh = () =>
      load().catch((error) => {
        if (!(error instanceof GolfError)) throw error;
        if (error.code === "no_league")
          sheet.paint(h("p", { role: "alert" }, sayError(app.t, error)));
      });
    /** @param {string} day */
    const turnTo = (day) => {
      week = day;
      return load();
    };
    await load();
    void app.sync.now(); // reading a league puts the holes that have closed into the history
  });
}

/** @param {T} t @param {LeagueSummary} league */
export function sayOwnHole(t, { own_hole: own }) {
  if (!own) return t("league.notPlayed");
  const { score, finished } = own;
  return finished ? t("league.scored", { score }) : t("league.begun", { count: score });
}

/** @param {App} app @param {LeagueSummary} league @param {string} look */
export function teeOffButton(app, league, look) {
  const teeOff = oneAtATime(async () => {
    const answer = await app.server.request("POST", `leagues/${league.id}/today`);
    await app.go.playSealed(({ sealedHole }) => sealedHole(app, league, answer));
  });
  const label = league.own_hole ? "league.continue" : "league.play";
  return !league.own_hole?.finished && button(app.t, label, teeOff, `primary ${look}`);
}

/** @param {App} app @param {League} league @param {(day: string) => unknown} turnTo @param {() => unknown} refresh */
function page(app, league, turnTo, refresh) {
  const { t } = app;
  const { days, today, members, past_weeks: past } = league;
  const time = t.date(league.closes_at, { timeStyle: "short" });
  const monday = days[0].day;
  const isPast = days[6].day < today;
  const [earlier, hasEarlier] = [shifted(monday, -7), past.some((week) => week.monday < monday)];
  const arrows = [
    iconButton(t, "back", "league.earlier", () => hasEarlier && turnTo(earlier)),
    iconButton(t, "forward", "league.later", () => isPast && turnTo(shifted(monday, 7))),
  ];
  setAvailable(arrows[0], hasEarlier);
  setAvailable(arrows[1], isPast);
  const closed = days.filter(({ day, counts }) => counts && day < today).reverse();
  return [
    h("p", { class: "lead name" }, h("bdi", {}, league.name)),
    aside(labels(t(`terms.rules.${league.rules}`), t("league.size", { count: members.length }))),
    h("p", {}, sentences(sayOwnHole(t, league), t("league.closes", { time }))),
    actions(
      teeOffButton(app, league, "wide"),
      button(t, "league.members", () => openMembers(app, league, refresh), "wide"),
    ),
    members.length === 1 && invitation(app, league),
    h(
      "div",
      { class: "month" },
      arrows[0],
      h("h3", { "aria-live": "polite" }, t("league.week", { day: dayName(t, monday) })),
      arrows[1],
    ),
    days.some(({ counts }) => counts)
      ? [table(t, league), aside(t("league.legend", { missed: league.missed }))]
      : aside(t("league.noHoles")),
    closed.length > 0 &&
      section(t("league.closed"), rows(closed.map(({ day }) => dayRow(app, league, day)))),
    past.length > 0 && section(t("league.winners"), rows(past.map((one) => winnersRow(t, one)))),
  ];
}

/** @param {T} t @param {League} league */
function table(t, { days, standings, me, missed }) {
  /** @param {Standing} standing */
  const byDay = ({ scores }) =>
    days.flatMap(({ day, counts }, index) => {
      const score = t.number(scores[index]?.score ?? missed);
      const shown = h("b", {}, scores[index]?.finished ? score : `(${score})`);
      return counts ? [h("span", {}, dayName(t, day, { weekday: "short" }), " ", shown), " "] : [];
    });
  const header = ["league.place", "league.player", "league.strokes", "watch.decisions"];
  return dataTable(
    "standings",
    t("league.table"),
    header.map((key) => t(key)),
    h(
      "tbody",
      {},
      standings.map((one) =>
        h(
          "tr",
          { "aria-current": one.member === me && "true" },
          h("td", {}, one.rank),
          h("th", { scope: "row" }, h("bdi", {}, one.nickname), " ", h("small", {}, byDay(one))),
          h("td", {}, t.number(one.total)),
          h("td", {}, one.decisions === null ? "–" : signed(t, one.decisions)),
        ),
      ),
    ),
  );
}

/** @param {App} app @param {League} league @param {string} day */
function dayRow(app, { id, days, standings }, day) {
  const { t } = app;
  const index = days.findIndex((one) => one.day === day);
  const count = standings.filter(({ scores }) => scores[index]).length;
  return row(
    longDay(t, day),
    t("league.played", { count }),
    button(t, "league.watch", () => openDay(app, id, day), "small"),
  );
}

/** @param {T} t @param {PastWeek} week */
function winnersRow(t, { monday, total, winners }) {
  return row(
    winners.length ? t("league.names", { names: winners.map(isolated) }) : t("league.erased"),
    t("league.week", { day: dayName(t, monday, { dateStyle: "medium" }) }),
    h("span", { class: "row-figure" }, t.number(total)),
  );
}

/** @param {App} app @param {string} id @param {string} day */
function openDay(app, id, day) {
  const { t } = app;
  return app.sheets.load("league.hole", "", async (/** @type {Sheet} */ sheet) => {
    /** @type {DayView} */
    const { rules, cards, best_possible, plays } = await app.server.request(
      "GET",
      `leagues/${id}/days/${day}`,
    );
    /** @param {PlayView} play */
    const playRow = ({ nickname, moves, score, finished, decisions }) =>
      row(
        h("bdi", {}, nickname),
        labels(
          !finished && t("league.unfinished"),
          decisions !== null && t("league.lost", { strokes: t.number(decisions, 1) }),
        ),
        h("span", { class: "row-figure" }, t.number(score)),
        button(
          t,
          "league.watch",
          () => app.open.watch(nickname, { rules, cards: cards.join(" "), moves }),
          "small",
        ),
      );
    sheet.paint(
      lead(longDay(t, day)),
      aside(t("verdict.bestPossible", { score: best_possible })),
      rows(plays.map(playRow)),
    );
  });
}

/** @param {T} t @param {string} day */
const longDay = (t, day) => dayName(t, day, { weekday: "long", day: "numeric", month: "long" });

/** @param {string} day @param {number} days */
const shifted = (day, days) => localDay(Date.parse(`${day}T00:00Z`), days * 24 * 60);
