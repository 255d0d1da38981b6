// Runs the app in a browser: gives it the browser's services, and listens to the window.

/** @import {Platform} from "../device/device.js" */
import { Analyst } from "../device/analyst/analyst.js";
import { Answers } from "../device/analyst/answers.js";
import { Workers } from "../device/analyst/engine.js";
import { chance } from "../device/chance.js";
import { clock } from "../device/clock.js";
import { adoptFolderGames } from "../device/folder-games.js";
import { folderStorageName, serverKind, storageName } from "../device/host.js";
import { workOffline } from "../device/offline.js";
import { Profile } from "../device/profile/profile.js";
import { Storage } from "../device/profile/storage.js";
import { request } from "../device/server.js";
import { webStorage } from "../device/web-storage.js";
import { LANGUAGES } from "../facts.js";
import { GolfError, ignoreRefusal } from "../game/errors.js";
import { Table } from "../table/table.js";
import { installCourts } from "../ui/cards/courts.js";
import { byId } from "../ui/dom.js";
import { guardAgainstDoubleTaps } from "../ui/double-taps.js";
import { fetchCatalogue, translatePage, translator } from "../ui/language.js";
import { applyLooks } from "../ui/looks.js";
import { Messages } from "../ui/messages.js";
import { sayError } from "../ui/refusals.js";
import { Sheets } from "../ui/sheets.js";
import { App } from "./app.js";
import { followFriend, openAddress } from "./links.js";
import { watchOverGames } from "./warnings.js";

/** Returning to a tab fires both `visibilitychange` and `focus`. Within this time they count once. */
const SAME_RETURN_MS = 1000;

export function browserApp() {
  const t = translator(fetchCatalogue);
  return new App(platform(), { t, sheets: new Sheets(t), messages: new Messages(t) });
}

/** @param {App} app */
export async function start(app) {
  addEventListener("unhandledrejection", (event) => explainFailure(app, event));
  // The settings are not loaded yet, so the last visit's language is the best guess.
  const [wasCleared] = await Promise.all([
    app.load(),
    app.t.load(navigator.languages, document.documentElement.dataset.language ?? "auto"),
  ]);
  await adoptFolderGames(app, folderStorageName());
  await followSettings(app);
  if (!app.t.language) {
    byId("waiting-text").hidden = true;
    byId("no-words").hidden = false;
    return;
  }
  installCourts();
  guardAgainstDoubleTaps(app.now);
  new Table(app);
  watchOverGames(app, wasCleared);
  listenToWindow(app);

  await openAddress(app, takeAddress());
  // Load the engine now that the cards are shown, so that it is ready for the first hint.
  app.engine.shuffled("1").catch(ignoreRefusal);
  await Promise.all([workOffline(() => isBetweenGames(app)), app.cacheSummaries()]);
}

/** @returns {Platform} */
function platform() {
  const name = storageName();
  return {
    name,
    clock,
    chance,
    profile: new Profile(new Storage(name), clock.now, new BroadcastChannel(name)),
    analyst: new Analyst(new Workers(), new Answers(name, clock.now)),
    server: { kind: serverKind(), request },
    local: webStorage(() => localStorage),
    tab: webStorage(() => sessionStorage),
  };
}

/** Remove the link from the address bar and return it, so that a reload does not follow it again. */
function takeAddress() {
  const { search, hash, pathname } = location;
  history.replaceState(history.state, "", pathname);
  return { search, hash };
}

/** Show the player an error that nothing else has handled. @param {App} app @param {PromiseRejectionEvent} event */
function explainFailure({ game, messages, t }, event) {
  if (!(event.reason instanceof GolfError)) return;
  event.preventDefault();
  if (event.reason.code === "stopped") return;
  if (game) messages.notify(sayError(t, event.reason));
  else byId("waiting-text").textContent = sayError(t, event.reason);
}

/** Apply the looks and the language in the settings, now and whenever they change. @param {App} app */
function followSettings(app) {
  const { t } = app;
  let [shown, missed] = ["", /** @type {string | null} */ (null)];
  async function follow() {
    applyLooks(app.settings, app.local);
    const missing = await t.load(navigator.languages, app.settings.language);
    if (t.language !== shown) {
      shown = t.language;
      translatePage(t);
      app.emit("language");
    }
    if (missing && missing !== missed && shown)
      app.messages.notify(t("error.no_words", { language: LANGUAGES[missing] }));
    missed = missing;
  }
  app.on("settings", follow);
  addEventListener("languagechange", follow);
  addEventListener("online", follow);
  return follow();
}

/** @param {App} app */
function listenToWindow(app) {
  let [day, returnedAt] = [app.today(), -Infinity];
  const onReturn = () => {
    if (Math.abs(app.now() - returnedAt) < SAME_RETURN_MS) return;
    returnedAt = app.now();
    void app.seating.catchUp().then(() => app.seating.greet());
  };
  app.analyst.pause(document.hidden);
  document.addEventListener("visibilitychange", () => {
    app.analyst.pause(document.hidden);
    if (!document.hidden) return onReturn();
    returnedAt = -Infinity;
    app.sync.flush();
  });
  addEventListener("focus", onReturn);
  addEventListener("online", () => app.sync.now());
  addEventListener("pagehide", () => app.close());
  addEventListener("hashchange", () => followFriend(app, takeAddress().hash));
  // Some browsers prompt for persistent storage, so it is requested only once a game is finished.
  app.addEventListener("finished", () => navigator.storage?.persist?.(), { once: true });
  // A timer for midnight would stop while the device sleeps, so this polls for the new day.
  setInterval(() => {
    if (day === app.today()) return;
    day = app.today();
    app.show();
    app.emit("day");
  }, 1000);
}

/** @param {App} app */
function isBetweenGames({ game, sheets, profile }) {
  return !(game?.is_open && game.begun) && !sheets.all().length && !profile.trouble;
}
