// Every screen, by its name in `app.open`. Its code is loaded when it is first opened.

/** @import {App} from "./app.js" */

const SCREENS = {
  calendar: async () => (await import("../screens/play/calendar.js")).openCalendar,
  day: async () => (await import("../screens/play/today.js")).openDay,
  deal: async () => (await import("../screens/play/deal.js")).openDeal,
  help: async () => (await import("../screens/play/help.js")).openHelp,
  shortcuts: async () => (await import("../screens/play/help.js")).openShortcuts,
  records: async () => (await import("../screens/play/records.js")).openRecords,
  rounds: async () => (await import("../screens/play/scorecard.js")).openRounds,
  scorecard: async () => (await import("../screens/play/scorecard.js")).openScorecard,
  finishedRound: async () => (await import("../screens/play/scorecard.js")).finishRound,
  entry: async () => (await import("../screens/own/entry.js")).openEntry,
  draw: async () => (await import("../screens/own/draw.js")).openDraw,
  line: async () => (await import("../screens/own/line.js")).openLine,
  review: async () => (await import("../screens/review/review.js")).openReview,
  watch: async () => (await import("../screens/review/watch.js")).watch,
  learn: async () => (await import("../screens/learn/learn.js")).openLearn,
  courses: async () => (await import("../screens/learn/courses.js")).openCourses,
  lesson: async () => (await import("../screens/learn/lesson.js")).openLesson,
  drills: async () => (await import("../screens/learn/drills.js")).openDrills,
  decision: async () => (await import("../screens/learn/drills.js")).openDecision,
  challenge: async () => (await import("../screens/friends/challenge.js")).openChallenge,
  newChallenge: async () => (await import("../screens/friends/challenge.js")).sendChallenge,
  leagues: async () => (await import("../screens/friends/leagues.js")).openLeagues,
  invitation: async () => (await import("../screens/friends/leagues.js")).openInvitation,
  league: async () => (await import("../screens/friends/league.js")).openLeague,
  link: async () => (await import("./links.js")).followPasted,
  keeping: async () => (await import("../screens/settings/keeping.js")).openKeeping,
  arrival: async () => (await import("../screens/settings/keeping.js")).openArrival,
  settings: async () => (await import("../screens/settings/settings.js")).openSettings,
  recovery: async () => (await import("../screens/settings/recovery.js")).openRecovery,
};

/**
 * Each opener takes the arguments of its function, except for the app.
 * @typedef {{
 *   [Name in keyof typeof SCREENS]: Awaited<ReturnType<(typeof SCREENS)[Name]>> extends
 *     (app: any, ...rest: infer Rest) => unknown ? (...rest: Rest) => Promise<void> : never
 * }} Screens
 */

/** @param {App} app @returns {Screens} */
export function screensOf(app) {
  /** @param {() => Promise<Function>} load @param {unknown[]} rest */
  async function open(load, ...rest) {
    document.body.classList.add("opening");
    const show = await app.pending.track(load()).catch(() => null);
    document.body.classList.remove("opening");
    if (show) await show(app, ...rest);
    else app.messages.notify(app.t("sheet.missing"));
  }
  const openers = Object.entries(SCREENS).map(([name, load]) => [name, open.bind(null, load)]);
  return Object.fromEntries(openers);
}
