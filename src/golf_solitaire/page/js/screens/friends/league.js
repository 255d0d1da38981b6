// One league: today's hole, the week's table, and the days that have closed.

/** @import {Rules} from "../../game/rules.js" */
/** @import {Sheet} from "../sheet.js" */
import { localDay } from "../../club/play/daily.js";
import { syncNow } from "../../device/device.js";
import { SealedHole } from "../../device/sealed.js";
import { request } from "../../device/server.js";
import * as session from "../../device/session.js";
import { GolfError } from "../../game/errors.js";
import { button, h, iconButton, setAvailable } from "../../ui/dom.js";
import { date, number, sentences, t } from "../../ui/language.js";
import { sayError } from "../../ui/refusals.js";
import { dayName, isolated, labels, signed } from "../../ui/words.js";
import { aside, oneAtATime, row, rows, section } from "../parts.js";
import { watch } from "../review/watch.js";
import { closeSheets, loadSheet } from "../sheet.js";
import { invitation, openMembers } from "./league-members.js";

/**
 * @typedef {{score: number, finished: boolean, decisions: number | null}} Score
 * @typedef {{
 *   id: string, name: string, rules: Rules, today: string, closes_at: number, own_hole: Score | null,
 * }} LeagueSummary
 * @typedef {{
 *   member: string, nickname: string, rank: number, total: number, decisions: number | null,
 *   scores: (Score | null)[],
 * }} Standing
 * @typedef {LeagueSummary & {
 *   me: string, invite: string | null, members: {id: string, nickname: string}[], missed: number,
 *   days: {day: string, counts: boolean}[], standings: Standing[],
 *   past_weeks: {monday: string, total: number, winners: string[]}[],
 * }} League
 */

const [REFRESH_MS, AWAITING_REVIEW_MS] = [30_000, 3000];

/** @param {string} id */
export function openLeague(id) {
  return loadSheet("league.title", "tall", async (sheet) => {
    let [week, painted, timer] = ["", "", 0];
    async function load() {
      clearTimeout(timer);
      if (!sheet.dialog.open) return;
      const asked = week;
      timer = setTimeout(refresh, REFRESH_MS);
      /** @type {League} */
      const league = await request("GET", `leagues/${id}${week && `?week=${week}`}`);
      if (asked !== week) return;
      const news = JSON.stringify(league);
      if (news !== painted) sheet.paint(...page(league, turnTo, refresh));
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
        if (error.code === "no_league") sheet.paint(h("p", { role: "alert" }, sayError(error)));
      });
    /** @param {string} day */
    const turnTo = (day) => {
      week = day;
      return load();
    };
    await load();
    void syncNow(); // reading a league puts the holes that have closed into the history
  });
}

/** @param {LeagueSummary} league */
export function sayOwnHole({ own_hole: own }) {
  if (!own) return t("league.notPlayed");
  const { score, finished } = own;
  return finished ? t("league.scored", { score }) : t("league.begun", { count: score });
}

/** @param {LeagueSummary} league @param {string} look */
export function teeOffButton(league, look) {
  const teeOff = oneAtATime(async () => {
    const answer = await request("POST", `leagues/${league.id}/today`);
    closeSheets();
    session.seat(new SealedHole(league, answer));
  });
  const label = league.own_hole ? "league.continue" : "league.play";
  return !league.own_hole?.finished && button(label, teeOff, `primary ${look}`);
}

/** @param {League} league @param {(day: string) => unknown} turnTo @param {() => unknown} refresh */
function page(league, turnTo, refresh) {
  const { days, today, members, past_weeks: past } = league;
  const time = date(league.closes_at, { timeStyle: "short" });
  const monday = days[0].day;
  const isPast = days[6].day < today;
  const [earlier, hasEarlier] = [shifted(monday, -7), past.some((week) => week.monday < monday)];
  const arrows = [
    iconButton("back", "league.earlier", () => hasEarlier && turnTo(earlier)),
    iconButton("forward", "league.later", () => isPast && turnTo(shifted(monday, 7))),
  ];
  setAvailable(arrows[0], hasEarlier);
  setAvailable(arrows[1], isPast);
  const closed = days.filter(({ day, counts }) => counts && day < today).reverse();
  return [
    h("p", { class: "lead name" }, h("bdi", {}, league.name)),
    aside(labels(t(`terms.rules.${league.rules}`), t("league.size", { count: members.length }))),
    h("p", {}, sentences(sayOwnHole(league), t("league.closes", { time }))),
    h(
      "div",
      { class: "actions" },
      teeOffButton(league, "wide"),
      button("league.members", () => openMembers(league, refresh), "wide"),
    ),
    members.length === 1 && invitation(league),
    h(
      "div",
      { class: "month" },
      arrows[0],
      h("h3", { "aria-live": "polite" }, t("league.week", { day: dayName(monday) })),
      arrows[1],
    ),
    days.some(({ counts }) => counts)
      ? [table(league), aside(t("league.legend", { missed: league.missed }))]
      : aside(t("league.noHoles")),
    closed.length > 0 &&
      section(t("league.closed"), rows(closed.map(({ day }) => dayRow(league, day)))),
    past.length > 0 && section(t("league.winners"), rows(past.map(winnersRow))),
  ];
}

/** @param {League} league */
function table({ days, standings, me, missed }) {
  /** @param {Standing} standing */
  const byDay = ({ scores }) =>
    days.flatMap(({ day, counts }, index) => {
      const score = number(scores[index]?.score ?? missed);
      const shown = h("b", {}, scores[index]?.finished ? score : `(${score})`);
      return counts ? [h("span", {}, dayName(day, { weekday: "short" }), " ", shown), " "] : [];
    });
  const header = ["league.place", "league.player", "league.strokes", "watch.decisions"];
  return h(
    "table",
    { class: "standings" },
    h("caption", { class: "unseen" }, t("league.table")),
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        header.map((key) => h("th", { scope: "col" }, t(key))),
      ),
    ),
    h(
      "tbody",
      {},
      standings.map((one) =>
        h(
          "tr",
          { "aria-current": one.member === me && "true" },
          h("td", {}, one.rank),
          h("th", { scope: "row" }, h("bdi", {}, one.nickname), " ", h("small", {}, byDay(one))),
          h("td", {}, number(one.total)),
          h("td", {}, one.decisions === null ? "–" : signed(one.decisions)),
        ),
      ),
    ),
  );
}

/** @param {League} league @param {string} day */
function dayRow({ id, days, standings }, day) {
  const index = days.findIndex((one) => one.day === day);
  const count = standings.filter(({ scores }) => scores[index]).length;
  return row(
    longDay(day),
    t("league.played", { count }),
    button("league.watch", () => openDay(id, day), "small"),
  );
}

/** @param {League["past_weeks"][number]} week */
function winnersRow({ monday, total, winners }) {
  return row(
    winners.length ? t("league.names", { names: winners.map(isolated) }) : t("league.erased"),
    t("league.week", { day: dayName(monday, { dateStyle: "medium" }) }),
    h("span", { class: "row-figure" }, number(total)),
  );
}

/** @param {string} id @param {string} day */
function openDay(id, day) {
  return loadSheet("league.hole", "", async (/** @type {Sheet} */ sheet) => {
    const { rules, cards, best_possible, plays } = await request(
      "GET",
      `leagues/${id}/days/${day}`,
    );
    /** @param {Score & {nickname: string, moves: string}} play */
    const playRow = ({ nickname, moves, score, finished, decisions }) =>
      row(
        h("bdi", {}, nickname),
        labels(
          !finished && t("league.unfinished"),
          decisions !== null && t("league.lost", { strokes: number(decisions, 1) }),
        ),
        h("span", { class: "row-figure" }, number(score)),
        button(
          "league.watch",
          () => watch(nickname, { rules, cards: cards.join(" "), moves }),
          "small",
        ),
      );
    sheet.paint(
      h("p", { class: "lead" }, longDay(day)),
      aside(t("verdict.bestPossible", { score: best_possible })),
      rows(plays.map(playRow)),
    );
  });
}

/** @param {string} day */
const longDay = (day) => dayName(day, { weekday: "long", day: "numeric", month: "long" });

/** @param {string} day @param {number} days */
const shifted = (day, days) => localDay(Date.parse(`${day}T00:00Z`), days * 24 * 60);
