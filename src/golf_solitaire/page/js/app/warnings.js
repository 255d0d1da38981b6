// Warns the player when something has happened to their games that they did not do.

/** @import {App} from "./app.js" */
import { sum } from "../club/builtins.js";
import { browserKind } from "../device/host.js";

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
  const trouble = () => profile.trouble && messages.warn(t(`device.${profile.trouble}`));
  const recover = { label: t("recovery.recover"), run: () => app.open.recovery() };
  let saysForgotten = false;
  /** This warning returns at each visit, for as long as the server does not know the device. */
  const forgotten = () => {
    if (saysForgotten === profile.info.was_forgotten) return;
    saysForgotten = !saysForgotten;
    if (saysForgotten) messages.warn(t("device.forgotten"), recover);
    else messages.set("warning", null);
  };
  app.on("notice", (notice) => messages.warn(t(NOTICES[notice])));
  sync.on("erased", () => {
    messages.warn(t(app.saved.hasPlayed() ? "device.erasedBefore" : "device.erased"));
  });
  profile.on("change", forgotten);
  profile.on("cleared", () => messages.warn(t("device.restored")));
  profile.on("trouble", trouble);
  if (wasCleared && app.server.kind === "none") messages.warn(t("device.cleared"));
  forgotten();
  trouble();
  app.on("finished", () => forewarn(app));
  if (browserKind() === "safariApp" && !app.saved.games.size && app.server.kind !== "local") {
    const action = { label: t("arrival.title"), run: () => app.open.arrival() };
    messages.set("notice", { text: t("arrival.empty"), action });
  }
}

/** Say once that the browser may clear its storage, since nothing is left to tell by afterwards. @param {App} app */
function forewarn({ profile, sync, saved, messages, open, t }) {
  if (sync.isPossible || profile.info.was_warned || profile.trouble) return;
  const place = browserKind();
  if (sum(saved.summaries(), ({ counts }) => counts) < (place === "frame" ? 1 : WORTH_KEEPING))
    return;
  void profile.note({ was_warned: true });
  messages.warn(t("keeping.onlyHere"), { label: t("keeping.title"), run: open.keeping });
}
