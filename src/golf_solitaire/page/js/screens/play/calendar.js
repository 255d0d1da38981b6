// Today's deals, streaks, and the calendar of earlier days.

/** @import {App} from "../../app/app.js" */
/** @import {Calendar, GameSummary as Summary} from "../../club/views.js" */
/** @import {Level, Rules} from "../../facts.js" */
/** @import {T} from "../../ui/language.js" */
import { dailyDeal, levelFitting, levelOf, localDay } from "../../club/play/daily.js";
import { gradeOf } from "../../club/play/dealer.js";
import { calendar } from "../../club/views.js";
import { SHOWN } from "../../device/analyst/analyst.js";
import { DAILY_LEVELS } from "../../facts.js";
import { ignoreRefusal } from "../../game/errors.js";
import { button, h, icon, iconButton, repaint, setAvailable } from "../../ui/dom.js";
import { firstWeekday, sentences } from "../../ui/language.js";
import { dayName, gradeName, labels } from "../../ui/names.js";
import { aside, row, rows, rulesPicker, section } from "../../ui/parts.js";
import { challengeButton } from "../../ui/share.js";

/** The looks that a day can have. It takes the first that any of its deals has. */
const LOOKS = ["won", "saveable", "wonLate", "tried"];
/** A day's deals. The standard one has no level. */
const DEALS = [...DAILY_LEVELS, undefined];

/** @param {App} app */
export function openCalendar(app) {
  const { t } = app;
  const sheet = app.sheets.open("daily.title", "");
  const game = app.game;
  let rules = game?.daily ? game.rules : app.settings.rules;
  let level = game?.daily === app.today() ? levelOf(game) : levelFitting(app.settings);
  /** @type {string | undefined} This month, until the player turns the page. */
  let turnedTo;
  /** @param {string} [month] */
  const load = (month) => calendar(app.saved, app.now(), app.utcOffset(), month);

  function paint() {
    const now = load();
    const month = turnedTo ?? now.today.slice(0, 7);
    const yesterday = localDay(Date.parse(`${now.today}T00:00Z`), -1);
    const todays = gamesOn(now.days, now.today, rules);
    const unsaved = toSave(gamesOn(load(yesterday.slice(0, 7)).days, yesterday, rules), now.today);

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
      chooser(t, todays, level, (chosen) => {
        level = chosen;
        paint();
      }),
      today(app, now.today, todays, rules, level),
      unsaved && [
        aside(t("daily.save")),
        h(
          "div",
          { class: "actions" },
          button(
            t,
            "daily.finish",
            () => app.go.playDaily(rules, yesterday, levelOf(unsaved)),
            "wide",
          ),
        ),
      ],
      rulesPicker(t, "daily-rules", rules, (chosen) => {
        rules = chosen;
        paint();
      }),
      now.streaks.length > 0 &&
        section(t("daily.streaks"), rows(now.streaks.map((one) => streakRow(t, one)))),
      h(
        "div",
        { class: "month" },
        iconButton(t, "back", "daily.previous", () => turn(-1)),
        h("h3", { "aria-live": "polite" }, monthName),
        later,
      ),
      grid(app, month, now.today, rules, level, load(month).days),
      h(
        "ul",
        { class: "legend" },
        LOOKS.map((look) => h("li", {}, h("i", { class: look }), t(`daily.look.${look}`))),
        h("li", {}, pips(DEALS), t("daily.pips", { deals: DEALS.map((one) => dealName(t, one)) })),
      ),
      aside(t("daily.earlier")),
    );
  }
  paint();
  app.on("day", paint, sheet.closed);
}

/** The best of each deal. @param {Summary[]} days @param {string} day @param {Rules} rules */
const gamesOn = (days, day, rules) =>
  days.filter((game) => game.daily === day && game.rules === rules);

/** @param {T} t @param {Level | undefined} level */
const dealName = (t, level) => t(level ? `terms.grade.${level}` : "daily.standard");

/** Those of a day's deals that were won. @param {Summary[]} games */
const wonIn = (games) =>
  DEALS.filter((level) => games.some((game) => game.status === "won" && levelOf(game) === level));

/** A dot for each deal, filled if it was won. @param {typeof DEALS} won */
const pips = (won) =>
  h(
    "b",
    { class: "pips" },
    DEALS.map((level) => h("b", { class: won.includes(level) && "filled" })),
  );

/** @param {T} t @param {Summary[]} games today's @param {Level | undefined} chosen @param {(level?: Level) => void} choose */
function chooser(t, games, chosen, choose) {
  const won = wonIn(games.filter((game) => game.counts_for_streak));
  const radios = DEALS.map((level) => {
    const radio = { type: "radio", name: "daily-level", id: `daily-${level ?? "standard"}` };
    return h(
      "label",
      {},
      h("input", { ...radio, checked: level === chosen, onchange: () => choose(level) }),
      dealName(t, level),
      won.includes(level) && h("b", { role: "img", "aria-label": t("daily.look.won") }, "✓"),
    );
  });
  const attributes = { class: "choice in-a-row levels", "aria-label": t("daily.level") };
  return h("fieldset", attributes, h("div", {}, radios));
}

/** @param {App} app @param {string} day @param {Summary[]} games its own @param {Rules} rules @param {Level} [level] */
function today(app, day, games, rules, level) {
  const { t } = app;
  const game = games.find((one) => levelOf(one) === level);
  const play = () => app.go.playDaily(rules, app.today(), level);
  const won = game?.status === "won" && game.counts_for_streak;
  const name = dayName(t, day, { weekday: "long", day: "numeric", month: "long" });
  const heading = h("p", { class: "lead" }, labels(name, level && dealName(t, level)));
  const [engine, terms] = [app.analyst.engine(SHOWN), { rules, decks: 1 }];
  if (!level) {
    dailyDeal(day, rules, engine)
      .then((deal) => gradeOf(deal, terms, engine))
      .then(
        (grade) => repaint(heading, labels(name, gradeName(t, { grade, ...terms }))),
        ignoreRefusal,
      );
  }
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
        : early
          ? t("daily.early")
          : sentences(t("daily.invitation"), t("daily.anyCounts")),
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

/** @param {App} app @param {string} month @param {string} today @param {Rules} rules @param {Level | undefined} level @param {Summary[]} days */
function grid(app, month, today, rules, level, days) {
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
    const games = gamesOn(days, day, rules);
    const [look, won, unsaved] = [lookOfDay(games, today), wonIn(games), toSave(games, today)];
    const wins = won.length > 0 && t("daily.wins", { deals: won.map((one) => dealName(t, one)) });
    const state = look === "won" ? wins : look && labels(t(`daily.look.${look}`), wins);
    const name = dayName(t, day, { day: "numeric", month: "long" });
    const attributes = {
      type: "button",
      class: look,
      disabled: day > today,
      "aria-current": day === today && "date",
      "aria-label": state ? t("daily.day", { day: name, state }) : name,
      title: state,
    };
    const onclick = () => app.go.playDaily(rules, day, unsaved ? levelOf(unsaved) : level);
    return h("button", { ...attributes, onclick }, index + 1, wins && pips(won));
  });
  return h(
    "div",
    { class: "calendar" },
    weekdays.map((name) => h("small", { "aria-hidden": "true" }, name)),
    Array.from({ length: blanks }, () => h("span")),
    cells,
  );
}

/** @param {Summary[]} games of one day @param {string} today */
const lookOfDay = (games, today) =>
  LOOKS.find((look) => games.some((game) => lookOf(game, today) === look));

/** The game that could still win its day. @param {Summary[]} games of one day @param {string} today */
const toSave = (games, today) =>
  lookOfDay(games, today) === "saveable" && games.find((one) => lookOf(one, today) === "saveable");

/** @param {Summary} game @param {string} today */
function lookOf(game, today) {
  if (game.status === "won") return game.counts_for_streak ? "won" : "wonLate";
  return game.counts_for_streak && String(game.daily) < today ? "saveable" : "tried";
}
