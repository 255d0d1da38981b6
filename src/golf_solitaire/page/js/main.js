// Starts the page.

import { summaryOf } from "./club/play/game.js";
import {
  onNewDay,
  openProfile,
  profile,
  settings,
  sumUpHistory,
  sync,
  watchSettings,
  welcomeIfNew,
} from "./device/device.js";
import { warmUp } from "./device/engine.js";
import { workOffline } from "./device/offline.js";
import { atEveryPause } from "./device/pause.js";
import { serverKind } from "./device/server.js";
import * as session from "./device/session.js";
import { GolfError } from "./game/errors.js";
import { followFriend, followLink, namesAGame } from "./links.js";
import { catchUp, latestGame, newDeal, playCasual, takeUp, takeUpSealed } from "./navigation.js";
import { openSheets } from "./screens/back-button.js";
import { open } from "./screens/open.js";
import { shareGame } from "./screens/play/share.js";
import { tell } from "./screens/sheet.js";
import { setUpTable } from "./table/table.js";
import { installArt } from "./ui/art.js";
import { byId } from "./ui/dom.js";
import { guardAgainstDoubleTaps } from "./ui/double-taps.js";
import { t, useLanguage } from "./ui/language.js";
import { applyLooks } from "./ui/looks.js";
import { notify, warn } from "./ui/messages.js";
import { sayError } from "./ui/refusals.js";

const BUTTONS = {
  casual: () => (session.current()?.kind === "casual" ? open.deal() : playCasual()),
  round: open.rounds,
  daily: open.calendar,
  records: open.records,
  help: open.help,
  settings: open.settings,
  deal: open.deal,
  leagues: open.leagues,
  share: shareGame,
  "new-deal": newDeal,
};

// Whatever fails without a plan of its own ends here, as a message with the cause.
addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof GolfError)) return;
  event.preventDefault();
  if (session.current()) notify(sayError(event.reason), { error: true });
  else byId("waiting-text").textContent = sayError(event.reason);
});

const [wasCleared] = await Promise.all([openProfile(), useLanguage()]);
watchSettings(() => applyLooks(settings).catch(() => notify(t("error.no_words"), { error: true })));
await applyLooks(settings).catch(() => {});
installArt();
guardAgainstDoubleTaps();
setUpTable();

session.events.vanished = takeUp;
session.events.parted = () => warn(t("device.parted"));
session.events.overtaken = (hasEnded) => warn(t(hasEnded ? "league.ended" : "league.elsewhere"));
sync.on("erased", () => warn(t("device.erased")));
profile.on("cleared", () => warn(t("device.restored")));
profile.on("trouble", () => profile.trouble && warn(t(`device.${profile.trouble}`)));
profile.emit("trouble");
if (wasCleared && serverKind === "none") warn(t("device.cleared"));

byId("leagues").hidden = serverKind !== "hosted";
for (const [id, run] of Object.entries(BUTTONS)) byId(id).onclick = () => run();
document.addEventListener("visibilitychange", () => document.hidden || catchUp());
addEventListener("focus", () => catchUp());
addEventListener("hashchange", () => {
  const { hash } = location;
  history.replaceState(history.state, "", location.pathname);
  void followFriend(hash);
});
onNewDay(session.show);
atEveryPause(wakeCoach);
void openTable().then(() => {
  // The engine follows the first cards, and is warm by the first hint.
  void warmUp();
  return Promise.all([workOffline(isBetweenGames), sumUpHistory()]);
});

async function openTable() {
  const [link, { hash }] = [new URLSearchParams(location.search), location];
  const [own, isLink] = [session.remembered(), namesAGame(link)];
  // The tab remembers its game, and a reload must not deal the link again.
  history.replaceState(history.state, "", location.pathname);
  // The link's game may be in progress on the server.
  if (isLink && !profile.saved.games.size) await catchUp();
  if (isLink) welcomeIfNew();
  const left = latestGame();
  if (isLink) await followLink(link).catch(explainLink);
  const trouble =
    !isLink && own?.includes("/") && (await takeUpSealed(own).catch((error) => error));
  if (!session.current()) await takeUp(own);
  if (trouble) notify(t("league.away"), { error: true });
  void followFriend(hash);

  const kept = isLink && left?.kind === "casual" ? summaryOf(left) : null;
  if (kept?.begun && kept.is_open && kept.id !== session.current()?.id)
    notify(t("message.kept", { deal: kept.deal }));
  void catchUp({ isJustOpened: !own && !isLink });
}

/** @param {unknown} error */
function explainLink(error) {
  if (!(error instanceof GolfError)) throw error;
  const isWhole = error.code === "day_not_begun" || error.code === "no_engine";
  tell("page.badLink", isWhole ? sayError(error) : t("error.bad_link"));
}

async function wakeCoach() {
  if (profile.saved.games.size < 2 && !session.current()?.counts) return;
  const coach = await import("./device/coach.js").catch(() => null);
  await coach?.work();
}

function isBetweenGames() {
  const game = session.current();
  return !(game?.is_open && game.begun) && !openSheets().length && !profile.trouble;
}
