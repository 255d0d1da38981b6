// The sheets that the table opens. Each one's code is loaded when it is first wanted.

/** @import {Summary} from "../club/play/game.js" */
/** @import {Rules} from "../game/rules.js" */
import { t } from "../ui/language.js";
import { notify } from "../ui/messages.js";

export const open = {
  calendar: () => once(import("./play/calendar.js"), (screen) => screen.openCalendar()),
  deal: () => once(import("./play/deal.js"), (screen) => screen.openDeal()),
  help: () => once(import("./play/help.js"), (screen) => screen.openHelp()),
  leagues: () => once(import("./friends/leagues.js"), (screen) => screen.openLeagues()),
  records: () => once(import("./play/records.js"), (screen) => screen.openRecords()),
  rounds: () => once(import("./play/scorecard.js"), (screen) => screen.openRounds()),
  settings: () => once(import("./settings/settings.js"), (screen) => screen.openSettings()),
  shortcuts: () => once(import("./play/help.js"), (screen) => screen.openShortcuts()),
  /** @param {string} link */
  challenge: (link) =>
    once(import("./friends/challenge.js"), (screen) => screen.openChallenge(link)),
  /** @param {string} id of a hole or a round */
  newChallenge: (id) =>
    once(import("./friends/challenge.js"), (screen) => screen.sendChallenge(id)),
  /** @param {string} invite */
  invitation: (invite) =>
    once(import("./friends/leagues.js"), (screen) => screen.openInvitation(invite)),
  /** @param {string} id */
  league: (id) => once(import("./friends/league.js"), (screen) => screen.openLeague(id)),
  /** @param {Rules} rules */
  drills: (rules) => once(import("./learn/drills.js"), (screen) => screen.openDrills(rules)),
  /** @param {Summary} game */
  review: (game) => once(import("./review/review.js"), (screen) => screen.openReview(game)),
  /** @param {string} round */
  scorecard: (round) =>
    once(import("./play/scorecard.js"), (screen) => screen.openScorecard(round)),
  /** @param {string} round */
  finishedRound: (round) =>
    once(import("./play/scorecard.js"), (screen) => screen.finishRound(round)),
};

/**
 * @template Screen
 * @param {Promise<Screen>} loading @param {(screen: Screen) => unknown} show
 */
async function once(loading, show) {
  document.body.classList.add("opening");
  const screen = await loading.catch(() => null);
  document.body.classList.remove("opening");
  if (screen) await show(screen);
  else notify(t("sheet.missing"), { error: true });
}
