// The Daily sheet: today's card, and the calendar of earlier days.

/** @import {App} from "../../app/app.js" */
/** @import {GameSummary as Summary} from "../../club/views.js" */
/** @import {Rules} from "../../facts.js" */
import { DEALS_OF_A_DAY } from "../../club/play/daily.js";
import { calendar } from "../../club/views.js";
import { h, iconButton, setAvailable } from "../../ui/dom.js";
import { firstWeekday } from "../../ui/language.js";
import { dailyName, dayName, labels } from "../../ui/names.js";
import { aside, rulesPicker } from "../../ui/parts.js";
import { dayCard, isWinAt } from "./today.js";

/** A day takes the first of these looks that any of its deals has. */
const LOOKS = ["won", "saveable", "wonLate", "tried"];

/** @param {App} app */
export function openCalendar(app) {
  const { t } = app;
  const sheet = app.sheets.open("daily.title", "");
  let rules = app.game?.daily ? app.game.rules : app.settings.rules;
  let monthsBack = 0;

  function paint() {
    const first = new Date(`${app.today().slice(0, 7)}-01T00:00Z`);
    first.setUTCMonth(first.getUTCMonth() - monthsBack);
    const month = first.toISOString().slice(0, 7);
    const length = new Date(first.getUTCFullYear(), first.getUTCMonth() + 1, 0).getDate();
    const days = Array.from({ length }, (_, n) => `${month}-${String(n + 1).padStart(2, "0")}`);
    const all = calendar(app.saved, app.now(), app.utcOffset(), month).days;
    /** @param {string} day */
    const gamesOn = (day) => all.filter((game) => game.daily === day && game.rules === rules);
    const isComplete = days.every((day) => gamesOn(day).some(({ status }) => status === "won"));

    /** @param {number} months */
    const turn = (months) => {
      monthsBack = Math.max(0, monthsBack + months);
      paint();
    };
    const later = iconButton(t, "forward", "daily.next", () => turn(-1));
    setAvailable(later, monthsBack > 0);
    // 1 January 2024 was a Monday.
    const weekdays = Array.from({ length: 7 }, (_, n) =>
      dayName(t, `2024-01-${14 + firstWeekday(t.locale) + n}`, { weekday: "short" }),
    );
    const blanks = (first.getUTCDay() + 7 - firstWeekday(t.locale)) % 7;
    sheet.paint(
      dayCard(app, app.today(), rules, sheet.closed),
      h(
        "div",
        { class: "month" },
        iconButton(t, "back", "daily.previous", () => turn(1)),
        h(
          "h3",
          { "aria-live": "polite" },
          dayName(t, days[0], { month: "long", year: "numeric" }),
          isComplete && h("mark", {}, `★ ${t("daily.complete")}`),
        ),
        later,
      ),
      h(
        "div",
        { class: "calendar" },
        weekdays.map((name) => h("small", { "aria-hidden": "true" }, name)),
        Array.from({ length: blanks }, () => h("span")),
        days.map((day) => dayButton(app, day, rules, gamesOn(day))),
      ),
      h(
        "ul",
        { class: "legend" },
        LOOKS.map((look) => h("li", {}, h("i", { class: look }), t(`daily.look.${look}`))),
      ),
      rulesPicker(t, "daily-rules", rules, (chosen) => {
        rules = chosen;
        paint();
      }),
      aside(t("daily.invitation")),
    );
  }
  paint();
  app.on("day", paint, sheet.closed);
}

/** It has a dot for each deal, filled if that was won. @param {App} app @param {string} day @param {Rules} rules @param {Summary[]} games */
function dayButton(app, day, rules, games) {
  const [{ t }, today] = [app, app.today()];
  const look = LOOKS.find((look) => games.some((game) => lookOf(game, today) === look));
  const won = DEALS_OF_A_DAY.filter((level) => games.some(isWinAt(level)));
  const state = labels(look && t(`daily.look.${look}`), ...won.map((one) => dailyName(t, one)));
  const attributes = {
    type: "button",
    class: look,
    disabled: day > today,
    "aria-current": day === today && "date",
    "aria-label": labels(dayName(t, day, { day: "numeric", month: "long" }), state),
    title: state,
    onclick: () => app.open.day(day, rules),
  };
  const dots = DEALS_OF_A_DAY.map((level) => h("b", { class: won.includes(level) && "filled" }));
  const pips = won.length > 0 && h("b", { class: "pips" }, dots);
  return h("button", attributes, Number(day.slice(8)), pips);
}

/** @param {Summary} game @param {string} today */
function lookOf(game, today) {
  if (game.status === "won") return game.counts_for_streak ? "won" : "wonLate";
  return game.counts_for_streak && String(game.daily) < today ? "saveable" : "tried";
}
