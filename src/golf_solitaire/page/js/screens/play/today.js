// The card of a day: its three deals and, for today, the streak and whatever else is waiting.

/** @import {App} from "../../app/app.js" */
/** @import {GameSummary as Summary} from "../../club/views.js" */
/** @import {Level, Rules} from "../../facts.js" */
import { waiting } from "../../club/coach/schedule.js";
import { DEALS_OF_A_DAY, levelFitting, levelOf, localDay } from "../../club/play/daily.js";
import { calendar } from "../../club/views.js";
import { Coach } from "../../device/coach.js";
import { button, h } from "../../ui/dom.js";
import { dailyName, dayName, labels, sayStreak, sayTally } from "../../ui/names.js";
import { aside, lead, row, rows } from "../../ui/parts.js";
import { challengeButton } from "../../ui/share.js";

/** With no day, this is the card that a new day opens on. @param {App} app @param {string} [day] */
export function openDay(app, day, rules = app.game?.daily ? app.game.rules : app.settings.rules) {
  const sheet = app.sheets.open(day ? "table.daily" : "daily.today", "question");
  const newDeal = !day && button(app.t, "table.newDeal", () => app.go.newDeal());
  const paint = () => sheet.paint(dayCard(app, day ?? app.today(), rules, sheet.closed), newDeal);
  paint();
  app.on("day", paint, sheet.closed);
}

/** @param {App} app @param {string} day @param {Rules} rules @param {AbortSignal} until */
export function dayCard(app, day, rules, until) {
  const { t, go, saved } = app;
  const [now, offset, isToday] = [app.now(), app.utcOffset(), day === app.today()];
  /** The best game of each deal. @param {string} date */
  const gamesOn = (date) =>
    calendar(saved, now, offset, date).days.filter((game) => game.rules === rules);
  // A win from before the day began does not count for it.
  const games = gamesOn(day).filter((game) => !isToday || game.counts_for_streak);
  /** A lost game is tried again from the start. @param {string} date @param {Level} [level] @param {Summary} [game] */
  const start = (date, level, game) =>
    go.playDaily(
      rules,
      date,
      level,
      game?.status === "stuck" ? { resume: false, replaces: [game.id] } : {},
    );
  const unwon = DEALS_OF_A_DAY.filter((level) => !games.some(isWinAt(level)));
  const suggested = Math.max(0, unwon.indexOf(levelFitting(app.settings)));

  const deals = DEALS_OF_A_DAY.map((level) => {
    const [name, game] = [dailyName(t, level), games.find((one) => levelOf(one) === level)];
    const isWon = !unwon.includes(level);
    const onward = game?.status === "playing" ? "round.continue" : "result.again";
    const key = game && !isWon ? onward : "courses.play";
    const look = !isWon && level === unwon[suggested] ? "small primary" : "small";
    const play = button(t, key, () => start(day, level, game), look);
    play.id = `daily-${level ?? "standard"}`;
    play.ariaLabel = labels(play.textContent, name);
    const played = game && (isWon ? sayTally(t, game) : t("deals.left", { count: game.score }));
    const state = played ?? (!level && t("daily.anyLevel"));
    const challenge = game && isWon && challengeButton(app, game.id, "corner");
    return row(isWon ? `${name} ✓` : name, state, challenge, play);
  });

  const streak = calendar(saved, now, offset).streaks.find((one) => one.rules === rules);
  const yesterday = localDay(Date.parse(`${day}T00:00Z`), -1);
  const unsaved = isToday && toSave(gamesOn(yesterday));
  const due = isToday ? waiting(saved.drills, [], now, offset).length : 0;
  const finish = () => unsaved && start(yesterday, levelOf(unsaved), unsaved);
  const drill = () => app.open.drills(rules, new Coach(app, rules, until));
  return h(
    "div",
    { class: "today" },
    lead(dayName(t, day, { weekday: "long", day: "numeric", month: "long" })),
    isToday && aside(streak?.current ? sayStreak(t, streak) : t("daily.anyCounts")),
    rows(
      deals,
      unsaved &&
        row(t("daily.yesterday"), t("daily.save"), button(t, "daily.finish", finish, "small")),
      due > 0 &&
        row(t("drills.title"), t("daily.due", { due }), button(t, "drills.start", drill, "small")),
    ),
  );
}

/** @param {string | undefined} level */
export const isWinAt = (level) => (/** @type {Summary} */ game) =>
  game.status === "won" && levelOf(game) === level;

/** The game that can still keep the streak for a day that has ended. @param {Summary[]} games */
function toSave(games) {
  const counting = games.filter((game) => game.counts_for_streak);
  return counting.every(({ status }) => status !== "won") && counting[0];
}
