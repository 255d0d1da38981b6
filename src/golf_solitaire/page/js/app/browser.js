// Joins the app to a browser: what it is handed, and the window's events.

/** @import {Platform} from "../device/device.js" */
import { Analyst } from "../device/analyst/analyst.js";
import { Answers } from "../device/analyst/answers.js";
import { Workers } from "../device/analyst/engine.js";
import { chance } from "../device/chance.js";
import { adoptFolderGames } from "../device/folder-games.js";
import { serverKind, storageName } from "../device/host.js";
import { workOffline } from "../device/offline.js";
import { Profile } from "../device/profile/profile.js";
import { Storage } from "../device/profile/storage.js";
import { request } from "../device/server.js";
import { webStorage } from "../device/web-storage.js";
import { LANGUAGES } from "../facts.js";
import { GolfError, ignoreRefusal } from "../game/errors.js";
import { Table } from "../table/table.js";
import { installArt } from "../ui/art.js";
import { byId } from "../ui/dom.js";
import { guardAgainstDoubleTaps } from "../ui/double-taps.js";
import { cataloguesIn, translatePage, translator } from "../ui/language.js";
import { applyLooks } from "../ui/looks.js";
import { Messages } from "../ui/messages.js";
import { sayError } from "../ui/refusals.js";
import { Sheets } from "../ui/sheets.js";
import { App } from "./app.js";
import { followFriend, openAddress } from "./links.js";
import { watchOverGames } from "./warnings.js";

/** Coming back to a tab both shows and focuses it. */
const SAME_RETURN_MS = 1000;

export function browserApp() {
  const t = translator(cataloguesIn("words"));
  return new App(platform(), { t, sheets: new Sheets(t), messages: new Messages(t) });
}

/** @param {App} app */
export async function start(app) {
  addEventListener("unhandledrejection", (event) => explainFailure(app, event));
  // The language of the last visit is most likely the one to load.
  const [wasCleared] = await Promise.all([
    app.load(),
    app.t.load(navigator.languages, document.documentElement.dataset.language ?? "auto"),
  ]);
  await adoptFolderGames(app);
  await followSettings(app);
  if (!app.t.language) {
    byId("waiting-text").hidden = true;
    byId("no-words").hidden = false;
    return;
  }
  installArt();
  guardAgainstDoubleTaps();
  new Table(app);
  watchOverGames(app, wasCleared);
  listenToWindow(app);

  await openAddress(app, takeAddress());
  // The engine follows the first cards, and is warm by the first hint.
  app.engine.shuffled("1").catch(ignoreRefusal);
  await Promise.all([workOffline(() => isBetweenGames(app)), app.sumUpHistory()]);
}

/** @returns {Platform} */
function platform() {
  const name = storageName();
  const clock = { now: () => Date.now(), utcOffset: () => 0 - new Date().getTimezoneOffset() };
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

/** The tab remembers its game, and a reload must not follow the link again. */
function takeAddress() {
  const { search, hash, pathname } = location;
  history.replaceState(history.state, "", pathname);
  return { search, hash };
}

/** Whatever fails without a plan of its own ends here. @param {App} app @param {PromiseRejectionEvent} event */
function explainFailure({ game, messages, t }, event) {
  if (!(event.reason instanceof GolfError)) return;
  event.preventDefault();
  if (event.reason.code === "stopped") return;
  if (game) messages.notify(sayError(t, event.reason), { error: true });
  else byId("waiting-text").textContent = sayError(t, event.reason);
}

/** Keep the looks and the language to the settings, from now on. @param {App} app */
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
      app.messages.notify(t("error.no_words", { language: LANGUAGES[missing] }), { error: true });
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
    if (performance.now() - returnedAt < SAME_RETURN_MS) return;
    returnedAt = performance.now();
    void app.go.catchUp();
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
  // Asked only once there is something to lose, since some browsers ask the player.
  app.addEventListener("finished", () => navigator.storage?.persist?.(), { once: true });
  // Timers sleep with the device, so this polls.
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
