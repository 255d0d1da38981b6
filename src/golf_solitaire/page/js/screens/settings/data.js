// The player's data: where it is kept, and moving, recovering and erasing it.

/** @import {App} from "../../app/app.js" */
/** @import {Fate} from "../../club/history/merge.js" */
/** @import {Found} from "../../device/journeys.js" */
import { sum } from "../../club/builtins.js";
import * as archive from "../../club/history/archive.js";
import { unfinished } from "../../club/history/records.js";
import { settingsOf } from "../../club/settings.js";
import { browserKind } from "../../device/host.js";
import * as journeys from "../../device/journeys.js";
import { GolfError, require } from "../../game/errors.js";
import { button, h, repaint } from "../../ui/dom.js";
import { sentences } from "../../ui/language.js";
import { actions, aside, section } from "../../ui/parts.js";

const MAX_FILE_MB = 200;

/** Returns a function that draws the section as things stand. @param {App} app */
export function dataSection(app) {
  const { t } = app;
  const [element, left] = [h("div"), h("div")];
  const file = importer(app);
  return () => {
    void offerLeftGames(app, left);
    repaint(
      element,
      section(
        t("data.title"),
        h("p", { class: "aside", id: "sync-status" }, whereabouts(app)),
        left,
        aside(t("data.about")),
        actions(
          button(t, "data.export", () => exportFile(app)),
          button(t, "data.import", file.choose),
          button(t, "data.erase", () => erase(app), "danger wide"),
        ),
        file.element,
      ),
    );
    return element;
  };
}

/** A way to choose a file to import, and the place where its settings are then offered. @param {App} app */
export function importer(app) {
  const file = h("input", { type: "file", accept: ".json,application/json", hidden: true });
  const offer = h("div");
  file.onchange = async () => {
    const [chosen] = file.files ?? [];
    if (!chosen) return;
    await importFile(app, chosen, offer).finally(() => {
      file.value = "";
    });
  };
  return { choose: () => file.click(), element: h("div", {}, file, offer) };
}

/** @param {App} app */
function whereabouts(app) {
  const { t } = app;
  const [{ unsent, info }, trouble] = [app.profile, app.storageTrouble];
  if (!app.sync.isPossible) {
    const place = browserKind();
    if (trouble) return t(`device.${trouble}`);
    return sentences(t(`keeping.risk.${place}`), t(`keeping.remedy.${place}`));
  }
  const refused = [...app.sync.refused].filter(([id]) => unsent.has(id));
  const isFull = refused.some(([, { code }]) => code === "quota_full");
  const when =
    info.synced_at && t.date(info.synced_at, { dateStyle: "medium", timeStyle: "short" });
  return sentences(
    when ? t("data.synced", { when }) : t("data.neverSynced"),
    info.was_forgotten && t("device.forgotten"),
    unsent.size > refused.length && t("data.unsent"),
    refused.length > 0 && t(isFull ? "data.serverFull" : "data.refused"),
    trouble && t(`device.${trouble}`),
  );
}

/** Offer what this device has made as another player, or for another database. @param {App} app @param {HTMLElement} place */
async function offerLeftGames(app, place) {
  const { t } = app;
  const left = await journeys.leftBehind(app);
  if (!left) return repaint(place);
  const { count } = left;
  const add = async () => {
    if (count && !(await app.sheets.confirm("ask.addLeft", { count }))) return;
    repaint(place);
    app.messages.notify(await takeIn(app, left));
  };
  const offer = actions(button(t, "data.addLeft", add, "wide"));
  repaint(place, aside(count ? t("data.left", { count }) : t("data.leftOther")), offer);
}

/** @param {App} app */
export function exportFile(app) {
  const href = URL.createObjectURL(
    new Blob([archive.write(app.saved)], { type: "application/json" }),
  );
  h("a", { href, download: "golf-solitaire.json" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {App} app @param {File} file @param {HTMLElement} offer */
async function importFile(app, file, offer) {
  const { t } = app;
  require(file.size <= MAX_FILE_MB * 2 ** 20, "file_too_large", { megabytes: MAX_FILE_MB });
  app.messages.notify(t("data.checking"));
  const content = await archive.read(await textOf(file), app.engine);
  // Only what differs is stored as a choice, so that the rest still follows the site's defaults.
  const wanted = Object.entries({ ...settingsOf({}), ...content.settings });
  const settings = Object.fromEntries(
    wanted.filter(([name, value]) => Object(app.settings)[name] !== value),
  );
  const isBlank = journeys.hasNoSettings(app);
  if (isBlank) app.changeSettings(settings);
  const outcome = await takeIn(app, content);
  app.messages.notify(sentences(outcome, t(isBlank ? "data.settingsTaken" : "data.settingsKept")));

  const takeSettings = () => {
    repaint(offer);
    app.changeSettings(settings);
    app.messages.notify(t("data.settingsTaken"));
  };
  const take = actions(button(t, "data.takeSettings", takeSettings, "wide"));
  repaint(offer, !isBlank && Object.keys(settings).length > 0 && take);
  take.scrollIntoView({ block: "nearest" });
}

/** Unlike `text()`, a FileReader follows a byte-order mark. @param {File} file @returns {Promise<string>} */
function textOf(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(new GolfError("unreadable_file"));
    reader.readAsText(file);
  });
}

/** Merge, and return the sentences that say what became of it. @param {App} app @param {Found} found */
async function takeIn(app, found) {
  const table = app.game;
  const { fates, hasOtherNews } = await journeys.takeIn(app, found);
  const [waiting] = unfinished(app.saved.openGames());
  if (waiting && table?.kind === "casual" && !table.version) await app.seating.fill(waiting.id);

  /** @param {Fate} wanted */
  const say = (wanted) => {
    const count = sum(fates, (fate) => fate === wanted);
    return (count > 0 || wanted === "added") && app.t(`data.${wanted}`, { count });
  };
  const others = hasOtherNews && app.t("data.others");
  return sentences(say("added"), say("updated"), say("unchanged"), say("diverged"), others);
}

/** @param {App} app */
async function erase(app) {
  const { profile, sheets } = app;
  const isJoined = profile.info.has_recovery_code;
  if (!(await sheets.confirm(isJoined ? "ask.eraseEverywhere" : "ask.erase"))) return;
  await journeys.erase(app);
  sheets.close();
}
