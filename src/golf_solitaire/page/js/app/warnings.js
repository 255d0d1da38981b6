// Tells the player what has happened to their games without their doing.

/** @import {App} from "./app.js" */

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
  const forgotten = () => messages.warn(t("device.forgotten"), recover);
  app.on("notice", (notice) => messages.warn(t(NOTICES[notice])));
  sync.on("erased", () => messages.warn(t("device.erased")));
  sync.on("forgotten", forgotten);
  profile.on("cleared", () => messages.warn(t("device.restored")));
  profile.on("trouble", trouble);
  if (wasCleared && app.server.kind === "none") messages.warn(t("device.cleared"));
  trouble();
}
