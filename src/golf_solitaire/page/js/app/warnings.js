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
  /** @type {(() => void) | null} */
  let withdrawForgotten = null;
  /** This notice returns at each visit, for as long as the server does not know the device. */
  const forgotten = () => {
    if (profile.info.was_forgotten)
      withdrawForgotten ??= messages.warn(t("device.forgotten"), { action: recover });
    else {
      withdrawForgotten?.();
      withdrawForgotten = null;
    }
  };
  app.on("notice", (notice) => {
    const withdraw = messages.warn(t(NOTICES[notice]));
    // These two take the game off the table, and so must outlast it.
    if (notice !== "parted" && notice !== "no_league") whenGameIsLeft(app, withdraw);
  });
  sync.on("erased", () => {
    messages.warn(t(app.saved.hasPlayed() ? "device.erasedBefore" : "device.erased"), {
      isLoss: true,
    });
  });
  profile.on("change", forgotten);
  profile.on("cleared", () => messages.warn(t("device.restored")));
  profile.on("trouble", trouble);
  if (wasCleared && app.server.kind === "none")
    messages.warn(t("device.cleared"), { isLoss: true });
  forgotten();
  trouble();
  app.on("game", ({ status }) => status !== "playing" && forewarn(app));
  if (browserKind() === "safariApp" && !app.saved.games.size && app.server.kind !== "local") {
    const action = { label: t("arrival.title"), run: () => app.open.arrival() };
    whenGameIsLeft(app, messages.warn(t("arrival.empty"), { action }));
  }
}

/** Say once that the browser may clear its storage, since nothing is left to tell by afterwards. @param {App} app */
function forewarn(app) {
  const { profile, sync, saved, messages, open, t } = app;
  if (sync.isPossible || profile.info.was_warned || profile.trouble) return;
  const place = browserKind();
  if (sum(saved.summaries(), ({ counts }) => counts) < (place === "frame" ? 1 : WORTH_KEEPING))
    return;
  void profile.note({ was_warned: true });
  const action = { label: t("keeping.title"), run: open.keeping };
  whenGameIsLeft(app, messages.warn(t("keeping.onlyHere"), { action }));
}

/** Run something once the game on the table, or else the first to come, is replaced. @param {App} app @param {() => void} run */
function whenGameIsLeft(app, run) {
  let id = app.game?.id;
  const left = new AbortController();
  left.signal.onabort = run;
  const compare = (/** @type {{id: string}} */ game) => {
    id ??= game.id;
    if (game.id !== id) left.abort();
  };
  app.on("game", compare, left.signal);
}
