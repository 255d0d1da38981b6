// Warns the player when something has happened to their games that they did not do.

/** @import {App} from "./app.js" */
/** @import {NoticeOptions} from "../ui/messages.js" */
import { sum } from "../club/builtins.js";
import { browserKind } from "../device/host.js";
import { sentences } from "../ui/language.js";

/** How many finished games a player has before they are told how to keep them safe. */
const WORTH_KEEPING = 3;
const NOTICES = {
  parted: "device.parted",
  hole_ended: "league.ended",
  hole_elsewhere: "league.elsewhere",
  no_league: "error.no_league",
  helped: "own.helped",
};

/** @param {App} app @param {boolean} wasCleared by the browser, before this visit */
export function watchOverGames(app, wasCleared) {
  const { profile, sync, messages, t } = app;
  const join = { label: t("recovery.join"), run: () => app.open.recovery() };
  /** Show a notice for as long as it is true. @param {() => string | false | null} text @param {() => NoticeOptions} options */
  function standing(text, options = () => ({})) {
    let [shown, withdraw] = [/** @type {ReturnType<typeof text>} */ (null), () => {}];
    const update = () => {
      if (text() === shown) return;
      withdraw();
      shown = text();
      withdraw = shown ? messages.warn(shown, options()) : () => {};
    };
    for (const event of /** @type {const} */ (["change", "trouble"])) profile.on(event, update);
    sync.on("failed", update);
    update();
  }
  standing(() => app.storageTrouble && t(`device.${app.storageTrouble}`));
  // A device that has lost its cookie says so at every visit, until it is joined again.
  standing(
    () =>
      profile.info.was_forgotten && profile.info.former_players.length > 0 && t("device.forgotten"),
    () => ({ action: join }),
  );
  standing(
    () => profile.info.was_erased && sayErased(app),
    () => ({
      action: profile.info.was_forgotten ? join : undefined,
      isLoss: profile.info.was_erased === "elsewhere",
      onSeen: () => profile.note({ was_erased: null }),
    }),
  );
  app.on("notice", (notice) => {
    // These two take the game off the table, and so must outlast it.
    messages.warn(t(NOTICES[notice]), { isBrief: notice !== "parted" && notice !== "no_league" });
  });
  profile.on("cleared", () => messages.warn(t("device.restored")));
  if (wasCleared && app.server.kind === "none")
    messages.warn(t("device.cleared"), { isLoss: true });
  app.on("game", ({ status }) => status !== "playing" && forewarn(app));
  if (browserKind() === "safariApp" && !app.saved.games.size && app.server.kind !== "local") {
    const action = { label: t("arrival.title"), run: () => app.open.arrival() };
    messages.warn(t("arrival.empty"), { action, isBrief: true });
  }
}

/** @param {App} app */
function sayErased({ profile: { info }, t }) {
  const what = t(info.was_erased === "here" ? "data.erased" : "device.erased");
  return sentences(what, info.was_forgotten && t("device.forgotten"));
}

/** Say once that the browser may clear its storage, since nothing is left to tell by afterwards. @param {App} app */
function forewarn({ profile, sync, saved, messages, open, t }) {
  if (sync.isPossible || profile.info.was_warned || profile.trouble) return;
  const place = browserKind();
  if (sum(saved.summaries(), ({ counts }) => counts) < (place === "frame" ? 1 : WORTH_KEEPING))
    return;
  void profile.note({ was_warned: true });
  const action = { label: t("keeping.title"), run: open.keeping };
  messages.warn(t("keeping.onlyHere"), { action, isBrief: true });
}
