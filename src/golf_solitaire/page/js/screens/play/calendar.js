// Today's deal, streaks, and the calendar of earlier days.

/** @import {App} from "../../app/app.js" */
/** @import {Calendar, GameSummary as Summary} from "../../club/views.js" */
/** @import {Rules} from "../../facts.js" */
/** @import {T} from "../../ui/language.js" */
import { dailyDeal, localDay } from "../../club/play/daily.js";
import { gradeOf } from "../../club/play/dealer.js";
import { calendar } from "../../club/views.js";
import { SHOWN } from "../../device/analyst/analyst.js";
import { RULES } from "../../facts.js";
import { ignoreRefusal } from "../../game/errors.js";
import { button, h, icon, iconButton, repaint, setAvailable } from "../../ui/dom.js";
import { firstWeekday } from "../../ui/language.js";
import { dayName, gradeName, labels } from "../../ui/names.js";
import { aside, picker, row, rows, section } from "../../ui/parts.js";
import { challengeButton } from "../../ui/share.js";

/** The looks that a day can have. */
const LEGEND = ["won", "wonLate", "saveable", "tried"];

/** @param {App} app */
export function openCalendar(app) {
  const { t } = app;
  const sheet = app.sheets.open("daily.title", "");
  const game = app.game;
  let rules = game?.daily ? game.rules : app.settings.rules;
  /** @type {string | undefined} This month, until the player turns the page. */
  let turnedTo;
  /** @param {string} [month] */
  const load = (month) => calendar(app.saved, app.now(), app.utcOffset(), month);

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
    const later = iconButton(t, "forward", "daily.next", () => turn(1));
    setAvailable(later, !now.today.startsWith(month));
    const monthName = dayName(t, `${month}-01`, { month: "long", year: "numeric" });
    sheet.paint(
      today(app, now, rules),
      lookOf(unsaved, now.today) === "saveable" && [
        aside(t("daily.save")),
        h(
          "div",
          { class: "actions" },
          button(t, "daily.finish", () => app.go.playDaily(rules, yesterday), "wide"),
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
      now.streaks.length > 0 &&
        section(t("daily.streaks"), rows(now.streaks.map((one) => streakRow(t, one)))),
      h(
        "div",
        { class: "month" },
        iconButton(t, "back", "daily.previous", () => turn(-1)),
        h("h3", { "aria-live": "polite" }, monthName),
        later,
      ),
      grid(app, month, now.today, rules, load(month).days),
      h(
        "ul",
        { class: "legend" },
        LEGEND.map((look) => h("li", {}, h("i", { class: look }), t(`daily.look.${look}`))),
      ),
      aside(t("daily.earlier")),
    );
  }
  paint();
  app.on("day", paint, sheet.closed);
}

/** @param {Summary[]} days @param {string} day @param {Rules} rules */
const gameOn = (days, day, rules) =>
  days.find((game) => game.daily === day && game.rules === rules);

/** @param {App} app @param {Calendar} calendar @param {Rules} rules */
function today(app, calendar, rules) {
  const { t } = app;
  const game = gameOn(calendar.days, calendar.today, rules);
  const play = () => app.go.playDaily(rules);
  const won = game?.status === "won" && game.counts_for_streak;
  const name = dayName(t, calendar.today, { weekday: "long", day: "numeric", month: "long" });
  const heading = h("p", { class: "lead" }, name);
  const [engine, terms] = [app.analyst.engine(SHOWN), { rules, decks: 1 }];
  dailyDeal(calendar.today, rules, engine)
    .then((deal) => gradeOf(deal, terms, engine))
    .then(
      (grade) => repaint(heading, labels(name, gradeName(t, { grade, ...terms }))),
      ignoreRefusal,
    );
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
        ? [challengeButton(app, game.id, "primary"), button(t, "daily.again", play)]
        : button(t, label, play, "primary wide"),
    ),
  );
}

/** @param {T} t @param {Calendar["streaks"][number]} streak */
function streakRow(t, { rules, current, best }) {
  const now = h("span", { class: "row-figure" }, icon("flag"), t("daily.days", { count: current }));
  return row(t(`terms.rules.${rules}`), t("daily.best", { count: best }), now);
}

/** @param {App} app @param {string} month @param {string} today @param {Rules} rules @param {Summary[]} days */
function grid(app, month, today, rules, days) {
  const { t } = app;
  const [year, monthNumber] = month.split("-").map(Number);
  const length = new Date(Date.UTC(year, monthNumber, 0)).getUTCDate();
  const blanks = (new Date(`${month}-01T00:00Z`).getUTCDay() + 7 - firstWeekday(t.locale)) % 7;
  // 1 January 2024 was a Monday.
  const weekdays = Array.from({ length: 7 }, (_, index) =>
    t.date(Date.UTC(2024, 0, firstWeekday(t.locale) + index), {
      weekday: "short",
      timeZone: "UTC",
    }),
  );
  const cells = Array.from({ length }, (_, index) => {
    const day = `${month}-${String(index + 1).padStart(2, "0")}`;
    const look = lookOf(gameOn(days, day, rules), today);
    const state = look && t(`daily.look.${look}`);
    const name = dayName(t, day, { day: "numeric", month: "long" });
    const attributes = {
      type: "button",
      class: look,
      disabled: day > today,
      "aria-current": day === today && "date",
      "aria-label": state ? t("daily.day", { day: name, state }) : name,
      title: state,
    };
    return h("button", { ...attributes, onclick: () => app.go.playDaily(rules, day) }, index + 1);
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
