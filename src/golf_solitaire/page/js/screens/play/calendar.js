// Today's deal, streaks, and the calendar of earlier days.

import { localDay } from "../../club/play/daily.js";
import { calendar } from "../../club/views.js";
import { onNewDay, profile, settings, utcOffset } from "../../device/device.js";
/** @import {Calendar, GameSummary as Summary} from "../../club/views.js" */
/** @import {Rules} from "../../game/rules.js" */
import { gradeOfDay } from "../../device/grading.js";
import * as session from "../../device/session.js";
import { RULES } from "../../game/rules.js";
import { playDaily, playToday } from "../../navigation.js";
import { button, h, icon, iconButton, setAvailable } from "../../ui/dom.js";
import { date, firstWeekday, t } from "../../ui/language.js";
import { dayName, gradeName, labels } from "../../ui/words.js";
import { aside, picker, row, rows, section } from "../parts.js";
import { openSheet } from "../sheet.js";
import { challengeButton } from "./share.js";

/** The looks that a day can have. */
const LEGEND = ["won", "wonLate", "saveable", "tried"];

export function openCalendar() {
  const sheet = openSheet("daily.title", "");
  const game = session.current();
  let rules = game?.daily ? game.rules : settings.rules;
  /** @type {string | undefined} This month, until the player turns the page. */
  let turnedTo;
  /** @param {string} [month] */
  const load = (month) => calendar(profile.saved, Date.now(), utcOffset(), month);

  function paint() {
    const now = load();
    const month = turnedTo ?? now.today.slice(0, 7);
    const yesterday = localDay(Date.parse(`${now.today}T00:00Z`), -1);
    const unsaved = gameOn(load(yesterday.slice(0, 7)).days, yesterday, rules);

    /** @param {number} months */
    const turn = (months) => {
      const date = new Date(`${month}-01T00:00Z`);
      date.setUTCMonth(date.getUTCMonth() + months);
      const wanted = date.toISOString().slice(0, 7);
      if (wanted > now.today) return;
      turnedTo = wanted;
      paint();
    };
    const later = iconButton("forward", "daily.next", () => turn(1));
    setAvailable(later, !now.today.startsWith(month));
    const monthName = dayName(`${month}-01`, { month: "long", year: "numeric" });
    sheet.paint(
      today(now, rules),
      lookOf(unsaved, now.today) === "saveable" && [
        aside(t("daily.save")),
        h(
          "div",
          { class: "actions" },
          button("daily.finish", () => playDaily(yesterday, rules), "wide"),
        ),
      ],
      picker(
        "daily-rules",
        t("settings.rules.label"),
        RULES.map((name) => [name, t(`terms.rules.${name}`)]),
        rules,
        (chosen) => {
          rules = /** @type {Rules} */ (chosen);
          paint();
        },
      ),
      now.streaks.length > 0 && section(t("daily.streaks"), rows(now.streaks.map(streakRow))),
      h(
        "div",
        { class: "month" },
        iconButton("back", "daily.previous", () => turn(-1)),
        h("h3", { "aria-live": "polite" }, monthName),
        later,
      ),
      grid(month, now.today, rules, load(month).days),
      h(
        "ul",
        { class: "legend" },
        LEGEND.map((look) => h("li", {}, h("i", { class: look }), t(`daily.look.${look}`))),
      ),
      aside(t("daily.earlier")),
    );
  }
  paint();
  sheet.dialog.addEventListener("close", onNewDay(paint));
}

/** @param {Summary[]} days @param {string} day @param {Rules} rules */
const gameOn = (days, day, rules) =>
  days.find((game) => game.daily === day && game.rules === rules);

/** @param {Calendar} calendar @param {Rules} rules */
function today(calendar, rules) {
  const game = gameOn(calendar.days, calendar.today, rules);
  const play = () => playToday(rules);
  const won = game?.status === "won" && game.counts_for_streak;
  const name = dayName(calendar.today, { weekday: "long", day: "numeric", month: "long" });
  const heading = h("p", { class: "lead" }, name);
  void gradeOfDay(calendar.today, rules).then((grade) => {
    heading.textContent = labels(name, gradeName({ grade, decks: 1 }));
  });
  const early = game?.status === "won" && !won;
  const label =
    game && !early
      ? game.is_open && game.counts_for_streak
        ? "daily.continue"
        : "daily.retry"
      : "daily.play";
  return h(
    "div",
    { class: "today" },
    heading,
    aside(
      won
        ? t("daily.cleared", { score: game.score })
        : t(early ? "daily.early" : "daily.invitation"),
    ),
    h(
      "div",
      { class: "actions" },
      won
        ? [challengeButton(game.id, "primary"), button("daily.again", play)]
        : button(label, play, "primary wide"),
    ),
  );
}

/** @param {Calendar["streaks"][number]} streak */
function streakRow({ rules, current, best }) {
  const now = h("span", { class: "row-figure" }, icon("flag"), t("daily.days", { count: current }));
  return row(t(`terms.rules.${rules}`), t("daily.best", { count: best }), now);
}

/** @param {string} month @param {string} today @param {Rules} rules @param {Summary[]} days */
function grid(month, today, rules, days) {
  const [year, monthNumber] = month.split("-").map(Number);
  const length = new Date(Date.UTC(year, monthNumber, 0)).getUTCDate();
  const blanks = (new Date(`${month}-01T00:00Z`).getUTCDay() + 7 - firstWeekday()) % 7;
  // 1 January 2024 was a Monday.
  const weekdays = Array.from({ length: 7 }, (_, index) =>
    date(Date.UTC(2024, 0, firstWeekday() + index), { weekday: "short", timeZone: "UTC" }),
  );
  const cells = Array.from({ length }, (_, index) => {
    const day = `${month}-${String(index + 1).padStart(2, "0")}`;
    const look = lookOf(gameOn(days, day, rules), today);
    const state = look && t(`daily.look.${look}`);
    const name = dayName(day, { day: "numeric", month: "long" });
    const attributes = {
      type: "button",
      class: look,
      disabled: day > today,
      "aria-current": day === today && "date",
      "aria-label": state ? t("daily.day", { day: name, state }) : name,
      title: state,
    };
    return h("button", { ...attributes, onclick: () => playDaily(day, rules) }, index + 1);
  });
  return h(
    "div",
    { class: "calendar" },
    weekdays.map((name) => h("small", { "aria-hidden": "true" }, name)),
    Array.from({ length: blanks }, () => h("span")),
    cells,
  );
}

/** @param {Summary | undefined} game @param {string} today */
function lookOf(game, today) {
  if (!game) return "";
  if (game.status === "won") return game.counts_for_streak ? "won" : "wonLate";
  return game.counts_for_streak && String(game.daily) < today ? "saveable" : "tried";
}
